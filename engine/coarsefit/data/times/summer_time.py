"""Local times with no zone, whose clock goes forward by an hour in spring and back in autumn."""

from itertools import product

import numpy as np
import polars as pl

from coarsefit.core.arrays import Floats, Integers, Mask, spread_indices
from coarsefit.core.units import DAY
from coarsefit.data.samples import Samples

HOUR = 3600
ZONED_SECONDS = 1e10  # from 1970, beyond which no zone has a rule
_NEIGHBOURS = 20  # steps on either side, which show what is usual there
_BY_CHANCE = 0.01  # the largest risk that ordinary holes fall just where some zone's clocks change
_MOST_ODD_STEPS = 1000  # more are no changes of clocks, which come twice a year
# One for each rule of summer time. Only its dates and hours matter here, and not the offset from UTC.
_ZONES = """Europe/Berlin Europe/London Europe/Helsinki America/New_York Australia/Sydney Pacific/Auckland
    America/Mexico_City America/Santiago America/Sao_Paulo America/Asuncion America/Havana America/St_Johns
    Atlantic/Azores Europe/Moscow Asia/Jerusalem Asia/Beirut Asia/Tehran Africa/Cairo Africa/Casablanca""".split()  # noqa: SIM905

Found = tuple[str, Floats]  # a zone, and how far each time is ahead of its winter time


def summer_time(seconds: Floats) -> Found | None:
    """The zone whose changes of clocks the times show, in the order of the file."""
    known = np.flatnonzero(np.abs(seconds) < ZONED_SECONDS)
    if len(known) < 3:
        return None
    steps = np.diff(seconds[known])
    if np.count_nonzero(steps < 0) > np.count_nonzero(steps > 0):
        known, steps = known[::-1], -steps[::-1]
    heads = _moments(steps)
    wall, steps = seconds[known[heads]], steps[heads[1:] - 1]
    if len(wall) < 3 or not (found := _by_repeated_hour(wall, steps) or _by_odd_steps(wall, steps)):
        return None
    ahead = np.zeros(len(seconds))
    ahead[known] = found[1].repeat(np.diff(heads, append=len(known)))
    return found[0], ahead


def may_change(ticks: Floats, tick_seconds: float) -> bool:
    """A quick look, which clears most rising times: no step is about an hour off the usual one."""
    shortest, longest = Samples(np.empty((0, len(ticks))), ticks, None, None).step_range
    if not shortest > 0 or (longest - shortest) * tick_seconds < HOUR / 2:
        return not shortest > 0
    steps, hour = np.diff(ticks), HOUR / tick_seconds
    off = np.abs(steps - np.median(steps[spread_indices(len(steps), 1000)]), out=steps)
    return not ((off < hour / 2) | (off > 1.5 * hour)).all()


def _by_repeated_hour(wall: Floats, steps: Floats) -> Found | None:
    falls = np.flatnonzero((steps <= 0) & (steps >= -HOUR))
    falls = falls[(wall[falls] + HOUR) % DAY < 5 * HOUR]  # clocks change between 23:00 and 04:00
    fitting: dict[str, list[int]] = {}
    for zone in _ZONES if len(falls) else ():
        twice = falls[np.isnan(ahead_in(wall[falls], zone, "null"))]
        _, firsts, counts = np.unique(np.cumsum(np.diff(twice, prepend=0) > 1), return_index=True, return_counts=True)
        fitting[zone] = [fall for fall in twice[firsts[counts == 1]][:10_000] if _skips_an_hour(steps, fall)]
    for zone in sorted(filter(fitting.get, fitting), key=lambda zone: -len(fitting[zone])):
        summer, winter = ahead_in(wall, zone), ahead_in(wall, zone, "latest")
        if not np.isnan(summer).any():
            return zone, np.where(_second_pass(wall, summer != winter, np.array(fitting[zone])), winter, summer)
    return None


def _by_odd_steps(wall: Floats, steps: Floats) -> Found | None:
    """Where no hour repeats, as in spring, a change of clocks shows as a step that is an hour off the usual one."""
    usual = float(np.median(steps[spread_indices(len(steps), 1000)]))
    off = np.abs(steps - usual)
    is_usual = off < HOUR / 2
    slack = off.max(where=is_usual, initial=0) + 1
    odd = np.flatnonzero((steps > 0) & (np.abs(off - HOUR) <= slack))
    odd = odd[np.unique(wall[odd] // HOUR, return_index=True)[1]]  # tracks change their clocks together
    if usual <= 0 or 2 * np.count_nonzero(is_usual) < len(steps) or not 0 < len(odd) <= _MOST_ODD_STEPS:
        return None
    is_coarse = usual > HOUR + slack

    def explained(rule: tuple[str, str]) -> int:
        before, after = ahead_in(wall[np.append(odd, odd + 1)], *rule).reshape(2, -1)
        return int(np.count_nonzero(np.abs(steps[odd] - (after - before) - usual) <= slack))

    # A lone sample in the hour that repeats may be of its first pass or its second.
    rule = max(product(_ZONES, ("earliest", "latest")[: 1 + is_coarse]), key=explained)
    count, places = explained(rule), len(steps) * min(usual / HOUR, 1)
    if not count or len(_ZONES) * min((len(odd) - count) / places, 1) ** count > _BY_CHANCE:
        return None
    ahead = ahead_in(wall, *rule)
    # Autumn's repeated hour may have been thrown away, but longer steps show every change.
    is_belied = np.isnan(ahead).any() or (is_coarse and np.diff(ahead)[is_usual].any())
    return None if is_belied else (rule[0], ahead)


def _moments(steps: Floats) -> Integers:
    """The first row of each time. A time with twice the rows of its neighbours may be two, an hour apart."""
    heads = np.flatnonzero(np.append(True, steps != 0))
    counts = np.diff(heads, append=len(steps) + 1)
    is_double = (counts[1:-1] == 2 * counts[:-2]) & (counts[2:] == counts[:-2]) & (steps[heads[1:-1] - 1] == HOUR)
    return np.sort(np.append(heads, (heads + counts // 2)[1:-1][is_double]))


def ahead_in(wall: Floats, zone: str, ambiguous: str = "earliest") -> Floats:
    """How far each local time is ahead of winter's; NaN in the hour that the zone skips."""
    moments = pl.Series((wall * 1000).astype(np.int64)).cast(pl.Datetime("ms"))
    zoned = moments.dt.replace_time_zone(zone, ambiguous=pl.Series([ambiguous]), non_existent="null")
    ahead: Floats = zoned.dt.dst_offset().dt.total_seconds().cast(pl.Float64).to_numpy()
    return ahead


def _skips_an_hour(steps: Floats, fall: int) -> bool:
    """Whether the step would be like its neighbours with an hour added, as that of two swapped rows would not."""
    near = np.append(steps[:fall][-_NEIGHBOURS:], steps[fall + 1 :][:_NEIGHBOURS])
    if not len(near) or (steps[fall] == 0 and np.median(near) < HOUR / 2):  # a tie, among many times in an hour
        return False
    return bool(steps[fall] + HOUR <= 1.5 * near[near < 2 * HOUR].max(initial=0) + 1)


def _second_pass(wall: Floats, repeated: Mask, falls: Integers) -> Mask:
    """The rows of each repeated hour that come after its fall."""
    rows = np.arange(len(wall))
    begins = np.maximum.accumulate(np.where(repeated & (np.abs(np.diff(wall, prepend=0)) <= HOUR), 0, rows))
    return np.asarray(np.maximum.accumulate(np.where(np.isin(rows, falls + 1), rows, -1)) > begins)
