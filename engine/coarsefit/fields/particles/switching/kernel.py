"""The filter for a track whose diffusivity switches, seen through blur and localisation error.

It keeps *beliefs*: each a chance, and a normal law of how far the particle is from its last localisation. A *path*
leads from one belief to another in a step, as `Routes.links` lists them. Paths that meet are merged by their moments.
"""

import math
from typing import Any

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import inner, kernel
from coarsefit.core.vectors import at_least, exponential, put, root, take, zeros

# Columns of a path: its chance; the variance of the move that the next localisation sees, of the move that it does
# not, and their covariance.
CHANCE, SEEN, UNSEEN, SHARED = range(4)
# Rows of what is given for each belief: its chance at a track's start, the unseen variance there, and its chance of
# ending the track.
FIRST, FIRST_UNSEEN, LAST = range(3)


@kernel
def filter_tracks(
    moves: Floats,
    errors: Floats,
    places: Integers,
    links: Integers,
    pools: Integers,
    paths: Floats,
    beliefs: Floats,
    noises: Floats,
    work: Floats,
    out: Floats,
) -> None:
    """`places` has each sample's kind of step, or -1 at a track's start, and the entry of `out` that it adds to.

    `paths`, `beliefs` and `noises` end in a vector, with a lane for each row of `out`. `work` is
    (2, beliefs, 1 + 2·coordinates, lanes): a chance, and then a mean and a variance for each coordinate.
    """
    count, coordinates, samples = beliefs.shape[1], moves.shape[0], moves.shape[1]
    now, new = work[0], work[1]
    for n in range(samples):
        kind = places[0, n]
        if kind < 0:
            for j in range(count):
                put(now, (j, 0, 0), take(beliefs, (FIRST, j, 0)))
                for c in range(coordinates):
                    put(now, (j, 1 + 2 * c, 0), zeros())
                    put(now, (j, 2 + 2 * c, 0), take(beliefs, (FIRST_UNSEEN, j, 0)) + _noise(noises, errors, c, n))
            continue
        for j in range(count):
            for entry in range(1 + 2 * coordinates):
                put(new, (j, entry, 0), zeros())
        for path in range(len(links)):
            i, j, seen = links[path, 0], links[path, 1], take(paths, (kind, path, SEEN, 0))
            squares, product = zeros(), zeros() + 1.0
            for c in range(coordinates):
                precision = 1.0 / (take(now, (i, 2 + 2 * c, 0)) + seen + _noise(noises, errors, c, n))
                miss = moves[c, n] - take(now, (i, 1 + 2 * c, 0))
                squares, product = squares + miss * miss * precision, product * precision
            # The floor keeps a wild step from ruling out every path.
            density = root(product) * (1.0 / exponential(squares * 0.5) + 1e-100)
            weight = take(now, (i, 0, 0)) * take(paths, (kind, path, CHANCE, 0)) * density
            _add(new, j, 0, weight)
            for c in range(coordinates):
                noise = _noise(noises, errors, c, n)
                shared = take(paths, (kind, path, SHARED, 0)) - noise
                gain = shared / (take(now, (i, 2 + 2 * c, 0)) + seen + noise)
                mean = gain * (moves[c, n] - take(now, (i, 1 + 2 * c, 0)))
                _add(new, j, 1 + 2 * c, weight * mean)
                variance = take(paths, (kind, path, UNSEEN, 0)) + noise - gain * shared
                _add(new, j, 2 + 2 * c, weight * (variance + mean * mean))
        total = ending = zeros()
        for j in range(len(pools)):
            total, ending = total + take(new, (j, 0, 0)), ending + take(new, (j, 0, 0)) * take(beliefs, (LAST, j, 0))
            for entry in range(1 + 2 * coordinates):
                _add(new, pools[j], entry, take(new, (j, entry, 0)))
        scale = 1.0 / total
        for j in range(count):
            inverse = 1.0 / at_least(take(new, (j, 0, 0)), 1e-300)
            put(now, (j, 0, 0), take(new, (j, 0, 0)) * scale)
            for c in range(coordinates):
                mean = take(new, (j, 1 + 2 * c, 0)) * inverse
                put(now, (j, 1 + 2 * c, 0), mean)
                put(now, (j, 2 + 2 * c, 0), at_least(take(new, (j, 2 + 2 * c, 0)) * inverse - mean * mean, 0.0))
        put(new, (0, 0, 0), ending if n + 1 == samples or places[0, n + 1] < 0 else total)
        for lane in range(len(out)):
            out[lane, places[1, n]] += math.log(new[0, 0, lane])


@inner
def _noise(noises: Floats, errors: Floats, coordinate: int, sample: int) -> Any:
    return take(noises, (coordinate, 0)) + (errors[coordinate, sample] if errors.size else 0.0)


@inner
def _add(beliefs: Floats, belief: int, entry: int, vector: Any) -> None:
    put(beliefs, (belief, entry, 0), take(beliefs, (belief, entry, 0)) + vector)
