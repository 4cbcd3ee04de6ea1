// Two groups' windows and gammas, with each person's window and class summed out.
data {
  int people;
  int windows;
  int trials;
  matrix[windows, trials] second;  // how far each trial's other two options score below its best
  matrix[windows, trials] third;
  vector[windows] chosen[people];  // the same for the chosen options, summed over trials
  vector[people] side;             // -0.5 or 0.5
  vector[windows - 1] cuts;
  matrix[2, 4] prior;              // centre, centre_sd, effect_sd and sd, of the window and of gamma
}
parameters {
  vector[2] centre;
  vector[2] effect;
  vector<lower=0>[2] spread;
  real<lower=0, upper=1> share;
  vector[people] deviation;
}
model {
  centre ~ normal(prior[, 1], prior[, 2]);
  effect ~ normal(0, prior[, 3]);
  spread ~ normal(0, prior[, 4]);
  share ~ beta(1, 9);
  deviation ~ std_normal();
  for (j in 1:people) {
    real gamma = exp(centre[2] + effect[2] * side[j] + spread[2] * deviation[j]);
    vector[windows - 1] below = Phi((cuts - centre[1] - effect[1] * side[j]) / spread[1]);
    vector[windows] chances = append_row(below, 1) - append_row(0, below);
    vector[windows] loglik = -gamma * chosen[j]
      - log1p(exp(-gamma * second) + exp(-gamma * third)) * rep_vector(1, trials);
    target += log_mix(share, -trials * log(3), log_sum_exp(log(chances + 1e-300) + loglik));
  }
}
