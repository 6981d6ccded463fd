"""The double well whose noise switches at a threshold."""

from dataclasses import replace

import numpy as np

from coarsefit.control import Control
from coarsefit.diagnostics.finding import Finding
from coarsefit.models.model import Model
from coarsefit.models.spec import ModelSpec
from coarsefit.options import Options
from coarsefit.presets.basic import POSITIVE, cubic, round_centre
from coarsefit.presets.preset import Preset
from coarsefit.selection.choosing import threshold_bounds
from coarsefit.selection.ranking import Scored, penalty_of, table, wald
from coarsefit.series import Series
from coarsefit.study import Study, study_of


def _two_noise(series: Series, options: Options, control: Control) -> Study:
    """Also ranks the fit against the same drift with one noise."""
    switching = "where(x < threshold, sigma_below, sigma_above)"
    bounds = {"sigma_below": POSITIVE, "sigma_above": POSITIVE, "threshold": threshold_bounds(series)}
    spec = ModelSpec(drift=cubic(series), volatility=switching, bounds=dict(bounds))
    study = study_of(series, Model.build(spec, 1), options, control)
    signs = np.array([[{"sigma_below": 1, "sigma_above": -1}.get(name, 0) for name in study.model.parameters]])
    difference, penalty = wald(study, signs @ study.fit.theta, signs), penalty_of(study)
    rivals = [
        Scored(ModelSpec(drift={"x": cubic(series)}, variance={"x": f"{switching}^2"}), 7, 0.0),
        Scored(ModelSpec(drift={"x": cubic(series)}, variance={"x": "sigma^2"}), 5, difference),
    ]
    finding = Finding(
        name="two noises",
        statistic=difference,
        measures=f"Wald's chi-squared for the two volatilities being equal; at least {2 * penalty:.3g}.",
        failed=difference < 2 * penalty,
        code="one_noise_suffices",
        seen="The two volatilities do not differ by more than a search for a threshold finds by chance, "
        "so the threshold means little.",
        remedy="Use `double-well`.",
    )
    return replace(study, centre=round_centre(series)).adding(finding, selection=table(rivals, penalty))


PRESETS = (
    Preset(
        "double-well-two-noise",
        "The drift of `double-well`, with a volatility that switches at a fitted threshold.",
        ("c0", "c1", "c2", "c3", "sigma_below", "sigma_above", "threshold"),
        _two_noise,
    ),
)
