"""Numbers with as many digits as their errors justify."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

Json = Mapping[str, Any]

PLAIN = range(-3, 6)  # the powers of ten that are written out
MOST_DIGITS = 15


def rounder(value: float, error: float) -> Callable[[float], str]:
    """Writes numbers to the second digit of `error`, all with the exponent that suits `value`."""
    if not error > 0:
        return lambda number: short(number, 4)
    power = _power(max(abs(value), error))
    place = max(_power(float(f"{error:.1e}")) - 1, power - MOST_DIGITS)
    if power in PLAIN:
        return lambda number: f"{round(number, -place) + 0.0:.{max(-place, 0)}f}"

    def scaled(number: float) -> str:
        mantissa = round(number / 10.0**power, power - place)
        return f"{mantissa:.{power - place}f}e{power}" if mantissa else "0"

    return scaled


def _power(number: float) -> int:
    return max(math.floor(math.log10(number)), -300)


def short(number: float, digits: int = 3) -> str:
    rounded = float(f"{number:.{digits}g}") + 0.0
    if rounded == 0 or _power(abs(rounded)) in PLAIN:
        return f"{rounded:.15g}"
    mantissa, _, exponent = f"{rounded:.{digits - 1}e}".partition("e")
    return f"{float(mantissa):.15g}e{int(exponent)}"


def with_unit(text: str, unit: str | None) -> str:
    return f"{text} {unit}{'s' * (unit == 'frame' and text != '1')}" if unit else text


def plus_minus(parameter: Json) -> str:
    write = rounder(parameter["value"], parameter["stderr"])
    value, error = write(parameter["value"]), write(parameter["stderr"])
    if "e" in error and parameter["stderr"] > 0:
        return f"({value.partition('e')[0]} ± {error.replace('e', ')e')}"
    return f"{value} ± {error}"


def bracketed(value: float, interval: Sequence[float] | None, unit: str | None = None) -> str:
    """For a figure that has an interval and no standard error."""
    if interval is None:
        return with_unit(short(value), unit)
    write = rounder(value, (interval[1] - interval[0]) / 4)
    return f"{with_unit(write(value), unit)} ({write(interval[0])} to {write(interval[1])})"


def band_at(band: Json | None, k: int) -> str:
    """One point of a curve, or nothing where it has no value."""
    point = [band[key][k] for key in ("value", "lower", "upper")] if band else []
    return "" if not point or None in point else bracketed(point[0], point[1:])


def curve_rows(grid: Sequence[float], bands: Sequence[Json | None], count: int) -> list[list[str]]:
    """A few evenly spaced points of curves over one grid."""
    write = rounder(max(grid, key=abs), (grid[-1] - grid[0]) / count)
    places = ((2 * point + 1) * len(grid) // (2 * count) for point in range(count))
    return [[write(grid[k]), *(band_at(band, k) for band in bands)] for k in places]


def skewed(estimate: Json) -> str:
    low, high = estimate["interval"]
    ends = f"at least {short(low)}" if high is None else f"{short(low)} to {short(high)}"
    return f"{with_unit(short(estimate['value']), estimate['unit'])} ({ends})"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
