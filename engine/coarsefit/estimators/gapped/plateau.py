"""Where a ladder levels off, and the best weighted sum of the rungs around that place."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from coarsefit.core.arrays import Floats, Integers
from coarsefit.estimators.batches import covariance, normal_score, p_value
from coarsefit.estimators.gapped.hypotheses import hypotheses
from coarsefit.estimators.gapped.ladder import Estimate, Ladder, lags_of
from coarsefit.models.model import Part

# A rung is contradicted by a later one when their difference's squared normal score passes a threshold. That
# rises with what heeding the later rung would cost, since one false alarm far up would waste the whole fit.
THRESHOLD = 7.0
PER_LOG_VARIANCE = 2.5
PER_LOG_LAG = 3.0
MATERIAL = 0.1  # of a rung's variance: a smaller squared difference does no harm

CLEAR = 16.0  # the squared score of a move from one rung to the next that is beyond doubt
BEFORE, AFTER, WIDEST = 5, 3, 5  # rungs in the window: before the plateau, and from and before its most precise rung
DOUBT = 2.0  # the log odds by which tidy hypotheses count for less in the interval than in the estimate
# Guards the weights against the noise in a covariance from batches. A drift's rungs share nearly all their error, so
# unguarded weights swing far below zero for little gain, and magnify any bias too small to have been seen.
RIDGES = {"drift": 1.5, "variance": 0.15}


@dataclass(frozen=True)
class Plateau:
    first: int
    chosen: int  # the rung with most weight
    estimate: Estimate
    is_cut_short: bool = False


def at_rung(ladder: Ladder, rung: int, first: int) -> Plateau:
    weights = np.eye(ladder.height)[rung]
    return Plateau(first, rung, ladder.combined(weights, np.zeros((ladder.size, ladder.size))))


def first_uncontradicted(ladder: Ladder, rungs: Integers, origin: Floats | None, lowest: int) -> int:
    """`origin` is what the coefficients are measured from, for a variance; None for a drift."""
    height = ladder.height
    values, influences, lags = ladder.values[:height], ladder.influences[:height], lags_of(rungs[:height])
    variances = np.maximum(np.trace(ladder.covariances[:height], axis1=1, axis2=2), 1e-200)
    batches = int(np.count_nonzero(ladder.counts[height - 1]))
    sizes = None if origin is None else np.maximum(np.linalg.norm(values + origin, axis=1), 1e-200)

    def contradicts(later: Integers, rungs: Integers) -> NDArray[np.bool_]:
        differences = values[later] - values[rungs]
        # A later rung's errors are taken as they would be if this rung were right: its own are too
        # small just when it has strayed low.
        if sizes is None:
            theirs = ladder.moved(later, differences)
        else:
            theirs = influences[later] * np.clip(sizes[rungs] / sizes[later], 1, 2)[:, None, None]
        scores = normal_score(p_value(differences, covariance(theirs - influences[rungs]), batches))
        cost = PER_LOG_VARIANCE * np.log(np.maximum(variances[later] / variances[rungs], 1))
        thresholds = THRESHOLD + cost + PER_LOG_LAG * np.log(lags[later] / lags[rungs])
        return np.asarray((scores**2 > thresholds) & ((differences**2).sum(axis=1) > MATERIAL * variances[rungs]))

    # Most rungs that fall at all fall to a near neighbour, and one test of all those pairs spares the rest.
    tried = np.arange(min(lowest, height - 1), height - 1)
    for rung in tried[~contradicts(np.minimum(tried + 2, height - 1), tried)].tolist():
        if not contradicts(np.arange(rung + 1, height), np.array([rung])).any():
            return int(rung)
    return height - 1


def most_precise(ladder: Ladder, first: int) -> int:
    return first + int(np.trace(ladder.covariances[first : ladder.height], axis1=1, axis2=2).argmin())


def last_turn(values: Floats, influences: Floats, first: int) -> int:
    """The last rung before `first` at which the ladder clearly turns back, as for a memory that oscillates; or 0."""
    if first < 2:
        return 0
    moves = np.diff(values[: first + 1], axis=0)
    clear = np.flatnonzero(
        (moves**2).sum(axis=1) > CLEAR * (np.diff(influences[: first + 1], axis=0) ** 2).sum(axis=(1, 2))
    )
    turns = clear[1:][np.vecdot(moves[clear[1:]], moves[clear[:-1]]) < 0]
    return int(turns.max(initial=0))


def find_plateau(ladder: Ladder, rungs: Integers, first: int, part: Part) -> Plateau:
    """Generalised least squares over a window of rungs, averaged over how their bias may be fading.

    The rungs just before the plateau show the decay, and so how much of it the plateau still holds.
    """
    best = most_precise(ladder, first)
    turn = last_turn(ladder.values, ladder.influences, first)
    window = slice(max(first - BEFORE, best - WIDEST, min(first, turn)), min(ladder.height, best + AFTER))
    count, size = window.stop - window.start, ladder.size
    spreads, axes = np.linalg.eigh(ladder.covariances[best])
    if count == 1 or not spreads[0] > 1e-12 * spreads[-1]:
        return at_rung(ladder, best, first)
    root = axes * np.sqrt(spreads)
    whitener = axes / np.sqrt(spreads)
    values = (ladder.values[window] - ladder.values[best]) @ whitener
    influences = (ladder.influences[window] @ whitener).reshape(count, -1)
    noise = influences @ influences.T / size
    steps = (np.diff(influences, axis=0) ** 2).sum(axis=1) / size
    noise += np.diag(RIDGES[part] * np.append(steps[0], steps) + 1e-9)

    # Each rung's bias is about as large as its distance from the plateau, or else too small to be seen.
    level = values[min(count - 1, best + 1 - window.start)]
    seen = np.maximum(np.mean((values - level) ** 2, axis=1), np.diag(noise))
    biases, priors, is_tidy = hypotheses(rungs[window], seen, float(lags_of(rungs)[max(first, window.start)]))
    totals = noise + biases
    inverses = np.linalg.inv(totals)
    precisions = inverses.sum(axis=(1, 2))
    each = inverses.sum(axis=1) / precisions[:, None]
    levels = each @ values
    residuals = values - levels[:, None]
    deviances = (residuals * (inverses @ residuals)).sum(axis=(1, 2))
    deviances += size * (np.linalg.slogdet(totals)[1] + np.log(precisions))
    posterior, wary = (softmax(np.log(priors) - deviances / 2 - DOUBT * is_tidy * doubts) for doubts in (0, 1))

    weights = np.zeros(ladder.height)
    weights[window] = posterior @ each
    scatter = levels - posterior @ levels
    within = max(float(wary @ (1 / precisions) - weights[window] @ noise @ weights[window]), 0)
    allowance = root @ (within * np.eye(size) + (scatter.T * wary) @ scatter) @ root.T
    return Plateau(first, max(first, int(np.argmax(weights))), ladder.combined(weights, allowance))
