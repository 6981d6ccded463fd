"""Simulated drifters on the sphere: bias, error and coverage of `eddy-diffusivity`, on fresh seeds.

python benchmarks/ocean.py [--runs 100] [--seed N] [--only PART] [--general]
"""

import argparse
import secrets
from dataclasses import dataclass

import coarsefit
import numpy as np
from pyproj import Geod
from scipy.signal import lfilter

HOUR, DAY = 3600.0, 86400.0
STEP = HOUR  # of the simulation
TIDES = ((12.4206, 1.0), (12.0, 0.35), (23.9345, 0.25), (25.8193, 0.2))  # hours, and speed relative to the first
INERTIAL_MEMORY = 4 * DAY
GENERAL = {"drift": {"x": "u", "y": "v"}, "diffusivity": {"x": "K_xx", "y": "K_yy", "x,y": "K_xy"}}


@dataclass(frozen=True)
class Sea:
    """Eddy velocities are Ornstein-Uhlenbeck. Speeds are in m/s."""

    longitude: float = -40.0
    latitude: float = 40.0
    drifters: int = 20
    days: int = 180
    hours: int = 6  # between fixes
    tensor: tuple[float, float, float] = (3000.0, 800.0, 1500.0)  # K_xx, K_xy, K_yy
    memory: float = 2.0  # the Lagrangian time scale, in days
    flow: tuple[float, float] = (0.0, 0.0)
    flow_scatter: float = 0.0  # between drifters
    tide: float = 0.0
    inertial: float = 0.0
    spin: float = 0.0  # of the eddies, in radians for each time scale
    fast: float = 0.0  # a further diffusivity, with a memory of three hours
    noise: float = 0.0  # metres
    missing: float = 0.0  # the share of fixes that are lost
    aground: int = 0  # drifters that lie still for the last third of their time
    together: int = 1  # drifters released at each place, whose eddies have a correlation of 0.99

    @property
    def coriolis(self):
        return 2 * 7.2921e-5 * np.sin(np.radians(self.latitude))

    @property
    def truth(self):
        """Loops that fade do spread drifters a little, and that belongs to the tensor."""
        extra = self.fast + self.inertial**2 / 2 * INERTIAL_MEMORY / (1 + (self.coriolis * INERTIAL_MEMORY) ** 2)
        xx, xy, yy = self.tensor
        return {"u": self.flow[0], "v": self.flow[1], "K_xx": xx + extra, "K_xy": xy, "K_yy": yy + extra}


def _swirl(rng, shape, memory, turning=0.0):
    """Steps, as east + i north, under a stationary velocity that fades and turns, and whose diffusivity is one."""
    decay, lead = np.exp(-STEP / memory - 1j * turning * STEP), int(8 * memory / STEP)
    kicks = rng.standard_normal((shape[0], shape[1] + lead, 2)) @ [1, 1j]
    return lfilter([abs(1 - decay) * np.sqrt(2 * STEP)], [1, -decay], kicks)[:, lead:]


