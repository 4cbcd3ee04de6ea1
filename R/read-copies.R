# Rows that are there twice, because a file was copied, saved again or pasted into another.
#
# The rows that a unit, such as a participant, has in one table are a share. Rows that a share has
# in common with an earlier one are a copy if they are all of its rows, or if their response times
# rule out coincidence.

# The table less its copies. `unit` has each row's. With `ids_from_files`, a copy has the name of
# its file and not of its person.
without_copies <- function(table, unit, ids_from_files = FALSE) {
  share <- c(vctrs::vec_group_id(data_frame(table = table$.table, unit = unit)))
  if (ids_from_files) unit <- without_copy_marks(unit)
  values <- comparable_values(table, share, unit)
  # The original is taken to be the largest share, and then the one with the shortest file name.
  ranks <- order(-tabulate(share)[share], nchar(basename(table$.file)), share)

  keys <- data_frame(values, .unit = unit)
  copies <- shared_rows(keys, share, ranks, values[["rt"]], whole_counts = TRUE)
  doubled <- copies$row[share[copies$row] == share[copies$earlier]]
  refuse_values(
    table, "trial", seq_len(nrow(table)) %in% doubled,
    "comes twice with the same response time",
    "Keep one complete copy of those rows."
  )
  kept <- rep(TRUE, nrow(table))
  kept[copies$row] <- FALSE
  labelled <- data_frame(values, .share = share, .who = table[["participant"]] %||% unit)
  report_doubled(vec_slice(labelled, kept))

  # An echo is a copy under another id.
  answers <- values[intersect(c("trial", "choice", "pick", "x", "y", "rt"), names(values))]
  echoes <- shared_rows(answers, share, ranks[kept[ranks]], values[["rt"]], whole_counts = FALSE)
  echoes <- vec_slice(echoes, unit[echoes$row] != unit[echoes$earlier])
  if (ids_from_files) {
    kept[echoes$row] <- FALSE
  } else {
    report_echoes(echoes, unit, table$.file)
  }

  if (!all(kept)) {
    files <- unique(basename(table$.file[!kept]))
    inform_user(
      "Left out {sum(!kept)} row{?s} that another file already gave, in {first_few(files)}."
    )
  }
  vec_slice(table, kept)
}

# File managers call a copy of "p1" something like "Copy of p1", "p1 (1)" or "p1 - Copy 2".
without_copy_marks <- function(names) {
  gsub("^copy of |( ?[(][0-9]+[)]|[ _-]+copy( ?[0-9]+)?)+$", "", names, ignore.case = TRUE)
}

# With no response times, rows that were pasted twice look like a person who gave the same answers
# twice. So a share of ten rows or more that all have a twin is only pointed out.
report_doubled <- function(rows) {
  share <- rows$.share
  has_twin <- vctrs::vec_duplicate_detect(rows)
  is_all_twins <- !share %in% share[!has_twin]
  is_large <- tabulate(share)[share] >= 10
  doubled <- unique(rows$.who[is_all_twins & is_large])
  if (length(doubled) > 0) {
    inform_user(c(
      "Every row of {first_few(quoted(doubled))} comes more than once in one file.",
      i = "All are kept. If they were pasted twice, remove the copy."
    ))
  }
}

# `echoes` is from shared_rows(). `unit` and `file` have an element for each row of the table.
report_echoes <- function(echoes, unit, file) {
  if (nrow(echoes) == 0) {
    return()
  }
  first <- quoted(unit[echoes$earlier])
  second <- quoted(unit[echoes$row])
  pairs <- unique(paste(first, "and", second, "in", basename(file[echoes$row])))
  inform_user(c(
    "{nrow(echoes)} answers come twice with the same response times, for {first_few(pairs)}.",
    i = "Both are kept. If they are one person, remove the copy."
  ))
}

# Each `row` that is a copy, in order, and the `earlier` one with the same `keys`. `ranks` lists the
# rows to look at, from the earliest. `rt` may be NULL. `whole_counts` says whether a share that is
# all in other shares is a copy even with no response times to show it.
shared_rows <- function(keys, share, ranks, rt, whole_counts) {
  share <- share[ranks]
  sizes <- tabulate(share)
  earlier <- earlier_twins(vctrs::vec_group_id(vec_slice(keys, ranks)), share)
  again <- which(earlier != seq_along(earlier))
  own_share <- share[again]
  other_share <- share[earlier[again]]

  found_elsewhere <- tabulate(own_share[own_share != other_share], length(sizes))
  is_whole <- whole_counts & found_elsewhere == sizes

  # Five different times are no coincidence, if the rows are a quarter of the smaller share.
  pair <- c(vctrs::vec_group_id(data_frame(own = own_share, other = other_share)))
  times <- if (is.null(rt)) rep(NA, length(again)) else rt[ranks[again]]
  is_new_time <- !is.na(times) & !duplicated(paste(pair, times))
  distinct_times <- tabulate(pair[is_new_time], max(pair, 1))
  smaller <- pmin(sizes[own_share], sizes[other_share])
  is_timed <- distinct_times[pair] >= 5 & tabulate(pair)[pair] >= 0.25 * smaller

  copies <- again[is_whole[own_share] | is_timed]
  found <- data_frame(row = ranks[copies], earlier = ranks[earlier[copies]])
  vec_slice(found, order(found$row))
}

# For each row, the earlier one with its `key` that it would be a copy of, or else itself. The
# second such row of a share is a copy of the second in another or, failing that, of its own first.
earlier_twins <- function(key, share) {
  in_share <- vctrs::vec_group_id(data_frame(key = key, share = share))
  turn <- vctrs::vec_rank(in_share, ties = "sequential") - vctrs::vec_rank(in_share, ties = "min")
  earlier <- vctrs::vec_duplicate_id(data_frame(key = key, turn = turn))
  repeats_own <- earlier == seq_along(key) & turn > 0
  earlier[repeats_own] <- vctrs::vec_duplicate_id(in_share)[repeats_own]
  earlier
}

# The columns by which rows are compared, in a form that outlasts being saved again. A column other
# than the answer counts for a unit only if all its shares have it.
comparable_values <- function(table, share, unit) {
  ignored <- c("participant", "stimulus_checksum", "x_checksum")
  columns <- as.list(without_working_columns(table[!names(table) %in% ignored]))
  if ("rt" %in% names(columns)) {
    in_milliseconds <- isTRUE(stats::median(columns$rt, na.rm = TRUE) > 50)
    columns$rt <- round(columns$rt, if (in_milliseconds) 0 else 3)
  }
  for (name in names(columns)) {
    values <- comparable_column(columns[[name]])
    if (!name %in% c("choice", "x", "y")) {
      lacking <- unit[!share %in% share[!is.na(values)]]
      values[unit %in% lacking] <- NA
    }
    columns[[name]] <- values
  }
  data_frame(!!!columns)
}

# Numbers that differ only by rounding get one code, and text gets one case and spelling.
comparable_column <- function(values) {
  distinct <- sort(unique(values))
  if (is.double(values)) {
    span <- distinct[length(distinct)] - distinct[1]
    plain <- cumsum(c(TRUE, diff(distinct) > 1e-7 * span + 1e-12))
  } else {
    plain <- tolower(distinct)
    plain[is_blank(distinct)] <- NA
    plain <- respelt(plain)
  }
  plain[match(values, distinct)]
}
