"""Times scipy.stats.bootstrap on the work that BootstrapBenchmark gives Assay."""

import time

import numpy as np
from scipy import stats

rng = np.random.default_rng(1)


def seconds(columns):
    start = time.perf_counter()
    for column in columns:
        stats.bootstrap(
            (column,), np.mean, n_resamples=10_000, batch=100, method="percentile", random_state=rng
        )
    return time.perf_counter() - start


print("one mean", np.mean([seconds([rng.random(10_000)]) for _ in range(5)]))
# Subtracting first is the quickest way to have scipy resample a paired difference.
print("twenty differences", seconds([rng.random(10_000) - rng.random(10_000) for _ in range(20)]))
