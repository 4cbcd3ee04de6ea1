# The words and citations of describe_methods(). A model without its own is described by its name.

# What a learner or teacher is, to follow "The model was".
agent_phrase <- function(agent) {
  keys <- c(if (inherits(agent, "funclearn_associative")) agent$name, class(agent))
  phrase <- stats::na.omit(agent_phrases[keys])
  if (length(phrase) > 0) phrase[[1]] else paste0("our own (", agent$name, ")")
}

agent_phrases <- c(
  funclearn_maxent = paste(
    "the maximum-entropy learner (Segert & Cohen, 2022), which predicts each value from a window",
    "of earlier ones by an autoregression that it fits to the points seen"
  ),
  funclearn_gp = "Gaussian process regression (Rasmussen & Williams, 2006)",
  funclearn_ideal = paste(
    "Gaussian process regression (Rasmussen & Williams, 2006) with each trial's true kernel"
  ),
  funclearn_compositional = paste(
    "a Gaussian process whose kernel is a sum of products of simple ones (Schulz et al., 2017),",
    "chosen for each prompt by a greedy search on BIC"
  ),
  funclearn_pedagogical = paste(
    "a learner who allows for a helpful teacher's having chosen the points (Shafto et al., 2014),",
    "with Gaussian process beliefs (Rasmussen & Williams, 2006)"
  ),
  ALM = "the associative learning model (DeLosh et al., 1997)",
  EXAM = "the extrapolation-association model (DeLosh et al., 1997)",
  funclearn_guessing = "a baseline that learns nothing about the function's shape",
  funclearn_optimal = paste(
    "a teacher who seeks the points that most raise the learner's expected utility (Malaviya & Ho,",
    "2024)"
  ),
  funclearn_random = "a teacher who picks at random",
  funclearn_spread = "a teacher who picks far from the points already shown",
  funclearn_uncertainty = "a teacher who picks where the learner is least certain",
  funclearn_largest_error = "a teacher who picks where the learner is most wrong",
  funclearn_extrema = "a teacher who picks the function's peaks and troughs"
)

# From how a learner prints to how a paper would put it.
spelt_out <- c(
  "\\brbf\\b" = "radial basis function kernel",
  "\\bmatern\\(" = "Matern kernel(",
  "kernel\\(" = "kernel (",
  "noise_sd" = "noise SD",
  "any window, " = "",
  "least squares" = "weights by least squares",
  "estimated from each prompt" = paste(
    "with parameters, noise and mean of greatest marginal likelihood on each prompt"
  )
)

# Segert and Cohen must not be credited with what their paper does not do.
extension_sentence <- function(model) {
  continues <- function(trial) {
    all(vapply(trial$others, function(option) {
      steps <- diff(c(trial$prompt$x, option$x))
      all(abs(steps - steps[1]) < 0.01 * steps[1])
    }, TRUE))
  }
  is_papers <- function() {
    model$kind == "choice" && all(vapply(curves_by_trial(model$design), continues, TRUE))
  }
  if (inherits(model$agent, "funclearn_maxent") && !is_papers()) {
    paste(
      " Beyond continuing evenly spaced points, we used funclearn's extension of it, which runs on",
      "a latent even grid."
    )
  }
}

# Each by how the text cites it.
references <- c(
  "de Leeuw et al., 2023" = paste(
    "de Leeuw, J. R., Gilbert, R. A., & Luchterhandt, B. (2023). jsPsych: Enabling an open-source",
    "collaborative ecosystem of behavioral experiments. Journal of Open Source Software, 8(85),",
    "5351."
  ),
  "DeLosh et al., 1997" = paste(
    "DeLosh, E. L., Busemeyer, J. R., & McDaniel, M. A. (1997). Extrapolation: The sine qua non",
    "for abstraction in function learning. Journal of Experimental Psychology: Learning, Memory,",
    "and Cognition, 23(4), 968-986."
  ),
  "Malaviya & Ho, 2024" = paste(
    "Malaviya, M., & Ho, M. K. (2024). Teaching functions with Gaussian process regression."
  ),
  "Rasmussen & Williams, 2006" = paste(
    "Rasmussen, C. E., & Williams, C. K. I. (2006). Gaussian processes for machine learning. MIT",
    "Press."
  ),
  "Schulz et al., 2017" = paste(
    "Schulz, E., Tenenbaum, J. B., Duvenaud, D., Speekenbrink, M., & Gershman, S. J. (2017).",
    "Compositional inductive biases in function learning. Cognitive Psychology, 99, 44-79."
  ),
  "Segert & Cohen, 2022" = paste(
    "Segert, S., & Cohen, J. (2022). Maximum entropy function learning. Proceedings of the Annual",
    "Meeting of the Cognitive Science Society, 44."
  ),
  "Shafto et al., 2014" = paste(
    "Shafto, P., Goodman, N. D., & Griffiths, T. L. (2014). A rational account of pedagogical",
    "reasoning: Teaching by, and learning from, examples. Cognitive Psychology, 71, 55-89."
  ),
  "Wu et al., 2018" = paste(
    "Wu, C. M., Schulz, E., Speekenbrink, M., Nelson, J. D., & Meder, B. (2018). Generalization",
    "guides human exploration in vast decision spaces. Nature Human Behaviour, 2(12), 915-924."
  )
)

package_year <- 2027

package_reference <- function() {
  paste0(
    "The funclearn maintainers (", package_year, "). ",
    "funclearn: Models of how people learn, extrapolate and teach functions. ",
    "R package version ", getNamespaceVersion("funclearn"), "."
  )
}
