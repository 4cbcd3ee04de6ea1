# From the tables of many files to one, in which nothing is counted twice.

# Stacks tables whose columns may differ. A column that some lack is NA there.
stack_ragged <- function(tables) data_frame(!!!data.table::rbindlist(tables, fill = TRUE))

# Which rows to keep. A source's rows for a unit, such as a participant, are a copy if another source
# holds them all, with the same answers and the same in any other column that both have. `source`
# indexes `files`.
without_copies <- function(table, source, unit, files) {
  blocks <- group_rows(data_frame(source = source, unit = unit))
  first <- vapply(blocks, `[`, 1L, 1)
  if (!anyDuplicated(unit[first])) {
    return(rep(TRUE, length(source)))
  }
  blocks <- blocks[order(-lengths(blocks), nchar(basename(files))[source[first]])]
  answers <- names(table) %in% c("trial", "curve", "choice", "x", "y", "pick")
  answer <- match_rows(c(list(unit), table[answers]))
  others <- lapply(table[!answers & !names(table) %in% c("participant", "stimulus_checksum")], comparable_cells)
  holders <- split(rep(seq_along(blocks), lengths(blocks)), factor(answer[unlist(blocks)], seq_along(answer)))
  verdicts <- vapply(seq_along(blocks), function(i) {
    rivals <- unique(holders[[answer[blocks[[i]][1]]]])
    likeness(blocks[[i]], blocks[rivals[rivals < i]], answer, others)
  }, "")
  report <- function(verdict, message) {
    rows <- unlist(blocks[verdicts == verdict])
    if (length(rows) > 0) inform_user(paste(message, "in {first_few(unique(basename(files)[source[rows]]))}."))
    rows
  }
  report("repeat", "Kept {length(rows)} row{?s} that repeat another file's answers but differ in other columns,")
  !seq_along(source) %in% report("copy", "Left out {length(rows)} row{?s} that another file already gave,")
}

likeness <- function(rows, rivals, answer, others) {
  is_held_by <- function(rival, columns) {
    keys <- match_rows(lapply(columns, `[`, c(rows, rival)))
    own <- seq_along(rows)
    all(tabulate(keys[own], length(keys)) <= tabulate(keys[-own], length(keys)))
  }
  rivals <- Filter(function(rival) is_held_by(rival, list(answer)), rivals)
  for (rival in rivals) {
    shared <- Filter(function(column) !all(is.na(column[rows])) && !all(is.na(column[rival])), others)
    if (is_held_by(rival, c(list(answer), shared))) {
      return("copy")
    }
  }
  if (length(rivals) > 0) "repeat" else "new"
}

# For each row, the first that equals it.
match_rows <- function(columns) {
  coded <- lapply(unname(columns), function(column) if (is.double(column)) near_ties(column) else column)
  keys <- do.call(paste, c(coded, sep = "\r"))
  match(keys, keys)
}

# Saving a table again may have rounded its numbers, so those that nearly agree get one code.
near_ties <- function(numbers) {
  sorted <- sort(unique(numbers))
  cumsum(c(TRUE, diff(sorted) > 1e-7 * (sorted[length(sorted)] - sorted[1]) + 1e-12))[match(numbers, sorted)]
}

comparable_cells <- function(cells) {
  if (is.character(cells)) plain_decimals(tolower(replace(cells, is_blank(cells), NA))) else cells
}

# Where file names are the ids, a copy has another id. It is known by the names that systems give to copies,
# or by its first response time.
file_units <- function(responses) {
  original <- gsub("^copy of |( ?[(][0-9]+[)]|[ _-]+copy( ?[0-9]+)?)+$", "", responses$participant, ignore.case = TRUE)
  timed <- which(!is.na(responses[["rt"]]))
  first_time <- responses[["rt"]][timed[match(original, original[timed])]]
  if (length(timed) == 0) original else ifelse(is.na(first_time), original, paste("\r", first_time))
}

# Many answers with the same response times are no coincidence, though the files were not plain copies.
check_echoes <- function(responses, files) {
  timed <- which(!is.na(responses[["rt"]]))
  if (length(timed) == 0) {
    return(invisible())
  }
  rt <- round(responses$rt[timed], if (stats::median(responses$rt[timed]) > 50) 0 else 3)
  answers <- vec_slice(responses[names(responses) %in% c("trial", "choice", "pick", "x", "y", "time")], timed)
  earlier <- match_rows(c(answers, list(rt)))
  block <- match_rows(list(files[timed], responses$participant[timed]))
  sizes <- tabulate(block)
  again <- which(earlier != seq_along(earlier))
  for (rows in split(again, paste(block[earlier[again]], block[again]))) {
    pair <- block[c(earlier[rows[1]], rows[1])]
    if (length(unique(rt[rows])) < 5 || length(rows) < 0.4 * min(sizes[pair])) next
    people <- responses$participant[timed[pair]]
    where <- paste(unique(paste(quoted(people), "in", basename(files[timed[pair]]))), collapse = " and ")
    echo <- "{length(rows)} answers come twice with the same response times, for {where}."
    if (people[1] == people[2]) abort_input(c(echo, i = "Keep one complete copy of them."), "file")
    inform_user(c(echo, i = "Both are kept. If they are one person, remove the copy."))
  }
}

check_one_folder_each <- function(participant, folder) {
  spread <- unique(participant[folder != folder[match(participant, participant)]])
  refuse_any(spread, c(
    "Files in different folders are called {first_few(quoted(spread))}. They could be one person or several.",
    i = "Give each participant's file a name of its own, or read each folder on its own."
  ), "file")
}
