"""Writes double_well_simulated.csv. Run it from the repository's root."""

import coarsefit
import numpy as np

DT, NOISE = 0.05, 0.2
path = coarsefit.simulate({"drift": "x - x^3", "volatility": 0.7}, samples=5000, dt=DT, start=1)[:, 0]
seen = path + NOISE * np.random.default_rng(1).standard_normal(len(path))
header = f"# Simulated: dx = (x - x^3) dt + 0.7 dW, plus white noise of sd {NOISE}\ntime [s],x [µm]"
table = np.column_stack([DT * np.arange(len(path)), seen])
np.savetxt("examples/double_well_simulated.csv", table, "%.2f,%.3f", header=header, comments="", encoding="utf-8")
