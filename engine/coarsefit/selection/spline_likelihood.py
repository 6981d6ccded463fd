"""Splines by penalised likelihood, for records on which a parametric fit preferred it to the moments."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from coarsefit.core.arrays import Floats
from coarsefit.estimators.fit import Fit
from coarsefit.estimators.likelihood.estimator import NAME, Likelihood
from coarsefit.estimators.likelihood.evidence import gather_evidence
from coarsefit.estimators.likelihood.surface import TOLERANCE, Surface
from coarsefit.estimators.solver import Local, descend
from coarsefit.selection.penalty import smoothing_penalty
from coarsefit.selection.splines import Splines

MOST_SECONDS = 0.15  # nominal, for one pass
ROUNDS = 2  # of choosing the smoothing and then climbing
MOST_PASSES = 15


def fit_by_likelihood(splines: Splines, theta: Floats, pilot: Fit) -> Fit | None:
    model, count = splines.model, len(theta)
    problem = Likelihood(pilot, model, pilot.block, MOST_SECONDS)
    if not problem.affords(theta):
        return None
    noise = replace(problem.noise_model(theta), sloped=pilot.noise.slopes is not None)
    surface = Surface(
        problem.filter_near(theta), noise, np.append(theta, noise.entries(problem.net_noise(theta))), pilot.control
    )
    directions, origin = surface.directions, surface.origin
    if directions.shape[1] < len(origin):
        return None  # part of the range holds no data
    roots = [root @ np.eye(len(origin))[own] for root, own in zip(splines.penalties, model.owned, strict=True)]
    point, penalty = np.zeros(len(origin)), np.zeros((0, len(origin)))

    @lru_cache(maxsize=1)
    def plain(at: bytes) -> Local | None:
        """Each round's climb begins where its smoothing was chosen."""
        return surface.local(origin + directions @ np.frombuffer(at))

    def penalised(at: Floats) -> Local | None:
        vector = origin + directions @ at
        local, roughness = plain(at.tobytes()), penalty @ vector
        return local and replace(
            local,
            cost=local.cost + float(roughness @ roughness),
            design=np.vstack([local.design, penalty @ directions]),
            residual=np.append(local.residual, -roughness),
        )

    for _ in range(ROUNDS):
        vector = origin + directions @ point
        local = plain(point.tobytes())
        if local is None:
            return None
        design = local.design @ np.linalg.inv(directions)
        penalty = smoothing_penalty(design, local.residual + design @ vector, roots)
        point, converged = descend(penalised, point, TOLERANCE, MOST_PASSES)
    vector = origin + directions @ point
    evidence = gather_evidence(surface, vector, problem.batch_edges, penalty)
    bias = evidence.nominal[:count] @ penalty.T
    if not (converged and np.isfinite(evidence.influence).all()):
        return None
    return pilot.refined(
        model,
        NAME,
        theta=vector[:count],
        influence=evidence.influence[:, :count],
        allowance=bias @ bias.T,
        lags=dict.fromkeys(range(len(model.terms)), problem.blocks.mean_step),
    )
