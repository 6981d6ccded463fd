"""A fit's equation, written out with its numbers."""

import numpy as np

from coarsefit.core.arrays import inverse, or_zero
from coarsefit.data.forcing import TIME
from coarsefit.estimators.fit import Fit
from coarsefit.formulas.expression import Expression, constant, walk
from coarsefit.formulas.notation import write
from coarsefit.models.fitted import FittedModel
from coarsefit.models.fitted_parts import FittedNoise, NoiseDependence, Uncertainty
from coarsefit.models.model import Model
from coarsefit.models.writing import spec_of, written


def describe(fit: Fit, preset: str | None, centre: float | None, curves_only: bool) -> FittedModel:
    series, model, symbols = fit.series, fit.model.fitted(fit.theta), fit.model.symbols
    columns = {source: column for column, source in enumerate(model.sources)}
    inputs = {name: series.inputs[name] for name in model.covariates if name != TIME}
    return FittedModel(
        **dict(written(model)),
        equation=_equation(_for_reading(fit), series.names, curves_only),
        preset=preset,
        states={name: series.names[columns[k]] if k in columns else name for k, name in enumerate(symbols)},
        inputs={name: each.column for name, each in inputs.items()},
        held=[name for name, each in inputs.items() if each.held],
        centre=centre,
        units={name: series.units[columns[k]] if k in columns else None for k, name in enumerate(symbols)},
        typical=fit.domain.typical.tolist(),
        ranges=[(float(row.min()), float(row.max())) for row in fit.domain.extremes[: model.states]],
        time_unit=series.time_unit,
        noise=_noise(fit),
        uncertainty=Uncertainty(
            formulas=spec_of(fit.model),
            values=dict(zip(fit.model.parameters, fit.theta.tolist(), strict=True)),
            covariance=fit.covariance.tolist(),
        )
        if len(fit.theta)
        else None,
    )


def _noise(fit: Fit) -> FittedNoise:
    noise, seen, dependence = fit.noise, fit.series.domain, None
    if noise.slopes is not None:
        dependence = [
            NoiseDependence(centre=centre, spread=spread, ratio=np.exp(slope / 2))
            for centre, spread, slope in zip(seen.centre, seen.spread, noise.slopes, strict=True)
        ]
    return FittedNoise(
        sd=np.sqrt(noise.variances).tolist(),
        averaging=noise.averaging,
        memory=fit.noise_memory * fit.series.mean_step * bool(noise.variances.any()),
        dependence=dependence,
    )


def _equation(model: Model, columns: tuple[str, ...], curves_only: bool) -> str:
    names, states = (*model.symbols, *model.covariates), model.states
    terms = [write(term.formula, names) for term in model.terms]
    if curves_only:
        letters = {"drift": "f", "variance": "g"}
        terms = [f"{letters[t.part]}_{t.key.replace(',', '')}({', '.join(names)})" for t in model.terms]
    lines = []
    for k, symbol in enumerate(model.symbols):
        suffix = f"_{symbol}" * (states > 1)
        noise = f" + sqrt({terms[states + k]}) dW{suffix}" * (k not in model.smooth)
        lines.append(f"d{symbol} = ({terms[k]}) dt{noise}" + f" + dJ{suffix}" * any(j.state == k for j in model.jumps))
    lines += [
        f"Cov(d{t.key.replace(',', ', d')}) = ({text}) dt"
        for t, text in zip(model.terms, terms, strict=True)
        if t.row != t.column
    ]
    for jumps in model.jumps:
        rate, mean, sd = (write(formula, names) for formula in jumps[1:])
        lines.append(f"J{f'_{names[jumps.state]}' * (states > 1)} jumps at the rate {rate}, by {mean} with sd {sd}")
    if not model.shows_its_states:
        lines += [f"{name} = {write(h, names)} + noise" for name, h in zip(columns, model.observed, strict=True)]
    return "\n".join(lines)


def _for_reading(fit: Fit) -> Model:
    """With the parameters rounded to four digits, or to more where correlations pin one down finely."""
    errors = np.where(fit.errors > 0, fit.errors, 1.0)
    tightest = errors / np.sqrt(np.maximum(np.diag(inverse(fit.covariance / np.outer(errors, errors))), 1))
    digits = np.clip(or_zero(np.log10(np.abs(fit.theta) / tightest) + 2), 4, 17).astype(int)
    theta = np.array([float(f"{value:.{count}g}") for value, count in zip(fit.theta, digits, strict=True)])
    given = {abs(node.value) for node in walk(fit.model.formulas) if node.is_constant}

    def shortened(node: Expression) -> Expression:
        """Numbers that have been multiplied out have grown digits again."""
        is_new = node.is_constant and abs(node.value) not in given
        return constant(float(f"{node.value:.{digits.max(initial=4) + 1}g}")) if is_new else node

    return fit.model.fitted(theta).rewritten(shortened)
