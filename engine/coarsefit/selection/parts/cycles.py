"""The search for periodic levels, one line of the spectrum after another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.core.verdict import Finding
from coarsefit.selection.parts.found import Reporter, counted
from coarsefit.selection.parts.periodogram import WIDE, Periodogram, periodograms
from coarsefit.selection.parts.records import Part
from coarsefit.selection.parts.timeline import Timeline
from coarsefit.selection.parts.waves import Wave, fitted

HARMONIC = 5.0  # times the background, which chance passes under once in a hundred at a known frequency
MOST_LINES, HIGHEST_HARMONIC = 10, 48
WEAK_HARMONICS, STRONG_HARMONICS = 3, 11  # beyond the highest so far: that are tried, and that a line is taken for
GROWING = 3.3  # standard errors

Spectra = list[tuple[Periodogram, float]]


class Cycles(NamedTuple):
    waves: list[Wave]
    rest: Floats  # the values that they leave
    unsteady: Wave | None = None  # one that has left power beside itself


def find_cycles(line: Timeline, periods: Sequence[float], *, seeks: bool) -> Cycles:
    """`periods` are known ones, in the series' unit of time."""
    waves = [Wave(2 * np.pi * line.step / period, is_known=True) for period in periods]
    waves, rest = fitted(line, waves) if waves else ([], line.values)
    resolution = 2 * np.pi / line.length
    for _ in range(MOST_LINES * seeks):
        lines = ((each.strongest(highest), each) for each, highest in periodograms(line, rest))
        frequency, seen_in = next(((f, each) for f, each in lines if f), (None, None))
        if not (frequency and seen_in):
            break
        frequency = _sharpened(line, rest, frequency, 2 * np.pi / len(seen_in.tapered) / seen_in.block)
        if any(_is_beside(wave, frequency, resolution) for wave in waves):
            break
        waves, rest = fitted(line, _with_line(waves, frequency, resolution))
    if not waves:
        return Cycles([], rest)
    spectra = list(periodograms(line, rest))
    unsteady = (wave for wave in waves if Periodogram.is_raised(*_placed(spectra, wave.frequency)))
    return Cycles(*fitted(line, _completed(line, waves, spectra)), next(unsteady, None))


def _placed(spectra: Spectra, frequency: float) -> tuple[Periodogram, float]:
    """The one of the longest stretch that has this frequency, and its turns in that stretch."""
    each = next(each for each, highest in reversed(spectra) if frequency <= highest or each.block == 1)
    return each, min(frequency, np.pi) * each.block * len(each.tapered) / (2 * np.pi)


def _completed(line: Timeline, waves: list[Wave], spectra: Spectra) -> list[Wave]:
    """With their weak harmonics and their backgrounds, and steady unless they clearly grow."""
    found = []

    def about(frequency: float) -> tuple[float, float]:
        each, place = _placed(spectra, frequency)
        power, rest = each.line(place)
        background, _ = rest.level(place, WIDE)
        return power / background, background * each.block

    for wave in waves:
        backgrounds = {h: about(h * wave.frequency)[1] for h in wave.harmonics}
        errors = replace(wave, backgrounds=tuple(backgrounds.values())).errors(line)
        grows = abs(wave.growth or 0) > GROWING * _slope_error(np.abs(wave.amplitudes) / errors)
        for h in range(2, min(HIGHEST_HARMONIC + 1, int(np.ceil(np.pi / wave.frequency)))):
            if h not in backgrounds and h <= max(backgrounds) + WEAK_HARMONICS:
                ratio, background = about(h * wave.frequency)
                backgrounds |= {h: background} if ratio > HARMONIC else {}
        harmonics, levels = zip(*sorted(backgrounds.items()), strict=True)
        found.append(replace(wave, harmonics=harmonics, backgrounds=levels, growth=wave.growth if grows else None))
    return found


def _slope_error(scores: Floats) -> float:
    """Of a steady change over the record in a phase or a relative size, which harmonics show by so many errors."""
    return float(np.sqrt(12 / (scores @ scores)))


