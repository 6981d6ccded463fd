"""Lines in a spectrum, each judged against the frequencies about it.

That local background stands for whatever the equation, the noise and any trend put there, so no model is needed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import scipy

from coarsefit.core.arrays import Floats
from coarsefit.selection.parts.timeline import Timeline

POINTS, COARSER = 1 << 13, 1 << 9  # in one periodogram; the factor between the blocks of one and the next
WIDE = 32  # frequencies on each side, for the background
NEARER = (8, 1.7), (3, 4.0)  # likewise, and the factor by which they must top it to show a resonance
LEAST_SHARE = 1e-3  # of the variance of the values or of the steps: a fainter line changes nothing
FALSE_ALARM = 5e-4
FEWEST_TURNS = 3
INDEPENDENT = 0.6  # the share of tapered frequencies that count as such in a mean
SIDEBANDS, DISTORTING = 4, 0.05  # frequencies on each side of a line, and the share of the variance that matters there


@dataclass(frozen=True)
class Periodogram:
    """Of evenly spaced means."""

    tapered: Floats
    block: int

    @cached_property
    def transform(self) -> np.ndarray:
        return scipy.fft.rfft(self.tapered)

    @cached_property
    def powers(self) -> Floats:
        return np.asarray(np.abs(self.transform) ** 2 + 1e-300)

    def background(self, reach: int) -> tuple[Floats, Floats]:
        """The level about each frequency, from the mean logarithm, and the degrees of freedom that it has."""
        logs, places = np.log(self.powers), np.arange(len(self.powers))
        half, sums = np.minimum(np.maximum(places - 1, 1), reach), np.append(0, np.cumsum(logs))
        low, high = np.maximum(places - half, 0), np.minimum(places + half + 1, len(logs))
        count = high - low - 1
        return np.exp((sums[high] - sums[low] - logs) / count + np.euler_gamma), INDEPENDENT * count

    def surprise(self, ratios: Floats, freedom: Floats, places: Floats) -> Floats:
        """Minus the logarithm of the chance of so high a line anywhere, each octave being searched alike."""
        return np.asarray(freedom * np.log1p(ratios / freedom) - np.log(2 * places * np.log(len(self.powers))))

    def line(self, place: float) -> tuple[float, "Periodogram"]:
        """At this many turns in the stretch: its power, and what is left once it is taken out."""
        count = len(self.tapered)
        angles, taper = 2 * np.pi * place / count * np.arange(count), _taper(count)[0]
        waves = _tapered(np.array([np.cos(angles), np.sin(angles)]))
        fitted = np.linalg.lstsq(waves @ waves.T, waves @ self.tapered, 1e-6)[0] @ waves
        power = fitted @ fitted * (taper @ taper) ** 2 / (taper**2 @ taper**2) / 2
        return float(power), Periodogram(self.tapered - fitted, self.block)

    def level(self, place: float, reach: int) -> tuple[float, float]:
        levels, freedoms = self.background(reach)
        near = min(round(place), len(levels) - 1)
        return float(levels[near]), float(freedoms[near])

    def is_line(self, place: float) -> bool:
        power, rest = self.line(place)
        wide, freedom = rest.level(place, WIDE)
        chances = [self.surprise(np.array(power / wide), np.array(freedom), np.array(place))]
        # On a resonance the nearer frequencies stand higher than the rest, and it must top those too.
        for reach, raised in NEARER:
            level, freedom = rest.level(place, reach)
            chances += [freedom * np.log1p(power / level / freedom) - np.log(2 * reach)] * (level > raised * wide)
        is_strong = self.shares(np.array([power]), np.array([place]))[0] > LEAST_SHARE
        return bool(np.min(chances) > -np.log(FALSE_ALARM) and is_strong and place >= FEWEST_TURNS)

    def is_raised(self, place: float) -> bool:
        """Whether the frequencies next to a line that was taken out hold more than chance leaves, and much of all."""
        near = slice(max(round(place) - SIDEBANDS, 1), round(place) + SIDEBANDS + 1)
        (levels, freedoms), powers = self.background(WIDE), self.powers[near]
        chance = scipy.special.fdtrc(
            2 * INDEPENDENT * len(powers), 2 * freedoms[near].min(), (powers / levels[near]).mean()
        )
        return bool(chance < FALSE_ALARM and (powers - levels[near]).sum() > DISTORTING * self.powers.sum())

    def shares(self, powers: Floats, places: Floats) -> Floats:
        """Of the variance of the values or of the steps, whichever is the greater."""
        every = len(self.powers)
        sines = np.sin(np.pi * np.append(np.arange(every), places) / len(self.tapered)) ** 2
        return np.asarray(powers * np.maximum(1 / self.powers.sum(), sines[every:] / (self.powers @ sines[:every])))

    def zoomed(self, near: int, offsets: Floats) -> np.ndarray:
        """The transform between its frequencies, from the nearest ones by Dirichlet's kernel."""
        places = np.arange(max(near - 8, 0), min(near + 9, len(self.transform)))
        apart = places - near - offsets[:, None]
        return np.asarray((np.sinc(apart) * np.exp(1j * np.pi * apart)) @ self.transform[places])

    def strongest(self, highest: float) -> float | None:
        """The frequency of the most surprising line up to `highest`, if it is one."""
        (levels, freedom), count = self.background(WIDE), len(self.tapered)
        places = np.arange(FEWEST_TURNS, min(len(self.powers), int(highest * self.block * count / (2 * np.pi)) + 2))
        if not len(places):
            return None
        # A line between two frequencies shows under half of its power in each, and raises its own background.
        powers = np.maximum(self.powers[places], 0.8 * (self.powers[places] + self.powers[places - 1]))
        turns = places.astype(np.float64)
        # The rounding of an exact cycle makes many lines that are more surprising than itself, and too faint to count.
        powers *= self.shares(powers, turns) > LEAST_SHARE / 2
        surprises = self.surprise(powers / levels[places], freedom[places], turns)
        for near in places[np.argsort(-surprises)[:3]][np.sort(-surprises)[:3] < -2.5].tolist():
            place = near - 0.25
            for width in (1, 0.1):
                offsets = place - near + np.linspace(-width, width, 21)
                place = near + float(offsets[np.abs(self.zoomed(near, offsets)).argmax()])
            if self.is_line(place):
                return min(2 * np.pi * place / count, np.pi) / self.block
        return None


