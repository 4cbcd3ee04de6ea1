"""celerite2's fit of y on x, from a CSV file: prints the log marginal likelihood and seconds.

Arguments: the file, the number of timed fits, and the nu of each Matern term (0.5 or 1.5).
It makes one climb by L-BFGS-B, from a start that suits the data.
"""
import statistics
import sys
import time

import celerite2
import numpy as np
from celerite2 import terms
from scipy.optimize import minimize

data = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
x, y = data[:, 0].copy(), data[:, 1].copy()
nus = [float(nu) for nu in sys.argv[3:]]


def matern(nu: float, lengthscale: float, sd: float) -> terms.Term:
    if nu == 0.5:
        return terms.RealTerm(a=sd**2, c=1 / lengthscale)
    # This term is an approximation. A smaller eps would lose digits.
    return terms.Matern32Term(sigma=sd, rho=lengthscale, eps=1e-2 / lengthscale)


def cost(values: np.ndarray, process: celerite2.GaussianProcess) -> float:
    """The values are the mean, and the logs of the noise SD and each term's length scale and SD."""
    noise_sd, *shapes = np.exp(values[1:])
    parts = [matern(nu, *shapes[2 * k : 2 * k + 2]) for k, nu in enumerate(nus)]
    process.kernel = parts[0] if len(parts) == 1 else terms.TermSum(*parts)
    process.mean = values[0]
    process.compute(x, diag=np.full(len(x), noise_sd**2), quiet=True, check_sorted=False)
    loglik = process.log_likelihood(y)
    return -loglik if np.isfinite(loglik) else 1e10


def fit() -> float:
    step = np.median(np.diff(x))
    start = [y.mean(), np.log(y.std() / 4)]
    for k in range(len(nus)):
        start += [np.log(10 ** (k + 1) * step), np.log(y.std())]
    process = celerite2.GaussianProcess(matern(nus[0], 1.0, 1.0))
    bounds = [(value - 8, value + 8) for value in start]
    return -minimize(cost, start, args=(process,), method="L-BFGS-B", bounds=bounds).fun


times = []
with np.errstate(all="ignore"):
    for _ in range(int(sys.argv[2])):
        started = time.process_time()
        loglik = fit()
        times.append(time.process_time() - started)
print(loglik, statistics.median(times))
