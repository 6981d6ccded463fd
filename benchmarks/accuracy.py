"""The automatic estimator against plain subsampling at its best lag, which is chosen with the truth in hand."""

import numpy as np
from coarsefit import estimate
from scipy.special import i0
from systems import arguments, driven, noisy, paths

N = 100_000
OU = {"drift": "-k*x", "variance": "g"}, {"k": 1, "g": 2}
WELL = {"drift": "a*x - b*x^3", "variance": "g"}, {"a": 1, "b": 1, "g": 0.5}
LANDAU = {"drift": "a*x - b*x^3", "variance": "g + h*x^2"}, {"a": 1, "b": 2, "g": 1.6, "h": 1}
RIPPLED = OU[0], {"k": i0(1.5) ** -2, "g": 2 * i0(1.5) ** -2}

CASES = {
    "OU, clean": (*OU, 0.01, lambda n, s: paths("-x", 2, N, 0.01, n, s)),
    "OU, white noise": (*OU, 0.01, lambda n, s: noisy(paths("-x", 2, N, 0.01, n, s), 0.4, s)),
    "OU, faint white noise": (*OU, 0.01, lambda n, s: noisy(paths("-x", 2, N, 0.01, n, s), 0.012, s)),
    "OU, red noise": (*OU, 0.01, lambda n, s: noisy(paths("-x", 2, N, 0.01, n, s), 0.25, s, 3)),
    "OU, faint red noise": (*OU, 0.01, lambda n, s: noisy(paths("-x", 2, N, 0.01, n, s), 0.07, s, 3)),
    "OU, fainter red noise": (*OU, 0.01, lambda n, s: noisy(paths("-x", 2, N, 0.01, n, s), 0.04, s, 3)),
    "OU, rounded": (*OU, 0.01, lambda n, s: np.round(paths("-x", 2, N, 0.01, n, s) * 2) / 2),
    "OU, interval means": (*OU, 0.4, lambda n, s: paths("-x", 2, 10_000, 0.4, n, s, average=20)),
    "OU, fast velocity": (*OU, 0.01, lambda n, s: driven("-x", "sqrt(2)", N, 0.01, n, s, 0.015)),
    "Well, white noise": (*WELL, 0.01, lambda n, s: noisy(paths("x - x^3", 0.5, N, 0.01, n, s), 0.25, s)),
    "Well, long noisy steps": (*WELL, 0.25, lambda n, s: noisy(paths("x - x^3", 0.5, 10_000, 0.25, n, s), 0.2, s)),
    "Well, short means": (*WELL, 0.08, lambda n, s: noisy(paths("x - x^3", 0.5, 3000, 0.08, n, s, average=8), 0.2, s)),
    "Landau, fast velocity": (
        *LANDAU,
        0.003,
        lambda n, s: driven("x/2 - 2*x^3", "sqrt(1.6 + x^2)", 2 * N, 0.003, n, s, 0.003),
    ),
    "Rippled potential": (*RIPPLED, 0.01, lambda n, s: paths("-x + 22.5*sin(15*x)", 2, N // 2, 0.01, n, s)),
}
TERMS = {"drift": {"k": (1, -1), "a": (1, 1), "b": (3, -1)}, "variance": {"g": (0, 1), "h": (2, 1)}}


def error(part, values, truth, states):
    """The squared distance from the true function over the observed states, relative to its size."""
    terms = {name: sign * states**power for name, (power, sign) in TERMS[part].items() if name in truth}
    true = sum(truth[name] * term for name, term in terms.items())
    return np.sum((sum(values[name] * term for name, term in terms.items()) - true) ** 2) / np.sum(true**2)


def main():
    options, gains, coverages = arguments(__doc__, 40), [], []
    print(
        "| Case | Drift error | Best plain | Variance error | Best plain | Coverage | Reliable |\n" + "|---" * 7 + "|"
    )
    for name, (model, truth, dt, make) in CASES.items():
        if options.only not in name:
            continue
        records = make(options.replicates, options.seed)
        results, cells = [estimate(record, dt=dt, model=model) for record in records], []
        plain_fits = [estimate(record, dt=dt, model=model, method="subsampled") for record in records]
        for part in TERMS:
            ours, plain = [], []
            for record, result, subsampled in zip(records, results, plain_fits, strict=True):
                states, scan = record[::20, 0], getattr(subsampled.scan, part)["x"]
                ours.append(error(part, {k: p.value for k, p in result.parameters.items()}, truth, states))
                by_lag = [{k: trace.value[j] for k, trace in scan.parameters.items()} for j in range(len(scan.lags))]
                plain.append([error(part, values, truth, states) for values in by_lag])
            cells += [np.sqrt(np.mean(ours)), np.sqrt(min(map(np.mean, zip(*plain, strict=False))))]
            gains.append(cells[-1] / cells[-2])
        intervals = [(result.parameters[k].interval, value) for result in results for k, value in truth.items()]
        coverages.append(np.mean([low <= value <= high for (low, high), value in intervals]))
        reliable = np.mean([result.verdict.status == "reliable" for result in results])
        print(
            f"| {name} | " + " | ".join(f"{cell:.1%}" for cell in cells) + f" | {coverages[-1]:.0%} | {reliable:.0%} |",
            flush=True,
        )
    print(f"mean gain {np.exp(np.mean(np.log(gains))):.2f}, coverage {np.mean(coverages):.1%}")


if __name__ == "__main__":
    main()
