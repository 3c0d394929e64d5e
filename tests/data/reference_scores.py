"""Writes reference_scores.txt: seeded cases, scored by scoringrules, SciPy and NumPy."""

import numpy as np
import scipy.stats
import scoringrules as sr

rng = np.random.default_rng(0)
for draws_count, truth_count, horizon in [
    (2, 3, 2),
    (7, 20, 3),
    (33, 50, 5),
    (100, 37, 4),
    (257, 64, 2),
]:
    draws = (
        rng.standard_t(4, (draws_count, horizon))
        .cumsum(1)
        .round(3)
        .astype(np.float32)
        .astype(float)
    )
    truth = rng.normal(0.5, 2, (truth_count, horizon)).round(3).astype(np.float32).astype(float)
    observed = rng.normal(0, 2, horizon).round(3).astype(np.float32).astype(float)
    levels = np.arange(1, 10) / 10
    nearest = np.sort(draws, 0)[np.round((draws_count - 1) * levels).astype(int)]
    low, high = np.quantile(draws, [0.05, 0.95], axis=0, method="weibull")
    scores = {
        "crps": sr.crps_ensemble(observed, draws.T, estimator="fair").mean(),
        "energy": sr.es_ensemble(observed, draws, estimator="fair"),
        "variogram": sr.vs_ensemble(observed, draws, p=0.5, estimator="fair"),
        "wasserstein": np.mean(
            [scipy.stats.wasserstein_distance(a, b) for a, b in zip(draws.T, truth.T)]
        ),
        "excess_crps": np.mean([sr.crps_ensemble(y, draws.T, estimator="fair") for y in truth])
        - np.mean([np.abs(y - y[:, None]).sum() / (2 * len(y) * (len(y) - 1)) for y in truth.T]),
        "wql": np.mean(
            [2 * sr.quantile_score(observed, q, p).sum() for q, p in zip(nearest, levels)]
        )
        / np.abs(observed).sum(),
        "mse": ((draws.mean(0) - observed) ** 2).mean(),
        "mae": np.abs(np.median(draws, 0) - observed).mean(),
        "bias": (draws - observed).mean(),
        "sample_mse": ((draws - observed) ** 2).mean(),
        "sample_mae": np.abs(draws - observed).mean(),
        "width_90": (high - low).mean(),
        "spread_ratio": np.sqrt(draws.var(0, ddof=1).sum() / truth.var(0, ddof=1).sum()),
    }
    for values in (observed, draws, truth):
        print(" ".join(f"{value:.3f}" for value in values.ravel()))
    print(" ".join(f"{name} {float(value)!r}" for name, value in scores.items()))
