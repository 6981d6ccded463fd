"""The ways through one step: staying in a state, switching to another, or going there and back."""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np
import scipy

from coarsefit.core.arrays import Floats, Integers, or_zero

# When in a step the other state is entered and left, and the weight of that. These are Gauss's rules.
SWITCHES = [((1 + node) / 2, 1.0, weight / 2) for node, weight in np.transpose(np.polynomial.legendre.leggauss(4))]
ROUND_TRIPS = [(1 / 3, 2 / 3, 1.0)]


@dataclass(frozen=True)
class Routes:
    """The stays come first. A step runs from the end of one exposure to the end of the next."""

    origins: Integers
    others: Integers  # the state between `entered` and `left`
    entered: Floats  # as shares of the step
    left: Floats
    weights: Floats

    @staticmethod
    def among(count: int) -> "Routes":
        stays = [(k, k, 1.0, 1.0, 1.0) for k in range(count)]
        visits = [(*pair, *visit) for pair in permutations(range(count), 2) for visit in SWITCHES + ROUND_TRIPS]
        origins, others, entered, left, weights = np.transpose(stays + visits)
        return Routes(origins.astype(np.int64), others.astype(np.int64), entered, left, weights)

    @cached_property
    def ends(self) -> Integers:
        return np.where(self.left < 1, self.origins, self.others)

    @cached_property
    def pools(self) -> Integers:
        """The filter has a belief for each route, and after those one for each state, which pools its routes."""
        return len(self.ends) + self.ends

    @cached_property
    def links(self) -> Integers:
        """(paths, 2): a belief, and a route on from it.

        When a particle switched decides where in its blur it is, and a stay in a slow state then shows that plainly.
        A further switch does not, so it starts from the pool.
        """
        switches = np.flatnonzero(self.origins != self.others)
        sources = np.append(np.arange(len(self.ends)), len(self.ends) + self.origins[switches])
        return np.column_stack([sources, np.append(self.ends, switches)])

    def chances(self, generator: Floats, lengths: Floats) -> Floats:
        """(lengths, routes), given the origin."""
        i, k = self.origins, self.others
        reached = scipy.linalg.expm(generator * lengths[:, None, None])[:, i, self.ends]
        stayed, trips = np.exp(np.outer(lengths, generator[i, i])), generator * generator.T
        np.fill_diagonal(trips, 0)
        returned = np.maximum(reached - stayed, 0) * or_zero(trips[i, k] / trips.sum(axis=1)[i])
        return np.asarray(self.weights * np.where(i == k, stayed, np.where(self.left < 1, returned, reached)))

    def integrals(self, values: Floats, lengths: Floats, exposure: float) -> Floats:
        """(lengths, routes, 3): of the states' values times w², (1 - w)² and w(1 - w).

        A move counts w towards the localisation at the step's end.
        """
        dark = lengths[:, None] - exposure

        def until(share: Floats | float) -> Floats:
            time = share * lengths[:, None]
            q = np.clip((time - dark) / exposure, 0, 1)
            within = exposure * np.stack([q - q**2 + q**3 / 3, q**3 / 3, q**2 / 2 - q**3 / 3], axis=-1)
            within[..., 0] += np.minimum(time, dark)
            return np.asarray(within)

        visit = until(self.left) - until(self.entered)
        return np.asarray(values[self.origins, None] * (until(1.0) - visit) + values[self.others, None] * visit)
