"""The figures that each field looks for first."""

from collections.abc import Iterator

from coarsefit.api.summary import drifters, particles, prices
from coarsefit.api.summary.blocks import Line, Table
from coarsefit.api.summary.figures import Json, bracketed, counted, curve_rows, rounder, short, skewed, with_unit

CURVE_POINTS = 9
DISAGREEMENT = 0.001  # the verdict's SIGNIFICANCE, whose module would load numpy for a mere summary
MOST_LISTED = 6


def state_unit(answer: Json, symbol: str) -> str | None:
    unit: str | None = answer["model"].get("units", {}).get(symbol)
    return unit


def field_parameters(answer: Json) -> Iterator[tuple[str, Json]]:
    """Derived figures with errors of their own, which join the table of parameters."""
    return ((name, each) for name, each in _derived(answer) if each is not None)


def _derived(answer: Json) -> Iterator[tuple[str, Json | None]]:
    if volatility := answer.get("volatility"):
        yield "annualised volatility", volatility["annualised"]
    if dispersion := answer.get("dispersion"):
        axes = dispersion["axes"]
        yield from (("major axis", axes["major"]), ("minor axis", axes["minor"]), ("angle from x", axes["angle"]))
        yield "Lagrangian time scale", drifters.in_days(dispersion["time_scale"])
    yield from particles.parameters(answer)


def field_notes(answer: Json) -> Iterator[Line]:
    yield from _landscape(answer)
    yield from _modes(answer.get("modes") or [])
    yield from particles.notes(answer)
    if events := answer.get("events"):
        yield from _events(events, answer["input"]["time_unit"])
    if volatility := answer.get("volatility"):
        yield from prices.notes(volatility)
    if dispersion := answer.get("dispersion"):
        yield from drifters.notes(dispersion)


def _modes(modes: list[Json]) -> Iterator[Line]:
    for number, mode in enumerate(modes[:MOST_LISTED]):
        rate = mode["rate"]
        growth = bracketed(-rate["value"], [-end for end in rate["interval"][::-1]], rate["unit"])
        text = f"decays in {skewed(mode['decay_time'])}" if mode["decay_time"] else f"grows at the rate {growth}"
        text += f", with a period of {skewed(mode['period'])}" if mode["period"] else ""
        yield "" if number else "Mode" + "s" * (len(modes) > 1), text
    if len(modes) > MOST_LISTED:
        yield "", f"and {len(modes) - MOST_LISTED} faster"


def _landscape(answer: Json) -> Iterator[Line]:
    symbol = (answer["model"].get("observe") or ["x"])[0]
    unit = state_unit(answer, symbol)
    for kind in ("wells", "barriers"):
        if features := (answer.get("landscape") or {}).get(kind):
            places = [bracketed(each["position"], each["interval"], unit) for each in features]
            yield kind.capitalize()[: None if len(features) > 1 else -1], ", ".join(places)
    for number, passage in enumerate((answer.get("passages") or [])[:MOST_LISTED]):
        time, write = (
            passage["mean_time"],
            rounder(passage["origin"], abs(passage["destination"] - passage["origin"]) / 10),
        )
        route = f"from {write(passage['origin'])} to {write(passage['destination'])}"
        yield "" if number else "Passages", f"{route} in {skewed(time)}"


def _events(events: Json, unit: str | None) -> Iterator[Line]:
    yield "Events", f"{counted(events['cycle']['count'], 'whole cycle')} across {short(events['threshold'], 4)}"
    for name, key in (("a stay below", "low"), ("a stay above", "high"), ("a cycle", "cycle")):
        spells = events[key]
        if spells["mean"] is not None:
            text = f"{name} lasts {bracketed(spells['mean'], spells['interval'], unit)}"
            modelled = spells["model_mean"]
            yield "", text + ("" if modelled is None else f"; in the model {with_unit(short(modelled), unit)}")
    if (agreement := events.get("agreement")) is not None and agreement < DISAGREEMENT:
        yield "", "the model's stays are not the record's, so quote the record's own"
    asymmetry = (events.get("shape") or {}).get("asymmetry")
    if asymmetry and asymmetry["interval"] and asymmetry["model_mean"] is not None:
        seen = bracketed(asymmetry["mean"], asymmetry["interval"], None)
        yield "", f"falls outlast rises by an asymmetry of {seen}; in the model {asymmetry['model_mean']:.2f}"


def curve_table(answer: Json) -> Iterator[Table]:
    """Splines have no parameters to show, so a few points of each curve stand for them."""
    for symbol, curves in answer["curves"].items():
        rows = curve_rows(curves["grid"], [curves["drift"], curves["variance"]], CURVE_POINTS)
        others = ", others at their means" * (len(answer["curves"]) > 1)
        yield Table([symbol + others, "Drift f (band)", "Variance g (band)"], rows, ">>>")
