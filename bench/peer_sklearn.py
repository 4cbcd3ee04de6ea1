"""scikit-learn's fit of y on x, from a CSV file: prints the log marginal likelihood and seconds.

Arguments: the file, nu ("inf" for the RBF), the number of restarts and the number of timed fits.
"""
import statistics
import sys
import time
import warnings

import numpy as np
from sklearn.gaussian_process import GaussianProcessRegressor, kernels

warnings.simplefilter("ignore")
data = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
x, y = data[:, :1], data[:, 1]
nu = float(sys.argv[2])
shape = kernels.RBF() if np.isinf(nu) else kernels.Matern(nu=nu)
times = []
for _ in range(int(sys.argv[4])):
    start = time.process_time()
    fit = GaussianProcessRegressor(
        kernels.ConstantKernel() * shape + kernels.WhiteKernel(),
        normalize_y=True,
        n_restarts_optimizer=int(sys.argv[3]),
        random_state=1,
    ).fit(x, y)
    times.append(time.process_time() - start)

# The likelihood is of the standardised y, so bring it back to the units of the data.
print(fit.log_marginal_likelihood_value_ - len(y) * np.log(y.std()), statistics.median(times))
