# The searches of Wu et al. (2018): downloading, checking and reading the authors' file.

#' Real people's searches of hidden functions
#'
#' Reads Experiment 1 of Wu, Schulz, Speekenbrink, Nelson and Meder (2018) from the authors' own
#' file. Each of 81 people searched 16 rows of 30 tiles for high rewards. One tile was revealed at
#' the start, and they then clicked 5 or 10. Rewards came from a Gaussian process with an RBF
#' kernel, and had noise with an SD of 1.
#'
#' The data are not part of funclearn. The first call downloads them from the authors' repository,
#' and checks that they are the published ones. The file is then kept in the folder
#' `tools::R_user_dir("funclearn", "cache")`, so later calls need no network. A file on your own
#' computer is read as it is, and may hold any searches in the authors' layout.
#'
#' @param file A string: the web address or the path of the authors' `experimentData1D.csv`. By
#'   default it is a fixed version in their GitHub repository.
#' @return A data frame for [fit_searches()]. It has 11,016 rows, 9,720 of which are picks:
#' * `participant`: an id, from `"p001"` in the order of the file.
#' * `goal`: `"accumulate"` the most reward, or `"maximise"`, to find the highest. It varies
#'   between people.
#' * `environment`: `"rough"` (a true length scale of 1) or `"smooth"` (2). It varies between
#'   people.
#' * `trial`: 1 to 16.
#' * `horizon`: the clicks allowed in that trial.
#' * `step`: 0 for the tile that was revealed at the start, and then each click.
#' * `x`: the tile, from 0 to 29.
#' * `y`: the reward, from about 0 to 100.
#' @source Wu, C. M., Schulz, E., Speekenbrink, M., Nelson, J. D. and Meder, B. (2018).
#'   Generalization guides human exploration in vast decision spaces. *Nature Human Behaviour*, 2,
#'   915-924. <https://github.com/charleywu/gridsearch>, under the MIT licence. Cite them if you use
#'   the data.
#' @examples
#' # A made-up person, in the authors' layout
#' file <- tempfile(fileext = ".csv")
#' history <- '{"xcollect": [[4, 5, 9]], "ycollect": [[60, 72, 31]]}'
#' write.csv(data.frame(scenario = 0, kernel = 1, searchHistory = history), file)
#' wu2018_searches(file)
#'
#' \dontrun{
#' searches <- wu2018_searches()
#' aggregate(y ~ step + environment, searches, mean)
#' }
#' @export
wu2018_searches <- function(file = paste0(
                              "https://raw.githubusercontent.com/charleywu/gridsearch/",
                              "7d2e1cdcdcd7c828a9b1c0fc8881c2e531bfa942/",
                              "analysis1D/ExperimentData/experimentData1D.csv"
                            )) {
  check_string(file)
  if (!grepl("^https?://", file)) {
    if (!utils::file_test("-f", file)) abort_input("There is no file {.file {file}}.", "file")
    return(with_file(file, wu2018_table(file)))
  }
  folder <- tools::R_user_dir("funclearn", "cache")
  kept <- file.path(folder, paste0("wu2018-", rlang::hash(file), ".csv"))
  if (!is_published_wu2018(kept)) download_wu2018(file, kept)
  wu2018_table(kept)
}

# Saves the file at the path `kept`, but only if it is the published one.
download_wu2018 <- function(address, kept) {
  remedy <- "Or get {.file experimentData1D.csv} from {.url https://github.com/charleywu/gridsearch}
    in another way, and give its path as {.arg file}."
  download <- withr::local_tempfile()
  # download.file() gives the cause of a failure in a warning.
  failure <- rlang::catch_cnd(
    utils::download.file(address, download, mode = "wb", quiet = TRUE),
    c("warning", "error")
  )
  if (!is.null(failure)) {
    abort_input(c(
      "Can't download {.url {address}}.",
      x = "{conditionMessage(failure)}",
      i = "Check that you are online.",
      i = remedy
    ), "download")
  }
  if (!is_published_wu2018(download)) {
    abort_input(c(
      "What came from {.url {address}} is not the file of Wu et al. (2018).",
      i = "It may have been cut short, or be your network's login page. Try again.",
      i = remedy
    ), "download")
  }
  dir.create(dirname(kept), showWarnings = FALSE, recursive = TRUE)
  if (!suppressWarnings(file.copy(download, kept, overwrite = TRUE))) {
    abort_input(c(
      "Can't keep the download in {.file {dirname(kept)}}.",
      i = "Set the environment variable {.envvar R_USER_CACHE_DIR} to a folder that you may write."
    ), "file")
  }
}

# The searches are checked and not the bytes, so that a copy without the personal columns passes.
is_published_wu2018 <- function(path) {
  table <- tryCatch(suppressWarnings(wu2018_table(path)), error = function(error) NULL)
  if (is.null(table)) {
    return(FALSE)
  }
  numbers <- as.double(c(
    label_ranks(table$participant), table$goal == "maximise", table$environment == "smooth",
    table$trial, table$step, table$x, table$y
  ))
  # The numbers are whole, so this sum is exact on every computer.
  sum(numbers * seq_along(numbers)) == 68105223152
}

# The authors' file has a row for each person, with all their searches as JSON in one value.
wu2018_table <- function(path) {
  people <- utils::read.csv(path, colClasses = "character")
  check_columns(people, c("scenario", "kernel", "searchHistory"), "file")
  goal <- unname(c("0" = "accumulate", "1" = "maximise")[people$scenario])
  environment <- unname(c("0" = "rough", "1" = "smooth")[people$kernel])
  miscoded <- which(is.na(goal) | is.na(environment))
  refuse_any(miscoded, c(
    "{.field scenario} and {.field kernel} must be 0 or 1.",
    x = "See {describe_rows(miscoded)}."
  ))
  by_person <- lapply(seq_len(nrow(people)), function(row) {
    data_frame(
      participant = sprintf("p%03d", row),
      goal = goal[row],
      environment = environment[row],
      wu2018_steps(people$searchHistory[row], row)
    )
  })
  stack_rows(by_person)
}

# One person's steps. `xcollect` and `ycollect` have an array for each trial.
wu2018_steps <- function(json, row) {
  history <- tryCatch(as.list(jsonlite::parse_json(json)), error = function(error) NULL)
  sizes <- lengths(history[["xcollect"]])
  x <- unlist(history[["xcollect"]])
  y <- unlist(history[["ycollect"]])
  is_whole <- is.numeric(x) && is.numeric(y) &&
    identical(sizes, lengths(history[["ycollect"]])) &&
    all(c(length(x), length(y)) == sum(sizes))
  if (!is_whole) {
    abort_input(c(
      "{.field searchHistory} in row {row} does not give a tile and a reward for each step.",
      i = "If the file was cut short, get a whole copy."
    ))
  }
  data_frame(
    trial = rep(seq_along(sizes), sizes),
    horizon = rep(sizes - 1L, sizes),
    step = sequence(sizes) - 1L,
    x = x,
    y = y
  )
}
