"""Cycles, and their least-squares fit to all samples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.models.fitted_parts import Cycle
from coarsefit.selection.parts.timeline import Timeline

MOST_ROUNDS, SETTLED = 8, 0.02  # in radians, or relative, over the record
LONGEST_MOVE, MOST_GROWTH = 2.0, 1.9  # an amplitude stays positive
CELLS = 1 << 18  # of the design that are made at once
TRENDS = 4  # powers of time that are fitted beside the waves


@dataclass(frozen=True)
class Wave:
    """A cycle, in a timeline's steps from its middle."""

    frequency: float  # in radians
    harmonics: tuple[int, ...] = (1,)
    is_known: bool = False  # its frequency
    backgrounds: tuple[float, ...] = (0.0,)  # the spectrum about each harmonic
    amplitudes: tuple[complex, ...] = ()  # the level is the real part of amplitude * exp(i frequency harmonic t)
    growth: float | None = 0.0  # of the amplitudes over the record, relative to the middle; None if they are steady

    def errors(self, line: Timeline) -> Floats:
        """Of the amplitudes."""
        return np.asarray(np.sqrt(2 * np.array(self.backgrounds) / len(line.values)))

    def terms(self, line: Timeline, times: Floats) -> tuple[np.ndarray, Floats]:
        """Each harmonic's turning at these times of the line, and the factor by which all have grown."""
        middle = times - line.length / 2
        turns = np.exp(1j * self.frequency * middle) ** np.array(self.harmonics)[:, None]
        return turns, 1 + (self.growth or 0.0) * middle / line.length

    def cycle(self, line: Timeline) -> Cycle:
        turns, (first,) = self.terms(line, np.zeros(1))
        terms = dict(zip(self.harmonics, first * turns[:, 0] * self.amplitudes, strict=True))
        every = [terms.get(k, 0j) for k in range(1, max(self.harmonics) + 1)]
        return Cycle(
            period=2 * np.pi / self.frequency * line.step,
            cosines=[a.real for a in every],
            sines=[-a.imag for a in every],
            growth=(self.growth or 0.0) / (first * line.length * line.step),
            error=np.linalg.norm(self.errors(line)) * (1 if self.growth is None else 2),  # as at the end of a line
        )


def fitted(line: Timeline, waves: list[Wave]) -> tuple[list[Wave], Floats]:
    """With the values that they leave. Gauss and Newton's method moves the frequencies and growths."""
    waves, moved = _solved(line, waves, is_moving=False)[0], np.inf
    for _ in range(MOST_ROUNDS * any(not wave.is_known or wave.growth is not None for wave in waves)):
        waves, moved = _solved(line, waves, is_moving=True)
        if moved < SETTLED:
            break
    waves, rest = _solved(line, waves, is_moving=False)[0] if moved < np.inf else waves, line.values.copy()
    for own in _stretches(line, waves, 0):
        for wave in waves:
            turns, factors = wave.terms(line, line.times[own])
            rest[own] -= factors * (wave.amplitudes @ turns).real
    return waves, rest


def _solved(line: Timeline, waves: list[Wave], *, is_moving: bool) -> tuple[list[Wave], float]:
    """And the longest move. It fits steps less their share of the last value, lest slow power leak in."""
    values = line.values - line.values.mean()
    kept, products = np.clip(values[1:] @ values[:-1] / (values @ values), 0, 1), np.zeros((1, 1))
    for own in _stretches(line, waves, 1):
        places = line.times[own] / line.length - 0.5
        rows = [row for wave in waves for row in _columns(line, wave, line.times[own], places * is_moving)]
        design = np.vstack([*rows, np.vander(places, TRENDS).T, values[own]])
        design = design[:, 1:] - kept * design[:, :-1]
        products = products + design[:-1] @ design.T
    sizes = np.sqrt(np.where(np.diag(products) > 0, np.diag(products), 1))
    firsts = np.cumsum([0, *(2 * len(wave.harmonics) + 2 for wave in waves)])
    for wave, first in zip(waves, firsts, strict=False):  # at half the sampling rate, a sine is only rounding
        pairs = sizes[first:][: 2 * len(wave.harmonics)].reshape(2, -1)
        pairs[:] = pairs.max(axis=0)
    solution = np.linalg.lstsq(products[:, :-1] / np.outer(sizes, sizes), products[:, -1] / sizes, 1e-5)[0] / sizes
    found, longest = [], 0.0
    for wave, own_solution in zip(waves, np.split(solution, firsts[1:]), strict=False):
        (cosines, sines), (turn, growth) = own_solution[:-2].reshape(2, -1), own_solution[-2:] * is_moving
        wave = replace(wave, amplitudes=tuple(cosines + 1j * sines))
        if not wave.is_known:
            wave = replace(wave, frequency=wave.frequency + np.clip(turn, -LONGEST_MOVE, LONGEST_MOVE) / line.length)
            longest = max(longest, abs(turn))
        if wave.growth is not None:
            grown = float(np.clip(wave.growth + growth, -MOST_GROWTH, MOST_GROWTH))
            longest, wave = max(longest, abs(grown - wave.growth)), replace(wave, growth=grown)
        found.append(wave)
    return found, longest


def _columns(line: Timeline, wave: Wave, times: Floats, places: Floats) -> list[Floats]:
    """For its cosines and sines, and then for a move of its frequency and of its growth."""
    turns, factors = wave.terms(line, times)
    amplitudes = np.array(wave.amplitudes) if places.any() else np.zeros(len(turns))
    turning = (1j * amplitudes * wave.harmonics @ turns).real * factors * (not wave.is_known)
    growing = (amplitudes @ turns).real * (wave.growth is not None)
    return [turns.real * factors, -turns.imag * factors, turning * places, growing * places]


def _stretches(line: Timeline, waves: list[Wave], overlap: int) -> Iterator[slice]:
    length = CELLS // (TRENDS + sum(2 * len(wave.harmonics) + 2 for wave in waves))
    return (slice(first, first + length + overlap) for first in range(0, len(line.values), length))
