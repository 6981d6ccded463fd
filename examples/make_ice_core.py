"""Writes ice_core_simulated.csv. Run it from the repository's root."""

import coarsefit
import numpy as np

STEP, FINER, SAMPLES = 0.02, 5, 4000
model = {"drift": "5*(x + 42) - 1.6*(x + 42)^3", "volatility": "where(x < -42.5, 2.5, 5)"}
path = coarsefit.simulate(model, samples=SAMPLES * FINER, dt=STEP / FINER, start=-43)[:, 0]
seen = path.reshape(-1, FINER).mean(axis=1) + 0.4 * np.random.default_rng(1).standard_normal(SAMPLES)
header = (
    f"# Simulated, not a real core: drift {model['drift']}, volatility {model['volatility']},\n"
    "# as 20-year means with white noise of sd 0.4\nAge [ka BP],d18O [‰]"
)
table = np.column_stack([10 + STEP * np.arange(SAMPLES), seen[::-1]])
np.savetxt("examples/ice_core_simulated.csv", table, "%.2f,%.2f", header=header, comments="", encoding="utf-8")
