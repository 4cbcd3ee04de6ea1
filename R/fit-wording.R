# The words and citations of describe_methods(). A model without its own is described by its name.

# How a kind of response follows from a belief.
response_sentence <- function(model) UseMethod("response_sentence")

#' @export
response_sentence.default <- function(model) NULL

# The `sentences` of those parameters that had any effect, by which they are named.
sentences_for <- function(model, sentences) {
  unname(sentences[intersect(names(sentences), active_parameters(model))])
}

lapse_sentence <- function(model, what) {
  sentences_for(model, c(lapse = paste0("With a lapse rate, that share of ", what, ".")))
}

#' @export
response_sentence.funclearn_choice_model <- function(model) {
  if (is_baseline(model)) {
    return(NULL)
  }
  scores <- c(
    likelihood = "By the likelihood rule, an option's score was its log density given the prompt.",
    typicality = paste(
      "By the typicality rule, an option's score was minus the log of the divergence of its standardised one-step",
      "residuals from a standard normal (Segert & Cohen, 2022)."
    )
  )
  c(
    "Choices followed a softmax of the options' scores, with inverse temperature gamma.",
    scores[[model$learner$rule]], lapse_sentence(model, "choices was uniformly random")
  )
}

#' @export
response_sentence.funclearn_drawing_model <- function(model) {
  c(
    paste(
      "Each drawing was reduced to its means in up to", model$options$resolution, "equal bins. These were normal",
      "around the model's predicted curve."
    ),
    sentences_for(model, c(
      error_sd = "The hand's error was a Matern process (error_sd, error_length, error_smoothness).",
      share = "The model's own covariance was added, times share squared.",
      hand_smoothing = "The hand smoothed the curve over a fraction of its width (hand_smoothing).",
      damping = "It also moved the curve towards or away from the prompt's mean height (damping).",
      tremor_sd = "Each point had independent noise (tremor_sd).",
      error_scaling = "Errors grew with a picture's size, to the power error_scaling.",
      unevenness = "Each drawing's errors were stretched by a random factor of its own (unevenness)."
    ))
  )
}

#' @export
response_sentence.funclearn_lesson_model <- function(model) {
  if (is_baseline(model)) {
    return(NULL)
  }
  c(
    if (isTRUE(model$teachers[[1]]$plans_sets)) {
      "A planner chose among whole sets by a softmax of standardised log utility, with inverse temperature beta."
    } else {
      "Each point was picked by a softmax of the candidates' standardised scores, with inverse temperature beta."
    },
    if (model$options$order == "unknown") "The likelihood was summed over the possible orders of a lesson's points.",
    if (model$options$click_noise) "Clicks missed their candidate with normal error (click_sd).",
    lapse_sentence(model, "picks, or of a planner's lessons, was uniformly random")
  )
}

#' @export
response_sentence.funclearn_prediction_model <- function(model) {
  limits <- model$options$limits
  between <- if (is.null(limits)) {
    "over the trial's heights"
  } else {
    paste("from", short(limits[1]), "to", short(limits[2]))
  }
  c(
    "Each answer was normal around the model's prediction from the feedback before it, with an SD of error_sd.",
    sentences_for(model, c(
      share = "The model's own variance was added to that, times share squared.",
      error_growth = "A further error grew with the distance from any feedback (error_growth).",
      slip = "On a share of answers (slip), the SD was four times as large.",
      anchor = "The prediction moved part of the way to the previous answer (anchor).",
      recency = "After feedback, it moved part of the way to the height that had just been shown (recency).",
      lingering = "Earlier feedback kept a fading share of that pull (lingering).",
      carry = "Part of the previous answer's error persisted (carry).",
      correction = "Feedback removed a share of that part (correction).",
      item_sd = "Tests with no feedback between them shared a random deviation that varied with x (item_sd)."
    )),
    lapse_sentence(model, paste("answers was uniform", between)),
    if (is.finite(model$scale[1])) "Answers at an end of the scale were treated as censored."
  )
}

#' @export
response_sentence.funclearn_pick_model <- function(model) {
  features <- intersect(names(model$options[["features"]]), active_parameters(model))
  c(
    "Each pick followed a softmax of the candidates' log odds.",
    sentences_for(model, c(
      gamma = "A learner added gamma times the predicted height to these.",
      bonus = "That height first had a bonus times its SD added to it (Wu et al., 2018).",
      pull = "The log odds fell by pull for each step that a candidate lay from the last pick.",
      revisit = "A candidate that had been revealed gained the weight revisit.",
      stay = "The last pick gained the weight stay.",
      neighbour = "Its neighbours gained the weight neighbour.",
      momentum = "The neighbour in the direction of the last move gained the weight momentum.",
      ends = "The first and the last candidate gained the weight ends."
    )),
    if (length(features) > 0) paste0("We added weighted features of our own: ", in_words(features), "."),
    lapse_sentence(model, "picks was uniformly random")
  )
}

# What a learner or teacher is, to follow "The model was".
agent_phrase <- function(agent) {
  phrase <- stats::na.omit(agent_phrases[c(if (inherits(agent, "funclearn_associative")) agent$name, class(agent))])
  if (length(phrase) > 0) phrase[[1]] else paste0("our own (", agent$name, ")")
}

