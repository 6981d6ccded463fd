"""`include=events`: the record's stays in each regime, beside those of the fitted model."""

import numpy as np
from scipy.special import ndtr

from coarsefit.analyses.landscape import landscape
from coarsefit.analyses.records import AnalysesAnswer, Events, Spells
from coarsefit.analyses.replicas import affordable_samples, replicas
from coarsefit.analyses.section import Section
from coarsefit.analyses.shapes import Traced, shape
from coarsefit.analyses.spells import Rule, running_mean, switches
from coarsefit.core.arrays import Floats, Integers, convolved, spread_indices, typical_size
from coarsefit.core.quantities import student_multiple
from coarsefit.core.refusal import Refusal
from coarsefit.estimators.fit import Fit

NOISE_SHARE = 1 / 6  # of the distance between the levels, that the deviation of smoothed noise may be
SIMULATED_SAMPLES = 2_000_000
SIMULATED_TRACKS = 32
RESAMPLES = 4000
MOST_RESAMPLED = 500  # spells
FEWEST_SPELLS = 5
QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9)


def events(fit: Fit) -> Section:
    series, generator = fit.series, np.random.default_rng(fit.options.seed)
    if series.columns > 1 or any(series.periods):
        raise Refusal("not_applicable", "`events` needs one column that is not periodic.", "Leave it out.", "include")
    steps = series.every_step()
    runs = np.repeat(np.arange(len(series.starts) - 1), np.diff(series.starts))
    rule = _rule(fit, steps)
    steps[series.starts[:-1]] = 2 * rule.window + series.dt
    record, copies = _traced(series.values[0], np.cumsum(steps), runs, rule), _simulated(fit, rule, generator)
    seen = record.switches.spells(record.times)
    simulated = copies.switches.spells(copies.times) if copies else dict.fromkeys(seen, np.zeros(0))
    found = {name: _compare(seen[name], simulated[name], fit.options.level, generator) for name in seen}
    agreement = min(1.0, min(p for _, p in found.values()) * len(found))
    summaries = {name: summary for name, (summary, _) in found.items()}
    reach = float(seen["cycle"].mean()) / 2 if len(seen["cycle"]) else None
    form = shape(record, copies, reach, fit.options.level)
    answer = Events(
        threshold=rule.threshold,
        levels=(rule.low, rule.high),
        window=rule.window,
        shape=form,
        agreement=agreement,
        **summaries,
    )
    return Section([AnalysesAnswer(events=answer)])


def _rule(fit: Fit, steps: Floats) -> Rule:
    """The levels lie halfway from the threshold to the median of each side."""
    series, threshold = fit.series, fit.options.threshold
    if threshold is None:
        found = landscape(fit) if fit.model.sources[0] >= 0 else None
        barriers = found.barriers if found else []
        heights = {b.position: min(b.height_from_below or 0, b.height_from_above or 0) for b in barriers}
        highest = max(heights, key=lambda position: heights[position], default=0.0)
        threshold = highest if heights.get(highest) else _best_split(series.domain.points[0])
    window, times = 0.0, np.cumsum(steps)
    for _ in range(2):  # the window depends on the levels, and the medians a little on the window
        smooth = running_mean(series.values[0], times, window)[spread_indices(series.samples, 1 << 16)]
        sides = smooth[smooth < threshold], smooth[smooth > threshold]
        if not all(map(len, sides)):
            raise Refusal("bad_threshold", "The data lies on one side of the threshold.", "Give another.", "threshold")
        low, high = ((threshold + float(np.median(side))) / 2 for side in sides)
        samples = fit.noise.variances[0] * (1 + 2 * fit.noise_memory) / (NOISE_SHARE * (high - low)) ** 2
        window = 2 * np.ceil(max(samples - 1, 0) / 2) * series.mean_step
    return Rule(threshold, low, high, float(window))


def _best_split(values: Floats) -> float:
    """Into the two groups that differ most in their means (Otsu)."""
    ordered, below = np.sort(values), np.arange(1, len(values))
    sums = np.cumsum(ordered - ordered.mean())[:-1]
    cut = int(np.argmax(sums**2 / (below * below[::-1])))
    return float(ordered[cut : cut + 2].mean())


