"""What the spectrum says beside the tensor: the Lagrangian time scale and the noise in the fixes."""

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, binned
from coarsefit.fields.ocean.spectrum import Spectrum
from coarsefit.fields.ocean.tensor import Band, batched, batches_of

KNEES = 2 ** np.arange(-2, 7, 0.1)  # the band's edge times the memory
CELLS = 1024
NOISE_BINS = 32
NEAR = 0.2  # of an oscillation's frequency: how far its power spreads
NOISE_SHARE = 0.5  # of the power at the highest frequencies, for noise to be told from motion
NOISE_SCORE = 4.0


def _eddy_shape(angles: Floats, memory: Floats) -> Floats:
    """The spectrum of steps under an exponentially correlated velocity, relative to its level at zero."""
    kept, lost = np.exp(-1 / memory), -np.expm1(-1 / memory)
    bend = 2 * np.sin(angles / 2) ** 2
    return np.asarray(1 - memory * lost * (1 + kept) * bend / (lost**2 + 2 * kept * bend))


def time_scale(band: Band, slow: Band, noise: float) -> tuple[float, Floats] | None:
    """The diffusivity over the velocity variance, with its batches' influences on its logarithm.

    The variance is measured in `slow`, below the tides. The rest of it is supplied by the exponential memory
    whose spectrum falls as much within that band.
    """
    spectrum, level = band.spectrum, (band.tensor[0] + band.tensor[2]) / 2
    power, top = (spectrum.power - noise**2 * spectrum.noise_gains)[: slow.count], slow.relative > 0.5
    edge = slow.edge * spectrum.step
    memories = KNEES / edge
    shapes = _eddy_shape((np.arange(CELLS) + 0.5) / CELLS * edge, memories[:, None])
    falls = np.log(shapes.mean(axis=1) / shapes[:, CELLS // 2 :].mean(axis=1))
    fall = np.log(power.mean() / power[top].mean())
    if not (level > 0 and power.mean() > 0 and fall > falls[0]):
        return None
    logs = np.log(memories * shapes.mean(axis=1))
    scale = level / power.mean() * np.exp(np.interp(fall, falls, logs)) * spectrum.step
    if scale < spectrum.step:  # most of the velocity variance then lies between the fixes
        return None
    gain = np.interp(fall, falls, np.gradient(logs, falls), right=0)

    scatter = power - scipy.ndimage.uniform_filter1d(power, max(slow.count // NOISE_BINS, 9))
    influence = spectrum.shared * scatter * ((gain - 1) / power.sum() - gain * top / power[top].sum())
    influence[: band.count] += band.influence[:, [0, 2]].mean(axis=1) / level
    return float(scale), batched(influence[:, None], batches_of(spectrum.tracks[: slow.count]))


def position_noise(spectrum: Spectrum, oscillations: Floats) -> tuple[float | None, float]:
    """The deviation, where it shows, and the most that it can be.

    In the steps, noise grows with the frequency while motion stays level or fades.
    """
    angles = spectrum.frequencies * spectrum.step
    bins = int(np.clip(len(angles) // 50, 1, NOISE_BINS))
    index = (angles * (bins / np.pi)).astype(np.int64)
    shapes = _eddy_shape(angles, np.array(100.0))
    counts, centres, powers, gains, smooth = binned(index, angles, spectrum.power, spectrum.noise_gains, shapes)
    limit = float(np.sqrt(np.min(powers / gains * np.exp(3 / np.sqrt(counts)))))

    turns = oscillations[:, None] * spectrum.step
    clear = (np.abs(centres - np.abs(np.angle(np.exp(1j * turns)))) > NEAR * turns).all(axis=0) & (centres > np.pi / 3)
    if np.count_nonzero(clear) < 6 or not (powers > 0).all():
        return None, limit
    weights = np.sqrt(counts[clear]) / powers[clear]
    design = (np.array([gains, smooth, np.ones_like(gains)])[:, clear] * weights).T
    sizes = np.linalg.norm(design, axis=0)
    found, misfit = scipy.optimize.nnls(design / sizes, np.sqrt(counts[clear]))
    without = scipy.optimize.nnls((design / sizes)[:, 1:], np.sqrt(counts[clear]))[1]
    variance = found[0] / sizes[0]
    score = np.sqrt(max(without**2 - misfit**2, 0) / max(1, misfit**2 / (len(design) - 3)))
    shows = score > NOISE_SCORE and variance * gains[-1] > NOISE_SHARE * powers[-1]
    return min(float(np.sqrt(variance)), limit) if shows else None, limit
