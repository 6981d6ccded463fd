"""Writes drifters_simulated.csv. Run it from the repository's root."""

import sys
from pathlib import Path

import numpy as np

sys.path.append("benchmarks")
from ocean import Sea, drift  # noqa: E402

sea = Sea(
    longitude=179, latitude=-45, drifters=12, days=150, flow=(0.05, 0), tide=0.2, inertial=0.1, noise=50, aground=1
)
degrees, seconds, drifters = drift(sea, np.random.default_rng(1))
stamps = np.datetime64("2024-01-01T00:00") + (seconds / 60).astype("m8[m]")
truth = ", ".join(f"{name} = {value:.4g}" for name, value in sea.truth.items())
rows = [f"{k + 1},{t}Z,{lat:.4f},{lon:.4f}" for k, t, (lon, lat) in zip(drifters, stamps, degrees, strict=True)]
header = [
    f"# Simulated: {truth} (m and s), with a time scale of {sea.memory:g} days",
    "# There are tides, inertial loops and 50 m of noise, and drifter 1 lies still for its last 50 days",
    "drifter,time,latitude,longitude",
]
Path("examples/drifters_simulated.csv").write_text("\n".join([*header, *rows, ""]), encoding="utf-8")
