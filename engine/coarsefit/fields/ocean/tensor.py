"""The diffusivity tensor: the velocity spectrum, carried down to frequency zero."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, Integers, binned
from coarsefit.estimators.batches import FEWEST_BATCHES
from coarsefit.fields.ocean.spectrum import Spectrum

KNEES = np.append(0, 2 ** np.arange(-2, 7, 0.125))  # a band's edge times the time scale
WIDEST_KNEE = 3.0  # further out the spectrum says little about its level at zero, and much about faster motions
AMPLE = 1000  # frequencies
MOST_REACH = 0.5  # the lowest frequency, times the time scale
DEGREE = 2
UNLIKE = 9.2  # a score that two directions with one memory pass once in a hundred times
FEWEST_WAVES = 24
BINS = 64
# A squared score. It rises with what heeding the narrower band would cost, and with that band's skewness.
CONTRADICTION = np.array([11.0, 11.0, 11.0, 7.0])
PER_LOG_COUNT = 4.0
WITH_TRACE = np.array([[1.0, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 1]])
FEWEST_TRACKS = 10  # for errors from the scatter between them
FLOORS = np.array([0, 0.01, 0.03, 0.1, 0.2, 0.4, 2.5, 5, 10, 30, 1e3])  # a spectrum's far level over that at zero
EXPONENTS = np.linspace(-2.5, 2.5, 201)


@dataclass(frozen=True)
class Band:
    """The spectrum's lowest `count` frequencies.

    They are divided by the Lorentzian that fits them best, as that of an exponential memory would, and a
    quadratic through what is left takes up any other shape. So each component is a weighted sum.
    """

    spectrum: Spectrum
    count: int

    @property
    def edge(self) -> float:
        return float(self.spectrum.frequencies[self.count - 1])

    @property
    def independent(self) -> float:
        """The number of frequencies that they are worth."""
        return self.count / self.spectrum.shared**2

    @cached_property
    def relative(self) -> Floats:
        return self.spectrum.frequencies[: self.count] / self.edge

    @cached_property
    def bins(self) -> Floats:
        """Rows of counts, mean relative frequencies and mean powers."""
        index = (np.sqrt(self.relative) * BINS).astype(np.int64)
        return binned(index, self.relative, self.spectrum.power[: self.count])

    def deviances(self, shapes: Floats) -> Floats:
        """Whittle's, for each row of shapes over the bins, at its best level."""
        counts, _, powers = self.bins
        return np.asarray(2 * (self.count * np.log((powers / shapes) @ counts / self.count) + np.log(shapes) @ counts))

    @cached_property
    def lorentzian(self) -> tuple[float, int]:
        """The knee, and -1 for a spectrum that falls or 1 for one that rises."""
        rises = 1 + (KNEES[:, None] * self.bins[1]) ** 2
        side, best = divmod(int(np.argmin(self.deviances(np.vstack([1 / rises, rises])))), len(KNEES))
        return float(KNEES[best]), 2 * side - 1

    @property
    def is_near_its_knee(self) -> bool:
        """More data narrows the band, so that what a quadratic misses stays small beside the error."""
        return bool(self.lorentzian[0] <= WIDEST_KNEE * min(1, AMPLE / self.independent) ** (1 / 6))

    @cached_property
    def _regression(self) -> tuple[Floats, Floats, Floats]:
        """The weights of the flattened spectrum, the tensor, and the residuals."""
        if (directions := self._directions) is None:
            return self._carried_to_zero(self.spectrum.products[:, : self.count], *self.lorentzian)
        # One shape cannot serve both, so each direction has its own, and their cross term that of the flatter.
        turned = replace(self.spectrum, amplitudes=directions @ self.spectrum.amplitudes[:, : self.count])
        first, second = (along.lorentzian for along in self._along(directions))
        shapes = first, min(first, second), second
        fits = [self._carried_to_zero(row[None], *shape) for row, shape in zip(turned.products, shapes, strict=True)]
        (a, b), (c, d) = np.linalg.inv(directions)
        back = np.array([[a * a, 2 * a * b, b * b], [a * c, a * d + b * c, b * d], [c * c, 2 * c * d, d * d]])
        weights = max((fit[0] for fit in fits), key=lambda each: float(each @ each))
        return weights, back @ np.hstack([fit[1] for fit in fits]), back @ np.vstack([fit[2] for fit in fits])

    def _along(self, directions: Floats) -> list["Band"]:
        rows = directions @ self.spectrum.amplitudes[:, : self.count]
        return [Band(replace(self.spectrum, amplitudes=np.array([row, row])), self.count) for row in rows]

    @cached_property
    def _directions(self) -> Floats | None:
        """Rows along which the spectrum falls most and least, where they differ by more than chance.

        Shear, for one, gives a long memory along the flow and none across it.
        """
        halves = np.array_split(self.spectrum.amplitudes[:, : self.count], 2, axis=1)
        lower, upper = (half @ half.T / half.shape[1] for half in halves)
        if not np.linalg.det(upper) > 1e-9 * upper[0, 0] * upper[1, 1]:
            return None
        falls, directions = scipy.linalg.eigh(lower, upper)
        # Where the two directions fall alike, this is chi-squared with two degrees of freedom.
        score = self.independent / 16 * np.log(falls[1] / falls[0]) ** 2
        return np.asarray(directions.T) if falls[0] > 0 and score > UNLIKE else None

    def _carried_to_zero(self, products: Floats, knee: float, side: int) -> tuple[Floats, Floats, Floats]:
        # A knee below the lowest frequency would leave the level at zero to a wild extrapolation.
        knee = min(knee, MOST_REACH / self.relative[0], 2 * WIDEST_KNEE)
        # What rises is noise, and that goes as a squared sine. Each component may have its own share of it.
        half = self.edge * self.spectrum.step / 2
        squares = (np.sin(half * self.relative) / np.sin(half) if side > 0 else self.relative) ** 2
        rise = 1 + knee**2 * squares
        design = np.vander(squares * (1 + knee**2) / rise, DEGREE + 1, increasing=True)
        inverse = np.linalg.pinv(design.T @ design) @ design.T
        level = products / rise**side
        coefficients = level @ inverse.T
        leverages = np.minimum(np.einsum("ik,ki->i", design, inverse), 0.9)
        return inverse[0], coefficients[:, 0], (level - coefficients @ design.T) / np.sqrt(1 - leverages)

    @property
    def weights(self) -> Floats:
        return self._regression[0]

    @property
    def tensor(self) -> Floats:
        """K_xx, K_xy and K_yy."""
        return self._regression[1]

    @property
    def influence(self) -> Floats:
        """(frequencies, 3)"""
        return (self.spectrum.shared * self.weights * self._regression[2]).T

    @cached_property
    def scatter(self) -> Floats:
        """Of one frequency's K_xx, K_xy, K_yy and trace."""
        return np.asarray((self._regression[2].T @ WITH_TRACE).std(axis=0) * self.spectrum.shared)

    def contradicts(self, wider: "Band") -> bool:
        """Errors are taken as they would be if the wider band were right: a band's own are small when it is low."""
        apart = np.linalg.norm(wider.weights - np.pad(self.weights, (0, wider.count - self.count)))
        squares = ((self.tensor - wider.tensor) @ WITH_TRACE / (apart * wider.scatter)) ** 2
        return bool((squares > CONTRADICTION + PER_LOG_COUNT * np.log(wider.count / self.count)).any())

    def power_law(self) -> tuple[float, float]:
        """The exponent of the best power law, and the deviance by which it beats every spectrum that levels off."""
        laws = self.deviances(self.bins[1] ** EXPONENTS[:, None])
        # The knee must lie well above the lowest frequency, or the level part would not have been seen.
        squares = (KNEES[KNEES * self.bins[1, 0] < 1, None, None] * self.bins[1]) ** 2
        level = self.deviances(((1 + FLOORS[:, None] * squares) / (1 + squares)).reshape(-1, self.bins.shape[1]))
        return float(EXPONENTS[laws.argmin()]), float(level.min() - laws.min()) / self.spectrum.shared**2


