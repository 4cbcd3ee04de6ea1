// Two groups' gammas, lapse rates and windows, in that order. Each person's window and class are summed out.
data {
  int people;
  int windows;
  int trials;
  matrix[windows, trials] second;          // how far each trial's other two options score below its best
  matrix[windows, trials] third;
  matrix[windows, trials] chosen[people];  // the same for the chosen options
  vector[people] side;                     // -0.5 or 0.5
  vector[windows - 1] cuts;
  matrix[3, 4] prior;                      // centre, centre_sd, effect_sd and sd
  real correlation_shape;
}
parameters {
  vector[3] centre;
  vector[3] effect;
  vector<lower=0>[3] spread;
  cholesky_factor_corr[3] factor;
  real<lower=0, upper=1> share;
  real share_effect;
  matrix[2, people] deviation;
}
model {
  matrix[3, people] offsets = diag_pre_multiply(spread, factor)[, 1:2] * deviation;
  centre ~ normal(prior[, 1], prior[, 2]);
  effect ~ normal(0, prior[, 3]);
  spread ~ normal(0, prior[, 4]);
  factor ~ lkj_corr_cholesky(correlation_shape);
  share ~ beta(1, 9);
  share_effect ~ normal(0, 2);
  to_vector(deviation) ~ std_normal();
  for (j in 1:people) {
    vector[3] own = centre + effect * side[j] + offsets[, j];
    real gamma = exp(own[1]);
    real lapse = inv_logit(own[2]);
    vector[windows - 1] below = Phi((cuts - own[3]) / (spread[3] * factor[3, 3]));
    vector[windows] chances = append_row(below, 1) - append_row(0, below);
    matrix[windows, trials] softmax_chosen = exp(-gamma * chosen[j]) ./ (1 + exp(-gamma * second) + exp(-gamma * third));
    vector[windows] loglik = log((1 - lapse) * softmax_chosen + lapse / 3) * rep_vector(1, trials);
    real own_share = inv_logit(logit(share) + share_effect * side[j]);
    target += log_mix(own_share, -trials * log(3), log_sum_exp(log(chances + 1e-300) + loglik));
  }
}
generated quantities {
  real gamma_window_correlation = factor[3, 1];
}
