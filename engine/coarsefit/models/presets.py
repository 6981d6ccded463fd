"""Models that have a name."""

import difflib
import math
from collections.abc import Callable
from dataclasses import dataclass

from coarsefit.models.spec import ModelSpec
from coarsefit.refusal import Refusal
from coarsefit.series import MAX_STATES, Series, state_symbols

POSITIVE = (0.0, None)


@dataclass(frozen=True)
class Preset:
    name: str
    description: str
    parameters: tuple[str, ...]
    formulas: Callable[[Series], ModelSpec]
    most_states: int = 1
    centre: Callable[[Series], float] | None = None  # what its polynomial is expanded about


def _brownian(_series: Series) -> ModelSpec:
    return ModelSpec(drift="0", diffusivity="D", bounds={"D": POSITIVE})


def _ornstein_uhlenbeck(series: Series) -> ModelSpec:
    suffixes = {symbol: f"_{symbol}" if series.states > 1 else "" for symbol in state_symbols(series.states)}
    means = series.sample.mean(axis=1)
    return ModelSpec(
        drift={symbol: f"rate{suffix}*(mean{suffix} - {symbol})" for symbol, suffix in suffixes.items()},
        volatility={symbol: f"sigma{suffix}" for symbol, suffix in suffixes.items()},
        start={f"mean{suffix}": mean for suffix, mean in zip(suffixes.values(), means, strict=True)},
        bounds={f"sigma{suffix}": POSITIVE for suffix in suffixes.values()},
    )


def _round_centre(series: Series) -> float:
    return round(float(series.sample.mean()), -math.floor(math.log10(2 * series.spread[0]))) + 0.0


def _double_well(series: Series) -> ModelSpec:
    u = f"(x - {_round_centre(series)!r})"
    return ModelSpec(drift=f"c0 + c1*{u} + c2*{u}^2 + c3*{u}^3", volatility="sigma", bounds={"sigma": POSITIVE})


def _landau(_series: Series) -> ModelSpec:
    return ModelSpec(drift="a*x - b*x^3", variance="sa + sb*x^2")


PRESETS = {
    preset.name: preset
    for preset in (
        Preset("brownian", "No drift, and one diffusivity D for all states.", ("D",), _brownian, MAX_STATES),
        Preset(
            "ou",
            "Ornstein-Uhlenbeck: drift rate*(mean - x) and constant volatility. "
            "Several states each get their own parameters: rate_x, rate_y, ...",
            ("rate", "mean", "sigma"),
            _ornstein_uhlenbeck,
            MAX_STATES,
        ),
        Preset(
            "double-well",
            "Cubic drift in x less a round centre, given as model.centre, and constant volatility.",
            ("c0", "c1", "c2", "c3", "sigma"),
            _double_well,
            centre=_round_centre,
        ),
        Preset("landau", "Drift a*x - b*x^3 and variance sa + sb*x^2.", ("a", "b", "sa", "sb"), _landau),
    )
}


def find_preset(name: str, states: int) -> Preset:
    if name not in PRESETS:
        near = difflib.get_close_matches(name[:40], PRESETS, 1)
        raise Refusal(
            "unknown_model",
            f"There is no preset {name[:40]!r}." + (f" Did you mean {near[0]}?" if near else ""),
            f"Give one of {', '.join(PRESETS)}, or formulas.",
            "model",
        )
    if states > PRESETS[name].most_states:
        raise Refusal(
            "bad_model",
            f"The preset {name} is for one state, and the data has {states}.",
            "Choose one column with `state`, or give formulas.",
            "model",
        )
    return PRESETS[name]