def _traced(values: Floats, times: Floats, runs: Integers, rule: Rule) -> Traced:
    return Traced(values, times, switches(values, times, runs, rule))


def _simulated(fit: Fit, rule: Rule, generator: np.random.Generator) -> Traced | None:
    """On runs like the record's own, since short runs lose long spells, with noise like its own."""
    series = fit.series
    sizes = np.diff(series.starts)
    length = int(min(typical_size(sizes), SIMULATED_SAMPLES / SIMULATED_TRACKS))
    count = max(min(SIMULATED_SAMPLES, 200 * series.samples, affordable_samples(fit, series.mean_step)) // length, 1)
    if (copies := replicas(fit, fit.theta, count, length, series.mean_step, generator)) is None:
        return None  # that leaves the record's own events
    values, memory = copies.observed().ravel(), max(fit.noise_memory, 1e-3)
    if not np.isfinite(values).all():
        return None
    fading = np.exp(-np.arange(1 + int(8 * memory)) / memory)
    noise = convolved(generator.standard_normal(len(values)), fading / np.linalg.norm(fading))
    values += noise * np.sqrt(fit.noise.variances[0])
    runs = np.repeat(np.arange(count), length)
    return _traced(values, np.arange(len(values)) * series.mean_step + runs * 2 * rule.window, runs, rule)


def _compare(seen: Floats, simulated: Floats, level: float, generator: np.random.Generator) -> tuple[Spells, float]:
    """Also the p-value that the means agree."""
    count, interval, model_range, p = len(seen), None, None, 1.0
    if count >= 2:
        half = float(student_multiple(count - 1, level)) * seen.std(ddof=1) / np.sqrt(count) / seen.mean()
        interval = (seen.mean() * np.exp(-half), seen.mean() * np.exp(half))
    if count and len(simulated) >= FEWEST_SPELLS:
        drawn = min(count, MOST_RESAMPLED)
        means = generator.choice(simulated, (RESAMPLES, drawn)).mean(axis=1)
        logs = np.log(means / simulated.mean()) * np.sqrt(drawn / count)
        shortest, longest = simulated.mean() * np.exp(np.quantile(logs, [(1 - level) / 2, (1 + level) / 2]))
        model_range = (shortest, longest)
        spread = logs.std() * np.sqrt(1 + count / len(simulated))
        if count >= FEWEST_SPELLS:
            p = float(2 * ndtr(-abs(np.log(seen.mean() / simulated.mean())) / max(spread, 1e-9)))
    summary = Spells(
        count=count,
        mean=seen.mean() if count else None,
        interval=interval,
        quantiles=np.quantile(seen, QUANTILES).tolist() if count else [],
        model_mean=simulated.mean() if len(simulated) else None,
        model_range=model_range,
        model_quantiles=np.quantile(simulated, QUANTILES).tolist() if len(simulated) else [],
        exponential_p=exponential_p(seen, generator) if count >= FEWEST_SPELLS else None,
    )
    return summary, p


def exponential_p(lengths: Floats, generator: np.random.Generator) -> float:
    """Lilliefors' test. No rule sees the briefest spells, but beyond the shortest an exponential law is unchanged."""

    def distances(samples: Floats) -> Floats:
        ordered = np.sort(samples, axis=-1)
        law = -np.expm1(-ordered / np.maximum(ordered.mean(axis=-1, keepdims=True), 1e-300))
        count = samples.shape[-1]
        return np.asarray((np.abs(law - (np.arange(count) + 0.5) / count).max(axis=-1) + 0.5 / count) * np.sqrt(count))

    beyond = np.sort(lengths)[1:] - lengths.min()
    chance = distances(generator.exponential(size=(RESAMPLES, min(len(beyond), MOST_RESAMPLED))))
    return float((np.sum(chance >= distances(beyond)) + 1) / (RESAMPLES + 1))
