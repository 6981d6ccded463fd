"""Trends and shifts: a level that changes too seldom for the record to show an equation for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from coarsefit.core.arrays import Floats, Mask
from coarsefit.selection.parts.autoregression import Autoregression, Shape, Weighed
from coarsefit.selection.parts.timeline import Timeline

BLOCKS, FEWEST_BLOCKS, MOST_WAVES = 2048, 60, 96
# What each costs in deviance. Chance pays for one of them on about one record in a thousand.
LINE, WANDER, LINE_WITH_WANDER, SHIFT = 13.0, 9.0, 4.0, 8.0
HINT = 0.75  # Nyblom's statistic, which a constant level passes on one record in a hundred
STRETCHES = 12
MOST_SHIFTS = 4
MOST_FREEDOM = 50  # a level that the record shows more often than this has an equation, and is no trend
RELAXATIONS = 20  # that the record must span
WELL_APART, APART = 20, 5  # more for each coefficient of its level: by preference, and at the least
SETTLING = 5  # relaxation times between shifts


@dataclass(frozen=True)
class Form:
    line: bool = False
    order: int = 0  # 1 for a random walk, 2 for the integral of one, which is smooth
    shifts: tuple[float, ...] = ()  # the times at which each new level holds

    @property
    def degree(self) -> int:
        """Of its polynomial. Waves are level at both ends, so a curve needs a parabola to have a slope at each."""
        return 2 if self.order == 2 else int(self.line)


@dataclass(frozen=True)
class Level:
    """In a timeline's steps."""

    form: Form
    weighed: Weighed
    block: int
    trend: Floats  # for each block
    trend_errors: Floats

    @property
    def middles(self) -> Floats:
        return (np.arange(len(self.trend)) + 0.5) * self.block - 0.5

    @property
    def sizes(self) -> Floats:
        """Of the shifts."""
        return self.weighed.coefficients[: len(self.form.shifts)]