def drift(sea, rng):
    """Longitude and latitude, time in seconds, and drifter, for each fix."""
    shape = (sea.drifters, int(sea.days * DAY / STEP))
    times = STEP * np.arange(shape[1])
    eddies = _swirl(rng, shape, sea.memory * DAY, sea.spin / (sea.memory * DAY))
    if sea.together > 1:
        common = _swirl(rng, shape, sea.memory * DAY)[np.arange(sea.drifters) // sea.together]
        eddies = 0.99**0.5 * common + 0.1 * eddies
    xx, xy, yy = sea.tensor
    steps = np.stack([eddies.real, eddies.imag], axis=-1) @ np.linalg.cholesky([[xx, xy], [xy, yy]]).T @ [1, 1j]
    loops = sea.truth["K_xx"] - xx - sea.fast
    steps += np.sqrt(max(loops, 0)) * _swirl(rng, shape, INERTIAL_MEMORY, sea.coriolis)
    steps += np.sqrt(sea.fast) * _swirl(rng, shape, 3 * HOUR)
    steps += STEP * (complex(*sea.flow) + sea.flow_scatter * rng.standard_normal((sea.drifters, 1, 2)) @ [1, 1j])
    for hours, share in TIDES:
        phase = 2 * np.pi * (times / (hours * HOUR) + rng.random((sea.drifters, 1)))
        steps += STEP * sea.tide * share * (np.cos(phase) + 0.5j * np.sin(phase + 0.5))
    steps[: sea.aground, 2 * shape[1] // 3 :] = 0

    # The ellipsoid's radii of curvature turn steps east and north into angles.
    earth = Geod(ellps="WGS84")
    north = np.full(shape, np.radians(sea.latitude))
    for _ in range(3):
        squash = 1 - earth.es * np.sin(north) ** 2
        rises = steps.imag * squash**1.5 / (earth.a * (1 - earth.es))
        north = np.radians(sea.latitude) + np.cumsum(rises, axis=1)
    east = np.cumsum(steps.real * np.sqrt(squash) / (earth.a * np.cos(north - rises / 2)), axis=1)
    east += np.radians(15) * (np.arange(sea.drifters) // sea.together)[:, None] * (sea.together > 1)
    fixes = np.zeros(shape, bool)
    fixes[:, :: sea.hours] = True
    fixes &= rng.random(shape) >= sea.missing
    errors = sea.noise * rng.standard_normal((fixes.sum(), 2)) @ [1, 1j]
    seen = earth.fwd(
        sea.longitude + np.degrees(east[fixes]), np.degrees(north[fixes]), np.angle(errors, deg=True), np.abs(errors)
    )
    track, moment = np.nonzero(fixes)
    return np.column_stack(seen[:2]), times[moment], track


def fit(sea, rng, model="eddy-diffusivity", **options):
    degrees, time, track = drift(sea, rng)
    return coarsefit.estimate(
        degrees, time=time, track=track, time_unit="s", coordinates="lonlat", model=model, **options
    )


SHELF = {"tensor": (150.0, 40.0, 80.0), "memory": 0.5, "days": 90, "tide": 0.6, "inertial": 0.15}
BUSY = {"flow": (0.08, -0.02), "tide": 0.3, "inertial": 0.2, "noise": 200.0}
SEAS = {
    "eddies alone": Sea(),
    "date line, mean flow": Sea(longitude=179.5, latitude=-30, flow=(0.1, 0.02)),
    "78°N, tides, loops, flow, noise": Sea(latitude=78, **BUSY),
    "45°S, the same, hourly": Sea(latitude=-45, hours=1, **BUSY),
    "30°N, the same, daily": Sea(latitude=30, hours=24, **BUSY),
    "8°N, the same": Sea(latitude=8, **BUSY),
    "2°N, the same": Sea(latitude=2, **BUSY),
    "shelf, strong tides, hourly": Sea(hours=1, noise=30.0, **SHELF),
    "shelf, 40% of fixes lost": Sea(hours=1, noise=30.0, missing=0.4, **SHELF),
    "shelf, 12-hourly, 75°N": Sea(hours=12, latitude=75, **SHELF),
    "shelf, daily, 30°N": Sea(hours=24, latitude=30, **SHELF),
    "looping eddies": Sea(spin=1.5, memory=4),
    "two time scales": Sea(fast=600.0, memory=4),
    "a current for each drifter": Sea(flow_scatter=0.05),
    "five aground": Sea(aground=5, noise=100.0),
    "100 drifters for 30 days": Sea(drifters=100, days=30),
    "200 drifters for a year": Sea(drifters=200, days=365, fast=300.0, **BUSY),
    "2 drifters for 300 days": Sea(drifters=2, days=300, memory=3),
    "60 drifters that travel in threes": Sea(drifters=60, together=3),
}


def measure(sea, runs, rng, model):
    results = [fit(sea, rng, model) for _ in range(runs)]
    truth = np.array(list(sea.truth.values()))
    found = np.array([[(r.parameters[n].value, *r.parameters[n].interval) for n in sea.truth] for r in results])
    covered = (found[..., 1] <= truth) & (truth <= found[..., 2])
    errors = found[:, [2, 4], 0] / truth[[2, 4]] - 1
    reliable = np.array([result.verdict.status == "reliable" for result in results])
    scales = [r.dispersion.time_scale.value for r in results if r.dispersion and r.dispersion.time_scale]
    return [
        f"{errors.mean():+.1%}",
        f"{np.sqrt(np.mean(errors**2)):.1%}",
        f"{covered[:, 2:].mean():.0%}",
        f"{covered[:, :2].mean():.0%}",
        f"{reliable.mean():.0%}",
        f"{covered[reliable, 2:].mean():.0%}" if reliable.any() else "-",
        f"{np.median(scales) / DAY:.2f}" if scales else "-",
        f"{np.median([result.noise.sd for result in results]):.0f}",
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--only", default="", help="part of a case's name")
    parser.add_argument("--general", action="store_true", help="fit the same model as formulas, for comparison")
    args = parser.parse_args()
    print(f"Seed {args.seed}, {args.runs} runs each. Bias and error are of K_xx and K_yy; intervals are at 95%.\n")
    print("| Sea | Bias | RMS error | K covered | Flow covered | Reliable | K covered if so | T (d) | Noise (m) |")
    print("|---" * 9 + "|")
    for number, (name, sea) in enumerate(SEAS.items()):
        if args.only in name:
            rng = np.random.default_rng([args.seed, number])
            row = measure(sea, args.runs, rng, GENERAL if args.general else "eddy-diffusivity")
            print(f"| {name} | {' | '.join(row)} |", flush=True)
