source("bench/common.R")

# Sessions of 45 choices, as the page saves them.
write_sessions <- function(n) {
  dir <- tempfile()
  dir.create(dir)
  rows <- data.frame(
    funclearn_format = 1, task = "choice", n_screens = 46, trial_index = 0:45, rt = 900,
    trial = c(NA, as.character(1:45)), attention_check = FALSE, stimulus_checksum = 1
  )
  rows$shown <- rep(list(c("4", "1", "0.25")), 46)
  for (i in seq_len(n)) {
    own <- cbind(rows, participant = paste0("p", i), session = paste0("s", i))
    own$choice <- sample(c("0.25", "1", "4"), 46, replace = TRUE)
    jsonlite::write_json(own, file.path(dir, paste0(i, ".json")))
  }
  dir
}

cost_head("Reading results")
for (n in c(1000, 10000)) {
  job <- paste(format(n, big.mark = ","), "participants' files")
  cost_row(job, isolated(function(dir) nrow(read_responses(dir)), write_sessions(n)))
}