@dataclass(frozen=True)
class Search:
    line: Timeline
    values: Floats  # free of cycles and spikes
    memory: float  # the time in which the state forgets
    drivers: Sequence[Floats]

    @property
    def block(self) -> int:
        return -(-self.line.length // BLOCKS)

    @cached_property
    def means(self) -> tuple[Floats, Mask]:
        return self.line.means(self.values, self.block)

    @property
    def unit(self) -> float:
        """Of the levels that are found."""
        return float(self.means[0].std()) or 1.0

    @cached_property
    def regression(self) -> Autoregression:
        (means, is_seen), drivers = self.means, [self.line.means(each, self.block)[0] for each in self.drivers]
        rows = np.array([(row - row.mean()) / (row.std() or 1) for row in (means, *drivers)])
        return Autoregression(
            rows[0], is_seen, int(np.clip(1.5 * self.memory / self.block, 2, len(means) // 16)), rows[1:]
        )

    @cached_property
    def places(self) -> Floats:
        return (np.arange(len(self.regression.values)) + 0.5) / len(self.regression.values)

    @cached_property
    def cosines(self) -> Floats:
        count = int(np.clip(self.line.length / self.memory / 4, 8, min(MOST_WAVES, len(self.places) // 6)))
        return np.cos(np.pi * np.outer(np.arange(1, count + 1), self.places))

    def shape(self, form: Form) -> Shape:
        steps = [np.clip(np.arange(1, len(self.places) + 1) - at / self.block, 0, 1) for at in form.shifts]
        powers = [(self.places - 0.5) ** power for power in range(1, 1 + form.degree)]
        fixed = np.reshape([*steps, *powers], (-1, len(self.places)))
        if not form.order:
            return Shape(fixed, fixed[:0])
        return Shape(fixed, self.cosines / np.arange(1, len(self.cosines) + 1)[:, None] ** form.order)

    def weigh(self, form: Form, near: Weighed | None = None) -> Weighed:
        """It starts from least squares, since a regression that has taken the level for memory no longer sees it."""
        shape, values = self.shape(form), self.regression.values
        if near:
            return self.regression.weigh(shape, near.level)
        columns = np.vstack([shape.fixed, shape.waves[: len(shape.waves) // 3]])
        columns = columns - columns.mean(axis=1, keepdims=True)
        # Under slow hopping the values follow the wells that happened to be visited, and their extremes the level.
        guides = [values, self.midrange] if form == Form(line=True) else [values]
        starts = (np.linalg.lstsq(columns @ columns.T, columns @ each)[0] @ columns for each in guides)
        return min((self.regression.weigh(shape, start) for start in starts), key=lambda each: each.deviance)

    @cached_property
    def midrange(self) -> Floats:
        stretches = np.array_split(self.regression.values, STRETCHES)
        return np.repeat([(each.min() + each.max()) / 2 for each in stretches], [len(each) for each in stretches])

    def price(self, form: Form) -> float:
        line = (LINE_WITH_WANDER if form.order else LINE) * form.degree
        return float(line + WANDER * (form.order > 0) + len(form.shifts) * (SHIFT + 2 * np.log(len(self.places))))

    def cost(self, form: Form, found: Weighed, each: float) -> float:
        """Infinite unless the state forgets `each` times for every coefficient of the level."""
        is_slow = found.freedom < min(MOST_FREEDOM, 0.75 * len(self.cosines) if form.order else np.inf)
        is_slow &= self.line.length / self.memory > RELAXATIONS + each * found.freedom or not found.freedom
        return found.deviance + self.price(form) if is_slow else np.inf

    def level(self, form: Form, found: Weighed) -> Level:
        shape, own = self.shape(form), slice(len(form.shifts), None)
        columns = np.vstack([shape.fixed, shape.waves])[own]
        errors = np.sqrt(np.abs(np.sum(columns * (found.covariance[own, own] @ columns), axis=0)))
        return Level(form, found, self.block, found.coefficients[own] @ columns, errors)

    def next_shifts(self, form: Form, found: Weighed) -> list[float]:
        """Where the values split best, and where they move most."""
        rest, count = self.regression.values - found.level, len(self.places)
        margin = max(int(np.ceil(SETTLING * self.memory / self.block)), count // 50, 4)
        is_free = np.arange(count) >= margin
        for taken in (*(np.array(form.shifts) // self.block).astype(int), count):
            is_free[max(taken - margin, 0) : taken + margin] = False
        if not is_free.any():
            return []
        sums, width = np.cumsum(np.append(0, rest - rest.mean())), max(margin // 2, 1)
        splits = -sums[:-1] / (count * self.places * (1 - self.places))
        edges = np.arange(count)
        moves = (sums[np.minimum(edges + width, count)] - 2 * sums[:-1] + sums[np.maximum(edges - width, 0)]) / width
        scores = [np.abs(splits * sums[:-1]), np.abs(moves)]
        best = [
            (int(np.where(is_free, score, 0).argmax()), size)
            for score, size in zip(scores, (splits, moves), strict=True)
        ]
        return list({self._placed(edge, size[edge], margin) for edge, size in best})

    def _placed(self, edge: int, size: float, margin: int) -> float:
        """To the sample, by the likelihood of a plain relaxation."""
        first, last = np.searchsorted(self.line.times, np.array([edge - margin, edge + margin]) * self.block)
        if last - first < 4:
            return float(edge * self.block)
        values, kept = self.values[first:last] / self.unit, np.exp(-1 / self.memory)
        halves = values[: len(values) // 2].mean(), values[len(values) // 2 :].mean()
        size = max(size, halves[1] - halves[0], key=abs)
        early, late = (values - (sum(halves) + side * size) / 2 for side in (-1, 1))
        before, after = (np.cumsum((each[1:] - kept * each[:-1]) ** 2) for each in (early, late))
        costs = np.append(0, before[:-1]) + (late[1:] - kept * early[:-1]) ** 2 - after
        return float(self.line.times[first + 1 + costs.argmin()])


def find_levels(
    search: Search, imposed: Form, *, trends: bool, shifts: bool, is_expected: bool, has_wells: bool
) -> Iterator[Level]:
    """The cheapest form that holds `imposed`, then one that may be nearer the state's own scale.

    The second is only for a level that `is_expected`. For any other, a quick test comes first.
    """
    if search.regression.rows.sum() < FEWEST_BLOCKS:
        return
    weighed = {imposed: search.weigh(imposed)}
    pushes = weighed[imposed].pushes - weighed[imposed].pushes.mean()
    is_hinted = is_expected or np.mean(np.cumsum(pushes) ** 2) > HINT * (pushes @ pushes)
    if has_wells and trends and not is_hinted:  # a trend blurs the wells, and so blunts that test
        is_hinted = search.weigh(replace(imposed, line=True)).deviance + LINE / 2 < weighed[imposed].deviance

    def cost(form: Form, each: float = WELL_APART) -> float:
        found = weighed[form]
        return found.deviance + search.price(form) if form == imposed else search.cost(form, found, each)

    def with_trends(plain: Form) -> None:
        weighed[plain] = weighed.get(plain) or search.weigh(plain)
        if trends:
            straight = replace(plain, line=True)
            weighed[straight] = search.weigh(straight)
            near = None if is_expected else weighed[straight]
            for form in {replace(plain, order=1), replace(straight, order=1), replace(straight, order=2)}:
                weighed[form] = search.weigh(form, near)

    best = imposed
    if is_hinted:
        with_trends(imposed)
        best = min(weighed, key=cost)
    for _ in range(MOST_SHIFTS * (shifts and is_hinted)):
        plain = replace(imposed, shifts=best.shifts)
        tried = [
            (form, replace(form, shifts=(*form.shifts, at)))
            for form in {plain, best}
            for at in search.next_shifts(plain, weighed[plain])
        ]
        weighed |= {form: search.weigh(form) for _, form in tried}
        gains = {form.shifts: weighed[was].deviance - weighed[form].deviance for was, form in tried if was == best}
        if gains and max(gains.values()) > SHIFT:
            with_trends(replace(imposed, shifts=max(gains, key=lambda times: gains[times])))
        if (better := min(weighed, key=cost)) == best:
            break
        best = better
    for form in dict.fromkeys([best, min(weighed, key=lambda form: cost(form, APART)) if is_expected else best]):
        if form != Form() and not (has_wells and form.shifts != imposed.shifts and _returns(form, weighed[form])):
            yield search.level(form, weighed[form])


def without_steps(values: Floats) -> Iterator[Floats]:
    """Less the means of two stretches, then of three and so on, while a split takes a quarter of the variance."""
    rest, cuts = values - values.mean(), [0, len(values)]
    for _ in range(MOST_SHIFTS):
        sums, places = np.cumsum(rest)[:-1], np.arange(1, len(rest))
        starts, ends = (np.array(cuts)[np.searchsorted(cuts, places) + side] for side in (-1, 0))
        gains = sums**2 * (ends - starts) / np.maximum((places - starts) * (ends - places), 1)
        k = int(gains.argmax())
        if gains[k] < (rest @ rest) / 4:
            return
        cuts, lengths = sorted([*cuts, k + 1]), np.diff(sorted([*cuts, k + 1]))
        rest = values - np.repeat(np.add.reduceat(values, cuts[:-1]) / lengths, lengths)
        yield rest


def _returns(form: Form, found: Weighed) -> bool:
    """Whether the level comes back to where it has been, as a state does that hops between wells."""
    sizes = found.coefficients[: len(form.shifts)][np.argsort(form.shifts)]
    return any(abs(a - b) < 0.3 * np.abs(sizes).min() for a, b in combinations([0, *np.cumsum(sizes)], 2))
