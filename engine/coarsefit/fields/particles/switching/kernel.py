"""The filter for a track whose diffusivity switches, seen through blur and localisation error.

It keeps *beliefs*: each a chance, and a normal law of how far the particle is from its last localisation. A *path*
leads from one belief to another in a step, as `Routes.links` lists them. Paths that meet are merged by their moments.
"""

import math

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import kernel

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

    `work` is (2, beliefs, 1 + 2·coordinates): a chance, and then a mean and a variance for each coordinate.
    """
    count, coordinates, samples = beliefs.shape[1], moves.shape[0], moves.shape[1]
    now, new = work[0], work[1]
    for n in range(samples):
        kind = places[0, n]
        if kind < 0:
            for j in range(count):
                now[j, 0] = beliefs[FIRST, j]
                for c in range(coordinates):
                    now[j, 1 + 2 * c] = 0.0
                    now[j, 2 + 2 * c] = beliefs[FIRST_UNSEEN, j] + noises[c] + (errors[c, n] if errors.size else 0.0)
            continue
        new[:] = 0.0
        for path in range(len(links)):
            i, j = links[path, 0], links[path, 1]
            squares, product = 0.0, 1.0
            for c in range(coordinates):
                noise = noises[c] + (errors[c, n] if errors.size else 0.0)
                precision = 1 / (now[i, 2 + 2 * c] + paths[kind, path, SEEN] + noise)
                squares += (moves[c, n] - now[i, 1 + 2 * c]) ** 2 * precision
                product *= precision
            # The floor keeps a wild step from ruling out every path.
            weight = now[i, 0] * paths[kind, path, CHANCE] * math.sqrt(product) * (math.exp(-squares / 2) + 1e-100)
            new[j, 0] += weight
            for c in range(coordinates):
                noise = noises[c] + (errors[c, n] if errors.size else 0.0)
                shared = paths[kind, path, SHARED] - noise
                gain = shared / (now[i, 2 + 2 * c] + paths[kind, path, SEEN] + noise)
                mean = gain * (moves[c, n] - now[i, 1 + 2 * c])
                new[j, 1 + 2 * c] += weight * mean
                new[j, 2 + 2 * c] += weight * (paths[kind, path, UNSEEN] + noise - gain * shared + mean * mean)
        total = ending = 0.0
        for j in range(len(pools)):
            total += new[j, 0]
            ending += new[j, 0] * beliefs[LAST, j]
            for entry in range(1 + 2 * coordinates):
                new[pools[j], entry] += new[j, entry]
        for j in range(count):
            now[j, 0], inverse = new[j, 0] / total, 1 / max(new[j, 0], 1e-300)
            for c in range(coordinates):
                mean = new[j, 1 + 2 * c] * inverse
                now[j, 1 + 2 * c], now[j, 2 + 2 * c] = mean, max(new[j, 2 + 2 * c] * inverse - mean * mean, 0.0)
        out[places[1, n]] += math.log(ending if n + 1 == samples or places[0, n + 1] < 0 else total)
