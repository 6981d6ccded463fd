"""Writes ticks_simulated.csv. Run it from the repository's root."""

import sys
from pathlib import Path

import numpy as np

sys.path.append("benchmarks")
from finance import Market, trade  # noqa: E402

ticks = trade(Market(days=3, ticks=2500, noise=2e-4, rounding=0.01, jumps=1), np.random.default_rng(1))
rows = [f"{time},{price:.2f}" for time, price in zip(ticks.times.astype("M8[ms]"), ticks.prices, strict=True)]
header = [
    f"# Simulated: the days' integrated variances are {', '.join(f'{each:.3g}' for each in ticks.variances)}",
    f"# There is noise, rounding to cents, and a jump each day: {', '.join(f'{each:.4f}' for each in ticks.jumps)}",
    "time,price",
]
Path("examples/ticks_simulated.csv").write_text("\n".join([*header, *rows, ""]), encoding="utf-8")
