# What a Gaussian process's parameters measure, from which their ranges and priors follow. Each measure is a
# function of the data's scales (see data_scales()) and the parameter's given value, and returns:
#   bounds, starts, unit  for estimating it from a prompt: where, from where, and in steps of what size
#   centre, spread        its prior there, for intervals. The spread is on the log scale if it is `positive`
#   personal, points      where it is searched as a person's own, and how many points that grid needs
#   hills                 whether the likelihood has a hill near each start
positive_measure <- function(bounds, starts, centre, spread, personal, unit = 1, points = 0, hills = FALSE) {
  list(
    positive = TRUE, bounds = bounds, starts = starts, unit = unit, centre = centre, spread = spread,
    personal = personal, points = points, hills = hills
  )
}

signed_measure <- function(centre, reach, starts, unit, personal_reach, hills = FALSE) {
  list(
    positive = FALSE, bounds = centre + c(-reach, reach), starts = centre + starts, unit = unit, centre = centre,
    spread = personal_reach / 2, personal = centre + c(-personal_reach, personal_reach), points = 0, hills = hills
  )
}

variance_measure <- function(size) {
  positive_measure(size * c(1e-8, 1e8), size * c(1, 0.05), size, 2.5, size * c(1e-3, 1e3))
}

measures <- list(
  distance = function(scales, value) {
    with(scales, positive_measure(
      c(step / 20, 1000 * span), exp(seq(log(0.7 * step), log(2 * span), length.out = 8)),
      centre = sqrt(step * span), spread = 1.2, personal = c(step / 4, 100 * span)
    ))
  },
  width = function(scales, value) {
    with(scales, positive_measure(
      c(step / 20, span), span * c(0.01, 0.1),
      centre = sqrt(step * span), spread = 1.5, personal = c(step / 4, 10 * span)
    ))
  },
  # A small error in a period adds up over the cycles, so the best one lies on a narrow peak.
  period = function(scales, value) {
    with(scales, positive_measure(
      c(min(2 * step, span), 10 * span), scales$periods,
      centre = sqrt(2 * step * span), spread = 1, personal = c(2 * step, 2 * max(span, 2 * step)),
      unit = 0.05, points = min(ceiling(5 * span / step), 2000), hills = TRUE
    ))
  },
  ratio = function(scales, value) positive_measure(c(0.02, 1000), c(0.7, 2.5), 1, 1, c(0.05, 20)),
  variance = function(scales, value) variance_measure(scales$variance),
  slope_variance = function(scales, value) variance_measure(scales$variance / scales$span^2),
  noise = function(scales, value) {
    with(scales, positive_measure(
      sqrt(variance) * c(1e-4, 10), sd * c(0.02, 0.15, 0.6),
      centre = 0.25 * sd, spread = 1.2, personal = sd * c(1e-3, 10)
    ))
  },
  level = function(scales, value) with(scales, signed_measure(level, Inf, 0, sd, 5 * sd)),
  offset = function(scales, value) with(scales, signed_measure(centre, 10 * span, span * c(-0.5, 0), span, 2 * span)),
  location = function(scales, value) {
    with(scales, signed_measure(centre, span / 2, span * (-3:3) / 8, span / 10, 2 * span, hills = TRUE))
  },
  unknown = function(scales, value) {
    positive_measure(value * c(0.01, 100), value * c(1, 0.1, 10), value, 2, value * c(0.01, 100), hills = TRUE)
  }
)

is_variance <- function(measure) measure %in% c("variance", "slope_variance")

first_positive <- function(...) c(Filter(function(size) isTRUE(size > 0), c(...)), 1)[1]

usable_sd <- function(heights) first_positive(stats::sd(heights), abs(heights[1]))

# The sizes of some curves, each sorted by x. `variance` is their mean square about a prior's mean, if it has one.
data_scales <- function(curves, mean = NULL) {
  x <- lapply(curves, `[[`, "x")
  last <- cumsum(lengths(x)[lengths(x) > 0])
  x <- unlist(x, use.names = FALSE)
  y <- unlist(lapply(curves, `[[`, "y"), use.names = FALSE)
  y <- y[!is.na(y)]
  gaps <- diff(x)[-last]
  span <- first_positive(max(x) - min(x))
  level <- if (length(y) > 0) base::mean(y) else mean %||% 0
  sd <- usable_sd(y)
  list(
    centre = (min(x) + max(x)) / 2, span = span, step = first_positive(stats::median(gaps[gaps > 0]), span),
    level = level, sd = sd, variance = sd^2 + (level - (mean %||% level))^2
  )
}

# A row for each of a kernel's parameters, and then for the noise SD and the mean.
gp_parameters <- function(kernel, noise_sd = NA, mean = NA) {
  own <- kernel_parameters(kernel)
  measure <- unlist(Map(function(type, parameter) {
    if (type == "custom") "unknown" else kernel_measures[[type]][[parameter]]
  }, own$kernel, own$parameter), use.names = FALSE)
  data_frame(
    name = c(own$name, "noise_sd", "mean"), parameter = c(own$parameter, "noise_sd", "mean"),
    measure = c(measure, "noise", "level"), value = c(own$value, noise_sd, mean)
  )
}