def bands_below(spectrum: Spectrum, highest: float) -> list[Band]:
    """From the widest down, each with about 0.7 of the frequencies of the one before."""
    count = max(spectrum.below(highest), min(FEWEST_WAVES, len(spectrum.frequencies)))
    bands = [Band(spectrum, count)]
    while (count := spectrum.below(bands[-1].edge / np.sqrt(2))) >= FEWEST_WAVES:
        # Tracks of nearly one length have frequencies in clusters, and a quadratic needs several of those.
        frequencies = spectrum.frequencies[:count]
        if np.count_nonzero(np.diff(frequencies)) <= DEGREE + 1 or frequencies[-1] < (DEGREE + 2) * frequencies[0]:
            break
        bands.append(Band(spectrum, count))
    return bands


def settled(bands: list[Band]) -> int:
    """The widest band that stays near its knee and that no narrower one contradicts, or else the last."""
    first = next((k for k, band in enumerate(bands) if band.is_near_its_knee), len(bands) - 1)
    chosen = next(k for k in range(first, len(bands)) if not any(b.contradicts(bands[k]) for b in bands[k + 1 :]))
    # A band that only just escapes contradiction still holds some of the bias that the one before it showed.
    return min(chosen + (chosen > first), len(bands) - 1)


def batches_of(tracks: Integers) -> Integers:
    """Whole tracks where there are enough of them, so that errors allow for their differing."""
    distinct, numbers = np.unique(tracks, return_inverse=True)
    return (numbers if len(distinct) >= FEWEST_TRACKS else np.arange(len(tracks))) % FEWEST_BATCHES


def batched(influence: Floats, batches: Integers) -> Floats:
    sums = np.array([np.bincount(batches, column, FEWEST_BATCHES) for column in influence.T]).T
    used = int(np.count_nonzero(np.bincount(batches)))
    return np.asarray(sums * np.sqrt(used / max(used - 1, 1)))
