"""The drift's Jacobian: everywhere if it is linear, or else at the main well."""

import numpy as np

from coarsefit.analyses.equilibria import zeros
from coarsefit.analyses.landscape import landscape
from coarsefit.core.arrays import Floats, spread_indices
from coarsefit.estimators.batches import principal_moves
from coarsefit.estimators.fit import Fit

DIFFERENCE = 1e-4  # in standard errors
STARTS = 24


class LinearDrift:
    """Of the states that some drift depends on. Time and inputs are averaged over the record."""

    def __init__(self, fit: Fit) -> None:
        self.fit, model = fit, fit.model
        self.held = sorted(model.held)
        slopes = [model.slopes[row * model.states + column] for row in self.held for column in self.held]
        self.is_linear = not any(each.states for each in slopes)
        self.program = model.program([*(model.drift[k] for k in self.held), *slopes])

    def jacobian(self) -> tuple[Floats, Floats] | None:
        """With its change for each independent standard error of the parameters: (moves, states, states)."""
        fit = self.fit
        place = fit.domain.centre[self.held] if self.is_linear else self._main_well()
        if place is None:
            return None
        thetas = fit.theta + DIFFERENCE * np.vstack([0 * fit.theta, principal_moves(fit.covariance)])
        places = np.tile(place, (len(thetas), 1))
        drifts, slopes = self._at(places, thetas.T)
        if not self.is_linear and np.isfinite(slopes).all():  # the well moves with the parameters
            slopes = self._at(places - np.linalg.solve(slopes[0], drifts.T).T, thetas.T)[1]
        return (slopes[0], (slopes[1:] - slopes[0]) / DIFFERENCE) if np.isfinite(slopes).all() else None

    def _at(self, places: Floats, theta: Floats) -> tuple[Floats, Floats]:
        """(places, states) and (places, states, states). `theta` is one vector, or a column for each place."""
        domain, (count, size) = self.fit.domain, places.shape
        if self.fit.model.covariates:
            values, points = np.empty((count, size + size**2)), domain.points.copy()
            for k, place in enumerate(places):
                points[self.held] = place[:, None]
                values[k] = self.program(points, theta[:, k] if theta.ndim > 1 else theta).mean(axis=1)
        else:
            points = np.zeros((domain.states, count))
            points[self.held] = places.T
            values = self.program(points, theta).T
        return values[:, :size], values[:, size:].reshape(count, size, size)

    def _main_well(self) -> Floats | None:
        """Of the stable zeros within the data's range, the one that most of the data is nearest to."""
        domain, wells = self.fit.domain, self._wells()
        if len(wells) < 2:
            return wells[0] if len(wells) else None
        apart = domain.points[self.held] - wells[:, :, None]
        for row, k in enumerate(self.held):
            if period := domain.periods[k]:
                apart[:, row] = (apart[:, row] + period / 2) % period - period / 2
        nearest = ((apart / domain.spread[self.held, None]) ** 2).sum(axis=1).argmin(axis=0)
        return np.asarray(wells[np.bincount(nearest).argmax()])

    def _wells(self) -> Floats:
        """(wells, states)"""
        fit, seen, spread = self.fit, self.fit.domain.points[self.held], self.fit.domain.spread[self.held]
        if fit.model.states == 1 and (found := landscape(fit)):  # its curve has been drawn already
            return np.array([[well.position] for well in found.wells])
        starts = seen[:, spread_indices(seen.shape[1], STARTS)].T
        rests = zeros(lambda places: self._at(places, fit.theta), starts, spread)
        rests = rests[((seen.min(axis=1) <= rests) & (rests <= seen.max(axis=1))).all(axis=1)]
        return np.asarray(rests[(np.linalg.eigvals(self._at(rests, fit.theta)[1]).real < 0).all(axis=1)])
