"""The likelihood of tracks that switch between diffusive states at constant rates.

Each state has its own chance of ending a track, and tracks have their own chances of beginning in each, because fast
molecules both leave and enter the focus more often. Units are those of `Steps`.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import softmax

from coarsefit.core.arrays import Floats, Integers
from coarsefit.core.kernels import LINE, aligned, run_all
from coarsefit.fields.particles.likelihood import THREADED_SAMPLES
from coarsefit.fields.particles.populations import FLOOR, VAGUE_ODDS, MixtureLikelihood
from coarsefit.fields.particles.switching.kernel import CHANCE, FIRST, filter_tracks
from coarsefit.fields.particles.switching.routes import Routes

SLOWEST, FASTEST = 1e-9, 3.0  # rates, for each frame
MOST_GROUPS, GROUP_SAMPLES, WHOLE_TRACKS = 2048, 8, 100
SAME_STEP = 0.02  # irregular steps this close, relatively, share their paths


@dataclass(frozen=True)
class Chain:
    variances: Floats  # g of each state
    rates: Floats  # from each state to each other, row by row
    losses: Floats  # the rate at which each state ends a track
    odds: Floats  # of each state but the first, as a track's first exposure begins
    noises: Floats  # of each coordinate
    blur: Floats  # one number: the share of the longest exposure

    @staticmethod
    def of(vector: Floats, count: int) -> "Chain":
        return Chain(*np.split(vector, [*np.cumsum([count, count * (count - 1), count, count - 1]), len(vector) - 1]))

    @cached_property
    def generator(self) -> Floats:
        matrix = np.zeros((len(self.variances),) * 2)
        matrix[~np.eye(len(matrix), dtype=bool)] = self.rates
        return np.asarray(matrix - np.diag(matrix.sum(axis=1)))

    @property
    def first(self) -> Floats:
        return np.asarray(softmax(np.append(0, self.odds)))

    @property
    def occupancy(self) -> Floats:
        """The stationary law."""
        system = np.vstack([self.generator.T[1:] / self.rates.max(), np.ones(len(self.variances))])
        return np.asarray(np.linalg.solve(system, np.eye(len(system))[-1]))


@dataclass(frozen=True)
class SwitchingLikelihood:
    mixture: MixtureLikelihood  # for the steps, and what is known of the noise
    count: int

    def vector(self, *parts: Floats | float) -> Floats:
        """From a value or an array for each part of a `Chain`."""
        k = self.count
        sizes = [k, k * (k - 1), k, k - 1, len(self.mixture.steps.moves), 1]
        return np.concatenate([np.full(size, part) for size, part in zip(sizes, parts, strict=True)])

    @cached_property
    def limits(self) -> tuple[Floats, Floats]:
        noise, blur = self.mixture.noise, self.mixture.averaging
        low, high = (0.0, np.inf) if noise is None else (noise, noise)
        return (
            self.vector(0, SLOWEST, SLOWEST, -20, low, blur or 0.0),
            self.vector(np.inf, FASTEST, FASTEST, 20, high, 1.0 if blur is None else blur),
        )

    @cached_property
    def precisions(self) -> Floats:
        """Of weak priors about zero, which settle what the data leaves open."""
        return self.vector(0, FASTEST**-2, FASTEST**-2, VAGUE_ODDS**-2, 0, 0.1)

    @cached_property
    def edges(self) -> Integers:
        """Of the groups of samples whose scores give the errors. Where tracks are many, they stay whole."""
        offsets = self.mixture.steps.offsets
        if len(offsets) > WHOLE_TRACKS:
            return offsets[:-1][:: -(-len(offsets) // MOST_GROUPS)]
        return np.arange(0, offsets[-1], max(GROUP_SAMPLES, offsets[-1] // MOST_GROUPS + 1))

    @cached_property
    def _layout(self) -> tuple[Floats, Integers]:
        """The lengths of step that occur, with one frame first, and the kernel's `places` for random groups."""
        steps = self.mixture.steps
        lengths, kinds = np.ones(1), np.zeros(steps.offsets[-1], np.int64)
        if len(steps.durations):
            kinds = np.unique(np.round(np.log(steps.durations) / SAME_STEP), return_inverse=True)[1]
            lengths, kinds = np.append(1, np.bincount(kinds, steps.durations) / np.bincount(kinds)), kinds + 1
        kinds[steps.offsets[:-1]] = -1
        return lengths, np.array([kinds, np.random.default_rng(0).integers(MOST_GROUPS, size=len(kinds))])

    @cached_property
    def _routes(self) -> Routes:
        return Routes.among(self.count)

    def _tables(self, chain: Chain) -> tuple[Floats, Floats]:
        """The kernel's `paths` and `beliefs`. A track's first exposure counts as one more length of step."""
        routes, exposure = self._routes, max(chain.blur[0] * self.mixture.steps.exposure, 1e-12)
        lengths, (sources, taken) = np.append(self._layout[0], exposure), routes.links.T
        chances = routes.chances(chain.generator, lengths)
        moves, escapes = (routes.integrals(each, lengths, exposure) for each in (chain.variances, chain.losses**2))
        usual, opening = chances[[0, -1]] * chain.first[routes.origins]

        def with_pools(values: Floats, weights: Floats) -> Floats:
            means = np.bincount(routes.ends, values * weights) / np.bincount(routes.ends, weights)
            return np.append(values, means)

        # Leaving the focus goes with the size of the move between two localisations, and so with a root mean square.
        squares = with_pools(escapes[0, :, 1], usual)[sources] + escapes[:-1, taken, 0]
        kept = np.exp(-np.sqrt(squares / (lengths[:-1, None] - exposure / 3)))
        paths = np.dstack([chances[:-1, taken] * kept, moves[:-1, taken]])
        onward = np.bincount(sources, paths[0, :, CHANCE], len(routes.ends) + self.count)
        onward[: len(routes.pools)] += onward[routes.pools]
        # A track with one sample is never seen, so the first step is certain.
        first = np.append(opening, np.bincount(routes.ends, opening)) / (opening @ onward[: len(opening)])
        return paths, np.array([first, with_pools(moves[-1, :, 1], opening), np.maximum(1 - onward, 1e-300)])

    def share_of_steps(self, chain: Chain) -> Floats:
        """The time that tracks spend in each state, by the chances of beginning, switching and ending."""
        routes, (paths, beliefs) = self._routes, self._tables(chain)
        size, links = len(routes.ends), np.zeros((beliefs.shape[1], len(routes.ends)))
        links[tuple(routes.links.T)] = paths[0, :, CHANCE]
        onward = (links[:size] + links[routes.pools]).T
        taken = np.linalg.solve(np.eye(size) - onward, onward @ beliefs[FIRST, :size])
        away = taken * (routes.left - routes.entered)
        times = np.bincount(routes.origins, taken - away) + np.bincount(routes.others, away)
        return np.asarray(times / times.sum())

    def doubt(self, chain: Chain) -> Floats:
        """How far the vector may be off because no particle's depth is followed.

        A blur shares a sixth of its length between two steps. The first move in a faster state so has two chances to
        end the track, which count as independent here and are not.
        """
        gains = np.maximum(chain.losses - chain.losses[:, None], 0)[~np.eye(self.count, dtype=bool)]
        return self.vector(0, chain.rates * gains * chain.blur * self.mixture.steps.exposure / 6, 0, 0, 0, 0)

    def heights(self, vectors: Floats, *, in_order: bool = False) -> Floats:
        """The log-likelihood of each group of samples, for each vector.

        The groups are drawn at random, unless `in_order` asks for those of `edges`. Whole tracks of one length would
        hide the information in where tracks end.
        """
        self.mixture.control.check()
        steps, routes, places = self.mixture.steps, self._routes, self._layout[1]
        if in_order:
            places = np.array([places[0], np.searchsorted(self.edges, np.arange(places.shape[1]), side="right") - 1])
        out = np.zeros((len(vectors), len(self.edges) if in_order else MOST_GROUPS))

        def fill(first: int) -> None:
            chains = [Chain.of(vector, self.count) for vector in vectors[first : first + LINE]]
            tables = [(*self._tables(chain), chain.noises + FLOOR) for chain in chains]
            paths, beliefs, noises = (np.stack((each * LINE)[:LINE], axis=-1) for each in zip(*tables, strict=True))
            work, own = aligned(2, beliefs.shape[1], 1 + 2 * len(steps.moves), LINE), out[first : first + LINE]
            filter_tracks(
                steps.moves, steps.errors, places, routes.links, routes.pools, paths, beliefs, noises, work, own
            )

        if steps.moves.shape[1] * len(routes.ends) < THREADED_SAMPLES:
            list(map(fill, range(0, len(vectors), LINE)))
        else:
            run_all(fill, range(0, len(vectors), LINE))
        return out