agent_phrases <- c(
  funclearn_maxent = paste(
    "the maximum-entropy learner (Segert & Cohen, 2022), which predicts each value from a window of earlier ones by",
    "an autoregression that it fits to the points seen"
  ),
  funclearn_gp = "Gaussian process regression (Rasmussen & Williams, 2006)",
  funclearn_ideal = "Gaussian process regression (Rasmussen & Williams, 2006) with each trial's true kernel",
  funclearn_compositional = paste(
    "a Gaussian process whose kernel is a sum of products of simple ones (Schulz et al., 2017), chosen for each prompt",
    "by a greedy search on BIC"
  ),
  funclearn_pedagogical = paste(
    "a learner who allows for a helpful teacher's having chosen the points (Shafto et al., 2014), with Gaussian",
    "process beliefs (Rasmussen & Williams, 2006)"
  ),
  ALM = "the associative learning model (DeLosh et al., 1997)",
  EXAM = "the extrapolation-association model (DeLosh et al., 1997)",
  funclearn_guessing = "a baseline that learns nothing about the function's shape",
  funclearn_optimal = paste(
    "a teacher who seeks the points that most raise the learner's expected utility (Malaviya & Ho, 2024)"
  ),
  funclearn_random = "a teacher who picks at random",
  funclearn_spread = "a teacher who picks far from the points already shown",
  funclearn_uncertainty = "a teacher who picks where the learner is least certain",
  funclearn_largest_error = "a teacher who picks where the learner is most wrong",
  funclearn_extrema = "a teacher who picks the function's peaks and troughs"
)

# From how a learner prints to how a paper would put it.
spelt_out <- c(
  "\\brbf\\b" = "radial basis function kernel", "\\bmatern\\(" = "Matern kernel(", "kernel\\(" = "kernel (",
  "noise_sd" = "noise SD", "any window, " = "", "least squares" = "weights by least squares",
  "estimated from each prompt" = "with parameters, noise and mean of greatest marginal likelihood on each prompt"
)

# Segert and Cohen must not be credited with what their paper does not do.
extension_sentence <- function(model) {
  continues <- function(trial) {
    all(vapply(trial$others, function(option) {
      steps <- diff(c(trial$prompt$x, option$x))
      all(abs(steps - steps[1]) < 0.01 * steps[1])
    }, TRUE))
  }
  is_papers <- function() model$kind == "choice" && all(vapply(curves_by_trial(model$design), continues, TRUE))
  if (inherits(model$agent, "funclearn_maxent") && !is_papers()) {
    " Beyond continuing evenly spaced points, we used funclearn's extension of it, which runs on a latent even grid."
  }
}

# Each by how the text cites it.
references <- c(
  "de Leeuw et al., 2023" = paste(
    "de Leeuw, J. R., Gilbert, R. A., & Luchterhandt, B. (2023). jsPsych: Enabling an open-source collaborative",
    "ecosystem of behavioral experiments. Journal of Open Source Software, 8(85), 5351."
  ),
  "DeLosh et al., 1997" = paste(
    "DeLosh, E. L., Busemeyer, J. R., & McDaniel, M. A. (1997). Extrapolation: The sine qua non for abstraction in",
    "function learning. Journal of Experimental Psychology: Learning, Memory, and Cognition, 23(4), 968-986."
  ),
  "Malaviya & Ho, 2024" = "Malaviya, M., & Ho, M. K. (2024). Teaching functions with Gaussian process regression.",
  "Rasmussen & Williams, 2006" = paste(
    "Rasmussen, C. E., & Williams, C. K. I. (2006). Gaussian processes for machine learning. MIT Press."
  ),
  "Schulz et al., 2017" = paste(
    "Schulz, E., Tenenbaum, J. B., Duvenaud, D., Speekenbrink, M., & Gershman, S. J. (2017). Compositional inductive",
    "biases in function learning. Cognitive Psychology, 99, 44-79."
  ),
  "Segert & Cohen, 2022" = paste(
    "Segert, S., & Cohen, J. (2022). Maximum entropy function learning. Proceedings of the Annual Meeting of the",
    "Cognitive Science Society, 44."
  ),
  "Shafto et al., 2014" = paste(
    "Shafto, P., Goodman, N. D., & Griffiths, T. L. (2014). A rational account of pedagogical reasoning: Teaching by,",
    "and learning from, examples. Cognitive Psychology, 71, 55-89."
  ),
  "Wu et al., 2018" = paste(
    "Wu, C. M., Schulz, E., Speekenbrink, M., Nelson, J. D., & Meder, B. (2018). Generalization guides human",
    "exploration in vast decision spaces. Nature Human Behaviour, 2(12), 915-924."
  )
)

package_year <- 2027

package_reference <- function() {
  paste0(
    "The funclearn maintainers (", package_year, "). funclearn: Models of how people learn, extrapolate and teach ",
    "functions. R package version ", getNamespaceVersion("funclearn"), "."
  )
}
