// Searchers who follow a GP with their own length scale, and have every habit. Their parameters are, in order:
// lengthscale, gamma, bonus, pull, revisit, stay, neighbour, momentum, ends and lapse.
data {
  int people;
  int tiles;
  int rounds;
  int steps;                          // a round's first step is given, and the rest are picks
  int terms;
  int owner[rounds];
  int first[rounds];
  int picks[rounds];
  int tile[steps];
  vector[steps] height;               // above the prior's mean
  matrix[tiles, 6] habits[steps];
  real prior_variance;
  real noise_sd;
  vector[2] lengthscales;            // beyond these, a length scale counts as the limit
  matrix[people, terms] design;
  matrix[10, terms] prior_means;
  matrix[10, terms] prior_sds;
  vector[10] sd_scales;
  real correlation_shape;
}
transformed data {
  vector[tiles] squares;
  for (i in 1:tiles) squares[i] = square(i - 1);
}
parameters {
  matrix[10, terms] coefficients;
  vector<lower=0>[10] spread;
  cholesky_factor_corr[10] cholesky;
  matrix[10, people] deviation;
}
model {
  matrix[10, people] latent = coefficients * design' + diag_pre_multiply(spread, cholesky) * deviation;
  matrix[tiles, tiles] kernel[people];
  to_vector(coefficients) ~ normal(to_vector(prior_means), to_vector(prior_sds));
  spread ~ normal(0, sd_scales);
  cholesky ~ lkj_corr_cholesky(correlation_shape);
  to_vector(deviation) ~ std_normal();
  for (j in 1:people) {
    real lengthscale = fmin(fmax(exp(latent[1, j]), lengthscales[1]), lengthscales[2]);
    vector[tiles] by_distance = prior_variance * exp(squares * (-0.5 / square(lengthscale)));
    for (a in 1:tiles) for (b in 1:tiles) kernel[j, a, b] = by_distance[abs(a - b) + 1];
  }
  for (r in 1:rounds) {
    int j = owner[r];
    int n = picks[r];
    int seen[n] = segment(tile, first[r], n);
    matrix[n, n] root = cholesky_decompose(add_diag(kernel[j, seen, seen], square(noise_sd)));
    matrix[tiles, n] loadings = mdivide_left_tri_low(root, kernel[j, seen])';
    vector[n] whitened = mdivide_left_tri_low(root, segment(height, first[r], n));
    vector[tiles] believed = rep_vector(0, tiles);
    vector[tiles] doubt = rep_vector(prior_variance, tiles);
    vector[6] weights = latent[4:9, j];
    real gamma = exp(latent[2, j]);
    real lapse = inv_logit(latent[10, j]);
    weights[2] = fmax(fmin(sinh(weights[2]), 1000), -1000);
    for (t in 1:n) {
      int next = first[r] + t;
      vector[tiles] log_odds;
      believed += whitened[t] * loadings[, t];
      doubt -= square(loadings[, t]);
      log_odds = gamma * believed + gamma * latent[3, j] * sqrt(doubt) + habits[next] * weights;
      target += log_mix(lapse, -log(tiles), log_odds[tile[next]] - log_sum_exp(log_odds));
    }
  }
}
generated quantities {
  matrix[10, 10] correlations = multiply_lower_tri_self_transpose(cholesky);
}