def _tapered(means: Floats) -> Floats:
    taper, trends = _taper(means.shape[-1])
    return np.asarray((means - means @ trends @ trends.T) * taper)


@lru_cache(maxsize=8)
def _taper(count: int) -> tuple[Floats, Floats]:
    """Tukey's, of unit mean square; and orthonormal columns for a parabola."""
    places = (np.arange(count) + 0.5) / count
    taper = np.sin(np.pi / 2 * np.minimum(np.minimum(places, 1 - places) / 0.1, 1)) ** 2
    return taper / np.sqrt(taper @ taper), np.linalg.qr(np.vander(places - 0.5, 3))[0]


def periodograms(line: Timeline, values: Floats) -> Iterator[tuple[Periodogram, float]]:
    """From the middle of the record at full resolution, on to the whole in blocks; each with its highest frequency."""
    block, highest = 1, np.pi
    while True:
        count = scipy.fft.prev_fast_len(min(line.length // block, POINTS), real=True)
        if is_whole := line.length // block <= 4 * POINTS:
            count = scipy.fft.prev_fast_len(line.length // block, real=True)
        means, _ = line.means(values, block, (line.length - count * block) // 2, count)
        yield Periodogram(_tapered(means), block), highest
        if is_whole:
            return
        block = min(block * COARSER, -(-line.length // POINTS))
        highest = np.pi / block / 2
