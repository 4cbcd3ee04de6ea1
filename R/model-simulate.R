# A row for each simulated person: participant and every parameter of the model. `given` holds one
# value or `n` for each response parameter, and may for the learner's. Of the learner's others, a
# discrete one is drawn from its candidates and a continuous one keeps the learner's value.
simulated_people <- function(model, n, given, held = names(given)) {
  check_count(n)
  parameters <- model_parameters(model)
  if (length(given) > 0 && !rlang::is_dictionaryish(given)) {
    abort_input("Parameters in {.arg ...} must have distinct names.")
  }
  check_parameter_names(names(given), names(parameters), "...")
  for (name in names(given)) {
    limits <- if (name %in% names(model$parameters)) parameters[[name]]$limits
    check_number(
      given[[name]], if (name %in% names(model$parameters)) 0 else -Inf,
      upper = if (identical(limits, c(0, 1))) 1 else Inf,
      infinite = identical(limits[2], Inf), several = TRUE, arg = name
    )
    if (!length(given[[name]]) %in% c(1, n)) {
      abort_input("{.arg {name}} must have one value, or one for each of the {n} participants.")
    }
  }
  values <- Map(function(name, parameter) {
    given[[name]] %||% parameter$starts[1] %||% draw_from(parameter$values, n)
  }, names(parameters), parameters)
  new_table(participant = simulated_ids(n), !!!constrain(model, values, held))
}

draw_from <- function(values, n) {
  if (length(values) == 1) values else values[sample.int(length(values), n, replace = TRUE)]
}

# The responses to be simulated, and the `sets` of them that one person gives. A fit brings its
# participants' own. Otherwise everyone meets the shared trials and one owner's.
response_sets <- function(model) {
  if (!is.null(model$responses)) {
    return(list(design = model$responses[names(model$responses) %in% c("index", "x")], sets = participant_rows(model)))
  }
  owner <- model$info$participant
  shared <- which(is.na(owner))
  sets <- lapply(split(seq_along(owner), label_ranks(owner)), c, shared)
  list(design = list(index = seq_along(owner)), sets = if (length(sets) == 0) list(shared) else sets)
}

design_for <- function(model, participants) {
  planned <- response_sets(model)
  sets <- planned$sets
  if (!is.null(model$responses)) sets <- sets[sample.int(length(sets))]
  sets <- rep_len(unname(sets), length(participants))
  check_size(sum(as.double(lengths(sets))), 1e7, "responses to simulate")
  new_table(participant = rep(participants, lengths(sets)), !!!take_rows(planned$design, unlist(sets)))
}

simulate_model <- function(model, n, given, seed) {
  mistaken <- setdiff(intersect(names(sys.call(-1)), names(model$settings)), names(given))
  if (length(mistaken) > 0) {
    abort_input("R takes {.arg {mistaken}} as short for another argument. Give the parameter a longer name.")
  }
  with_seed(seed, {
    people <- simulated_people(model, n, given)
    responses <- draw_responses(model, design_for(model, people$participant), people)
    structure(responses, parameters = people)
  })
}
