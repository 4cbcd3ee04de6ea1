#' Real people's searches of hidden functions
#'
#' Experiment 1 of Wu, Schulz, Speekenbrink, Nelson and Meder (2018). Each of 81 people searched 16 rows of 30 tiles
#' for high rewards. One tile was revealed at the start, and they then clicked 5 or 10. Rewards came from a Gaussian
#' process with an RBF kernel, and had noise with an SD of 1.
#'
#' @format A data frame of 11,016 rows, 9,720 of which are picks:
#' * `participant`: an id.
#' * `goal`: `"accumulate"` the most reward, or `"maximise"`, to find the highest. It varies between people.
#' * `environment`: `"rough"` (a true length scale of 1) or `"smooth"` (2). It varies between people.
#' * `trial`: 1 to 16.
#' * `horizon`: the clicks allowed in that trial.
#' * `step`: 0 for the tile that was revealed at the start, and then each click.
#' * `x`: the tile, from 0 to 29.
#' * `y`: the reward, from about 0 to 100.
#' @source Wu, C. M., Schulz, E., Speekenbrink, M., Nelson, J. D. and Meder, B. (2018). Generalization guides human
#'   exploration in vast decision spaces. *Nature Human Behaviour*, 2, 915-924.
#'   <https://github.com/charleywu/gridsearch>. Copyright 2017 Charley M. Wu and Eric Schulz, under the MIT licence,
#'   whose text is in `system.file("COPYRIGHTS", package = "funclearn")`. Cite them if you use it.
#' @seealso [fit_searches()]
#' @examples
#' aggregate(y ~ step + environment, searches, mean)
"searches"
