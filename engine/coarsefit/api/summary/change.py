"""What a summary says of change along the record, and of its ages."""

from collections.abc import Iterator

from coarsefit.api.summary.blocks import Block, Notes, Table
from coarsefit.api.summary.figures import Json, band_at, counted, plus_minus, short, with_unit


def blocks(answer: Json) -> Iterator[Block]:
    if ages := answer.get("ages"):
        errors = [f"{short(error, 2)} for {name}" for name, error in ages["stderr"].items()]
        fitted = f" ({ages['fitted']} of them fitted)" * (ages["fitted"] < ages["models"])
        text = f"{ages['models']:,}{fitted}. The errors above include their spread"
        yield Notes([("Age models", text + f": {', '.join(errors)}" * bool(answer["parameters"]))])
    if not (rolling := answer.get("rolling")):
        return
    width, step = (with_unit(short(rolling[key]), answer["input"]["time_unit"]) for key in ("width", "step"))
    ends = (rolling["times"][k] for k in (0, -1))
    first, last = (time[:10] if isinstance(time, str) else short(time, 5) for time in ends)
    windows = f"{counted(len(rolling['times']), 'window')} of {width}, {step} apart, centred on {first} to {last}"
    said = dict.fromkeys(each["description"] for each in rolling["resilience"])
    tests = [("" if k else "Resilience", each) for k, each in enumerate(said)]
    yield Notes([("Rolling", windows), *tests])
    rows = []
    for name, band in rolling["parameters"].items():
        row = [name, band_at(band, 0), band_at(band, -1)]
        trend = rolling["trends"].get(name)
        rows.append(row + ([plus_minus(trend["slope"]), short(trend["p_value"], 2)] if trend else ["", ""]))
    per = answer["input"]["time_unit"] or "unit of time"
    yield Table(["Parameter", "First window", "Last window", f"Trend per {per}", "p"], rows, "<>>>>")