def _sharpened(line: Timeline, values: Floats, frequency: float, resolution: float) -> float:
    """From the whole record, where only a stretch has been searched."""
    if resolution * line.length < 3 * np.pi:
        return frequency
    steps = np.diff(values, prepend=values[0]) * np.exp(-1j * frequency * line.times)
    block = max(1, int(0.25 / resolution))
    means = line.means(steps.real, block)[0] + 1j * line.means(steps.imag, block)[0]
    offsets, powers = 2 * np.pi * np.fft.fftfreq(8 * len(means), block), np.abs(np.fft.fft(means, 8 * len(means)))
    return float(frequency + offsets[np.where(np.abs(offsets) < resolution, powers, 0).argmax()])


def _is_beside(wave: Wave, frequency: float, resolution: float) -> bool:
    """Too near for the record to tell them apart, by Rayleigh's criterion."""
    return any(abs(frequency - harmonic * wave.frequency) < resolution for harmonic in wave.harmonics)


def _with_line(waves: list[Wave], frequency: float, resolution: float) -> list[Wave]:
    """As a harmonic, a fundamental or a cycle of its own."""
    for k, wave in enumerate(waves):
        up, down = round(frequency / wave.frequency), round(wave.frequency / frequency)
        others = waves[:k] + waves[k + 1 :]
        if (
            1 < up <= min(max(wave.harmonics) + STRONG_HARMONICS, HIGHEST_HARMONIC)
            and abs(frequency - up * wave.frequency) < resolution / 2
        ):
            return [*others, replace(wave, harmonics=(*wave.harmonics, up))]
        is_low = 1 < down <= 1 + WEAK_HARMONICS and down * max(wave.harmonics) <= HIGHEST_HARMONIC
        if is_low and abs(frequency - wave.frequency / down) < resolution / 2:
            harmonics = (1, *(down * h for h in wave.harmonics))
            return [*others, replace(wave, frequency=wave.frequency / down, harmonics=harmonics)]
    return [*waves, Wave(frequency)]


def cycle_part(reporter: Reporter, line: Timeline, wave: Wave) -> Part:
    sizes, errors = np.abs(wave.amplitudes), wave.errors(line)
    period = 2 * np.pi / wave.frequency * line.step
    frequency_error = _slope_error(sizes * wave.harmonics / errors) / line.length
    parameters = {
        "period": reporter.estimate(
            period, period * frequency_error / wave.frequency * (not wave.is_known), reporter.series.time_unit, 0
        )
    }
    for harmonic, size, error in zip(wave.harmonics, sizes, errors, strict=True):
        parameters["amplitude" + f"_{harmonic}" * (harmonic > 1)] = reporter.estimate(size, error, reporter.unit, 0)
    more = f", and {counted(len(sizes) - 1, 'higher harmonic')}" * (len(sizes) > 1)
    if wave.growth is not None:
        parameters["growth"] = reporter.estimate(wave.growth, _slope_error(sizes / errors), None)
        first, last = (sizes[0] * (1 + side * wave.growth / 2) for side in (-1, 1))
        more += f". The amplitude goes from {first:.3g} to {last:.3g} over the record"
    description = (
        f"{reporter.name} has a cycle with a period of {reporter.span(period)} and an amplitude of "
        f"{reporter.size(sizes[0])}{more}."
    )
    return reporter.part("cycle", description, parameters)


def steadiness(reporter: Reporter, line: Timeline, unsteady: Wave | None) -> Finding:
    period = reporter.span(2 * np.pi / unsteady.frequency * line.step) if unsteady else ""
    return Finding(
        name="steady cycles",
        statistic=float(unsteady is None),
        measures="1 if the fitted cycles leave no power beside their lines in the spectrum, else 0.",
        failed=unsteady is not None,
        code="unsteady_cycle",
        seen=f"{reporter.name}'s cycle of {period} changes its phase or its size, which distorts the fit.",
        remedy="Fit a shorter `window`, or `inertial` if the system itself oscillates.",
    )
