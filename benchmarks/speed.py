"""The time of a whole fit in process: the median of seven, after one to warm up."""

import time

import numpy as np
from coarsefit import estimate
from systems import driven, noisy, paths

ou = noisy(paths("-x", 2, 1_000_000, 0.01, 1, 0), 0.3, 0)[0]
well = noisy(paths("x - x^3", 0.5, 100_000, 0.01, 1, 0), 0.2, 0)[0]
core = noisy(paths("x - x^3", 0.5, 2500, 0.1, 1, 0), 0.15, 0)[0]
landau = noisy(driven("x/2 - 2*x^3", "sqrt(1.6 + x^2)", 1_000_000, 0.003, 1, 0, 0.003), 0.05, 0)[0]
tracks = noisy(paths("0", 1, 1000, 1.0, 1000, 0, start=[0, 0]), 0.5, 0)

WORK = {
    "1e6 noisy multiscale samples, `landau`": (landau, {"dt": 0.003, "model": "landau"}),
    "1e6 noisy samples, `ou`": (ou, {"dt": 0.01, "model": "ou"}),
    "1e5 noisy samples, `ou`, `method=likelihood`": (ou[:100_000], {"dt": 0.01, "model": "ou", "method": "likelihood"}),
    "1,000 tracks of 1,000 points in two states, `brownian`": (tracks, {"dt": 1.0, "model": "brownian"}),
    "1e5 noisy samples, `double-well`": (well, {"dt": 0.01, "model": "double-well"}),
    "The same, `auto`": (well, {"dt": 0.01}),
    "The same, `nonparametric`": (well, {"dt": 0.01, "model": "nonparametric"}),
    "2,500 noisy samples, `double-well`": (core, {"dt": 0.1, "model": "double-well"}),
    "2,500 noisy samples, `auto`": (core, {"dt": 0.1}),
    "2,500 noisy samples, `nonparametric`": (core, {"dt": 0.1, "model": "nonparametric"}),
}

for name, (values, fields) in WORK.items():
    times = []
    for _ in range(8):
        start = time.perf_counter()
        estimate(values, **fields)
        times.append(time.perf_counter() - start)
    print(f"| {name} | {1000 * np.median(times[1:]):,.0f} ms |", flush=True)
