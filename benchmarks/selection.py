"""How often `auto` picks the true structure, and whether passage times and spline bands cover."""

import numpy as np
from coarsefit import estimate
from scipy.integrate import quad
from systems import arguments, driven, noisy, paths

N, DT = 100_000, 0.01
CUBIC = {"c0", "c1", "c2", "c3"}
TWO = {"x": "x - x^3 - y", "y": "x/2 - y"}
THREE = {"x": "y - x", "y": "x - y - x*z", "z": "x*y - z"}

STRUCTURES = {  # drift, variance, the true parameters
    "no drift": ("0", 1, {"g0"}),
    "linear": ("-x", 2, {"c0", "c1", "g0"}),
    "cubic": ("x - x^3", 0.5, CUBIC | {"g0"}),
    "quintic": ("-x*(x^2 - 1)*(x^2 - 4)/4", 1, CUBIC | {"c4", "c5", "g0"}),
    "linear variance": ("3 - x", "x/2", {"c0", "c1", "g0", "g1"}),
    "quadratic variance": ("x - x^3", "0.5 + x^2/2", CUBIC | {"g0", "g1", "g2"}),
    "threshold variance": ("x - x^3", "where(x < 0.2, 0.4, 1)", CUBIC | {"threshold", "g_below", "g_above"}),
    "tilted ring": ("0.5 - sin(x) + sin(2*x)", 1.5, {"force", "sin1", "cos1", "sin2", "cos2", "g0"}),
    "two states": (TWO, 1, {"fx_x", "fx_y", "fx_xxx", "fy_x", "fy_y", "gx_1", "gy_1"}),
    "three states": (THREE, 1, {"fx_x", "fx_y", "fy_x", "fy_y", "fy_xz", "fz_z", "fz_xy", "gx_1", "gy_1", "gz_1"}),
}


def contaminated(drift, variance, count, seed, samples=N, dt=DT):
    clean = paths(drift, variance, samples, dt, count, seed, start=3.0 if variance == "x/2" else 0.0)
    yield "clean", clean
    yield "white noise", noisy(clean, 0.15, seed)
    yield "red noise", noisy(clean, 0.1, seed, 1.5)
    if isinstance(drift, str) and not isinstance(variance, str):
        yield "fast velocity", driven(drift, f"sqrt({variance})", samples, dt, count, seed, 0.005)


def structures(options):
    print("| True structure | Clean | White noise | Red noise | Fast velocity |\n" + "|---" * 5 + "|")
    for name, (drift, variance, expected) in STRUCTURES.items():
        if options.only in f"structure {name}":
            period, shares = 2 * np.pi if "ring" in name else None, []
            for _, records in contaminated(drift, variance, options.replicates, options.seed):
                chosen = [set(estimate(each, dt=DT, model="auto", period=period).parameters) for each in records]
                shares.append(f"{np.mean([each == expected for each in chosen]):.0%}")
            print(f"| {name} | {' | '.join([*shares, ''][:4])} |", flush=True)


def imitation(options):
    """Records like an ice core, with one volatility and noise that is twice as strong in the low well."""
    clean = paths("x - x^3", 0.5, 2500, 0.1, options.replicates, options.seed)
    records = clean + 0.2 * 2 ** (-np.tanh(3 * clean) / 2) * noisy(0 * clean, 1, options.seed)
    winners = [estimate(each, dt=0.1, model="double-well-two-noise").selection.candidates[0] for each in records]
    print(f"two volatilities win by imitating the noise: {np.mean([each.parameters == 7 for each in winners]):.0%}")


def coverage(options):
    def behind(y):
        return quad(lambda z: np.exp(2 * z**2 - z**4), -4, y)[0]

    passage = quad(lambda y: 4 * np.exp(y**4 - 2 * y**2) * behind(y), -1, 1)[0]
    print("| Record | Passage times | Drift band | Variance band |\n" + "|---" * 4 + "|")
    for samples, dt in ((N, DT), (3000, 0.1)):
        wells = contaminated("x - x^3", 0.5, options.replicates, options.seed, samples, dt)
        curved = dict(contaminated("sin(3*x) - x", "1 + sin(2*x)/2", options.replicates, options.seed, samples, dt))
        for name, records in wells:
            found = [
                p.mean_time.interval
                for each in records
                for p in estimate(each, dt=dt, model="double-well").passages or []
            ]
            cells = [np.sum([low < passage < high for low, high in found]) / (2 * len(records))]
            covered = [_covered(estimate(each, dt=dt, model="nonparametric"), each) for each in curved.get(name, [])]
            cells += list(np.mean(covered, axis=0)) if covered else []
            print(
                f"| {samples} samples, {name} | " + " | ".join([*(f"{c:.0%}" for c in cells), "", ""][:3]) + " |",
                flush=True,
            )
    records = noisy(
        paths(TWO, {"x": "1 + sin(y)/2", "y": 1}, N, DT, options.replicates, options.seed), 0.1, options.seed
    )
    covered = []
    for record in records:
        surfaces = estimate(record, dt=DT, model="nonparametric").surfaces
        x, y = (axis.ravel() for axis in np.meshgrid(surfaces.x, surfaces.y))
        covered.append([_share(surfaces.drift["x"], x - x**3 - y), _share(surfaces.variance["x"], 1 + np.sin(y) / 2)])
    print(
        f"| {N} samples, two states, white noise | | " + " | ".join(f"{c:.0%}" for c in np.mean(covered, axis=0)) + " |"
    )


def _covered(result, record):
    """Over the middle 98% of the data."""
    curves = result.curves["x"]
    x, (low, high) = np.array(curves.grid), np.quantile(record, [0.01, 0.99])
    x = np.where((low < x) & (x < high), x, np.nan)
    return _share(curves.drift, np.sin(3 * x) - x), _share(curves.variance, 1 + np.sin(2 * x) / 2)


def _share(band, true):
    lower, upper = np.array(band.lower, float), np.array(band.upper, float)
    return np.mean(((lower < true) & (true < upper))[np.isfinite(lower + true)])


if __name__ == "__main__":
    chosen = arguments(__doc__, 20)
    structures(chosen)
    for part in (imitation, coverage):
        if chosen.only in part.__name__:
            part(chosen)
