"""The parts and the scales, in a summary."""

from collections.abc import Iterator

from coarsefit.api.summary.blocks import Line
from coarsefit.api.summary.figures import Json, short, with_unit

MOST_PLACES = 4


def lines(answer: Json) -> Iterator[Line]:
    for number, part in enumerate(answer.get("parts") or []):
        yield "" if number else "Parts", part["description"] + _places(part)
    scales, unit = answer.get("scales") or [], answer["input"]["time_unit"]
    if len({scale["state"] for scale in scales}) == 1 < len(scales):
        for number, scale in enumerate(scales):
            figures = ", ".join(f"{name} {short(each['value'], 2)}" for name, each in scale["parameters"].items())
            low, high = (short(lag, 2) for lag in scale["lags"])
            yield "" if number else "Scales", f"{scale['kind']} at lags of {low} to {with_unit(high, unit)}: {figures}"


def _places(part: Json) -> str:
    if not (rows := part.get("rows")):
        return ""
    more = ", ..." * (len(rows) > MOST_PLACES)
    return f" (row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:MOST_PLACES]))}{more})"
