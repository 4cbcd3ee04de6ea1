# Simulation for every kind of response: who the people are, what they are asked, and their rows.

# What the simulate_*() functions return: `n` people's rows, with their parameters as an attribute.
# `given` has the user's values, and `typed` the names of the arguments as the user typed them.
simulate_model <- function(model, n, given, seed, typed) {
  researchers_own <- c(names(model$settings), names(model$options[["features"]]))
  mistaken <- setdiff(intersect(typed, researchers_own), names(given))
  refuse_any(
    mistaken,
    "R takes {.arg {mistaken}} as short for another argument. Give the parameter a longer name."
  )
  with_seed(seed, {
    people <- simulated_people(model, n, given)
    rows <- simulated_rows(model, plan_for(model, n), people)
    structure(rows[names(rows) != ".response"], parameters = people)
  })
}

# A row for each simulated person: participant and every parameter of the model. `given` holds one
# value or `n` for some of them. Any other has its unfitted value or, if it has none, is drawn from
# its candidates. Weights that are named in `held` keep their values.
simulated_people <- function(model, n, given, held = names(given)) {
  check_count(n)
  parameters <- model_parameters(model)
  check_simulated_values(given, parameters, n)
  values_of <- function(name, parameter) {
    given[[name]] %||% parameter$value %||% draw_from(parameter$values, n)
  }
  values <- Map(values_of, names(parameters), parameters)
  values <- with_weights(values, weight_names(model), held)
  data_frame(participant = simulated_ids(n), !!!values)
}

check_simulated_values <- function(given, parameters, n) {
  if (length(given) > 0 && !rlang::is_dictionaryish(given)) {
    abort_input("Parameters in {.arg ...} must have distinct names.")
  }
  check_parameter_names(names(given), names(parameters), "...")
  for (name in names(given)) {
    check_values(parameters[[name]], given[[name]], name)
    if (!length(given[[name]]) %in% c(1, n)) {
      abort_input("{.arg {name}} must have one value, or one for each of the {n} participants.")
    }
  }
}

# `n` draws from some values. If there is only one, it is returned and no random number is used.
draw_from <- function(values, n) {
  if (length(values) == 1) {
    return(values)
  }
  values[sample.int(length(values), n, replace = TRUE)]
}

# Makes the `weights` among some `values` sum to 1. Those that are not `held` share what the held
# ones leave. If all are held, all are rescaled.
with_weights <- function(values, weights, held) {
  held <- if (all(weights %in% held)) NULL else intersect(weights, held)
  loose <- setdiff(weights, held)
  left <- 1 - Reduce(`+`, values[held], 0)
  if (any(left < -1e-9)) {
    abort_input("{.arg {held}} must not sum to more than 1.")
  }
  # Weights that are all 0 share equally.
  shares <- lapply(values[loose], pmax, .Machine$double.xmin)
  total <- Reduce(`+`, shares)
  values[loose] <- lapply(shares, function(share) pmax(left, 0) * share / total)
  values
}

# The `responses` that may be simulated, and the `sets` of them that one person gives. A fit brings
# its participants' own. Otherwise everyone meets the shared trials and one owner's.
response_sets <- function(model) {
  if (!is.null(model$responses)) {
    return(list(responses = model$responses, sets = person_rows(model)))
  }
  owner <- model$info$participant
  shared <- which(is.na(owner))
  owned <- split(seq_along(owner), label_ranks(owner))
  sets <- if (length(owned) > 0) lapply(owned, c, shared) else list(shared)
  list(responses = data_frame(index = seq_along(owner)), sets = sets)
}

# What `n` new people will be asked. They take the sets in turn, and a fit's in a random order.
plan_for <- function(model, n) {
  planned <- response_sets(model)
  sets <- planned$sets
  if (!is.null(model$responses)) {
    sets <- sets[sample.int(length(sets))]
  }
  sets <- rep_len(unname(sets), n)
  check_size(sum(as.double(lengths(sets))), 1e7, "responses to simulate")
  plan <- vec_slice(planned$responses, unlist(sets))
  plan$person <- rep(seq_len(n), lengths(sets))
  plan
}

# Responses in the user's layout, each with its row of the plan as `.response`. The columns of
# `people` that are named in `carried` are copied to them.
simulated_rows <- function(model, plan, people, carried = "participant") {
  plan$participant <- people$participant[plan$person]
  drawn <- draw_responses(model, plan, with_all_parameters(model, people))
  person <- plan$person[drawn$.response]
  index <- plan$index[drawn$.response]
  data_frame(vec_slice(people[carried], person), trial = model$info$trial[index], drawn)
}
