# Reading many participants' files.
source("bench/common.R")

# Sessions of 45 choices, in the simplest format that the page has saved.
write_sessions <- function(n) {
  dir <- tempfile()
  dir.create(dir)
  rows <- data.frame(
    funclearn_format = 1, task = "choice", n_screens = 46, trial_index = 0:45,
    trial = c(NA, as.character(1:45)), attention_check = FALSE, stimulus_checksum = 1
  )
  rows$shown <- rep(list(c("4", "1", "0.25")), 46)
  for (i in seq_len(n)) {
    own <- cbind(rows, participant = paste0("p", i), session = paste0("s", i))
    own$rt <- round(stats::rlnorm(46, 7, 0.4))
    own$choice <- sample(c("0.25", "1", "4"), 46, replace = TRUE)
    jsonlite::write_json(own, file.path(dir, paste0(i, ".json")))
  }
  dir
}

dir <- write_sessions(10000)
zip::zip(archive <- tempfile(fileext = ".zip"), list.files(dir), root = dir)
megabytes <- sum(file.size(list.files(dir, full.names = TRUE))) / 2^20
table_head("Reading 10,000 participants' files", "Files", "Time", "Peak memory", "Over the data")
for (path in c(dir, archive)) {
  run <- isolated(function(path) nrow(read_responses(path)), path)
  stopifnot(run$value == 45 * 10000)
  table_row(
    if (path == dir) "Loose" else "One archive", duration(run$seconds),
    paste(round(run$megabytes), "MB"), signif(run$megabytes / megabytes, 2)
  )
}
