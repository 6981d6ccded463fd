"""What a summary says, in the order in which it should be read."""

import json
from collections.abc import Iterator

from coarsefit.api.summary import change, drifters, particles, parts, prices
from coarsefit.api.summary.blocks import Block, Line, Notes, Table
from coarsefit.api.summary.figures import Json, counted, plus_minus, rounder, short, with_unit
from coarsefit.api.summary.headlines import curve_table, field_notes, field_parameters, state_unit

CANDIDATES = 3
SIDE_BY_SIDE = 3  # parameters in one table of a comparison


def summarise(answer: Json) -> Iterator[Block]:
    yield _verdict(answer["verdict"])
    yield Notes(_model(answer))
    if parameters := [*answer["parameters"].items(), *field_parameters(answer)]:
        yield _parameters(parameters, answer.get("level"))
    if not answer["parameters"] and answer["model"]["preset"] == "nonparametric":
        yield from curve_table(answer)
    if found := list(parts.lines(answer)):
        yield Notes(found)
    yield from particles.tables(answer)
    if notes := [*_ambiguities(answer.get("identifiability")), *field_notes(answer), *_replica(answer)]:
        yield Notes(notes)
    yield from prices.asset_tables(answer.get("volatility"), answer["input"]["time_unit"])
    yield from change.blocks(answer)
    yield from drifters.cell_table(answer.get("map"))
    if any("`selection`" in reason["message"] for reason in answer["verdict"]["reasons"]) and answer["selection"]:
        yield _candidates(answer["selection"]["candidates"])
    method = [("Method", answer["method"]), *_likelihood(answer.get("likelihood"))]
    yield Notes([_noise(answer), *_lags(answer), *method, *reading(answer["input"])])
    yield from _comparison(answer.get("comparison") or [])


def _verdict(verdict: Json) -> Notes:
    summary, messages = verdict["summary"], [reason["message"] for reason in verdict["reasons"]]
    opening, _, rest = summary.partition(". ")
    if messages and rest and messages[0].startswith(rest):  # the first reason says it again
        summary = f"{opening}."
    steps = dict.fromkeys(json.dumps(each["try"], ensure_ascii=False) for each in verdict["reasons"] if each.get("try"))
    lines = [*(("", f"- {each}") for each in messages), *(("" if k else "Try", each) for k, each in enumerate(steps))]
    return Notes([(verdict["status"].upper(), summary), *lines], verdict["status"])


def _model(answer: Json) -> list[Line]:
    model = answer["model"]
    title = model["preset"] or "formulas"
    if title == "auto" and answer.get("selection"):
        title = f"chosen by auto, with weight {answer['selection']['candidates'][0]['weight']:.2f} among the candidates"
    meanings = [
        f"{symbol} is" + f" {name}" * (name != symbol) + f" in {unit}" * bool(unit)
        for symbol, name in model["states"].items()
        if (unit := state_unit(answer, symbol)) or name != symbol
    ]
    meanings += [f"time is in {unit}{'s' * (unit == 'frame')}"] if (unit := answer["input"]["time_unit"]) else []
    lines = [("Model", title), *(("", line) for line in model["equation"].splitlines())]
    return lines + [("", "where " + ", ".join(meanings))] * bool(meanings)


def _parameters(parameters: list[tuple[str, Json]], level: float | None) -> Table:
    rows = []
    for name, each in parameters:
        write = rounder(each["value"], each["stderr"])
        value, error, low, high = map(write, (each["value"], each["stderr"], *each["interval"]))
        rows.append([name, value, error, f"{low} to {high}", each["unit"] or "", each.get("trust") or ""])
    interval = "Interval" if level is None else f"{100 * level:g}% interval"
    shown = 5 + (len({row[5] for row in rows} - {""}) > 1)  # trust, where it is not the verdict's for all
    return Table(
        ["Parameter", "Estimate", "Std error", interval, "Unit", "Trust"][:shown],
        [row[:shown] for row in rows],
        "<>>><<"[:shown],
    )


def _candidates(candidates: list[Json]) -> Notes:
    """The best, and the one that fits most closely."""
    closest = min(candidates, key=lambda each: each["misfit"])
    lines = [("Selection", "the leading candidates")]
    for each in [*candidates[:CANDIDATES], *[closest] * (closest not in candidates[:CANDIDATES])]:
        drift, variance = (", ".join(each[part].values()) for part in ("drift", "variance"))
        lines.append(("", f"- weight {each['weight']:.2f}, misfit {each['misfit']:.1f}: f = {drift}; g = {variance}"))
    return Notes(lines)


def _ambiguities(identifiability: Json | None) -> Iterator[Line]:
    if not identifiability:
        return
    if names := identifiability["undetermined"]:
        yield "Undetermined", f"{', '.join(names)}: other values would fit as well"
    if groups := identifiability["arbitrary_signs"]:
        yield "Either sign", "; ".join(" and ".join(group) + " together" * (len(group) > 1) for group in groups)


def _replica(answer: Json) -> Iterator[Line]:
    replica = (answer.get("diagnostics") or {}).get("replica") or {"columns": {}}
    for number, (name, column) in enumerate(list(replica["columns"].items())[:SIDE_BY_SIDE]):
        seen, low, high = (max(column["passages"][key][0], 0) for key in ("record", "lower", "upper"))
        text = f"{name} passes between its quartiles {seen:,.0f} times, and in simulations {low:,.0f} to {high:,.0f}"
        yield "" if number else "Replica", text


def _likelihood(likelihood: Json | None) -> Iterator[Line]:
    if likelihood:
        yield "", "log-likelihood {value:.1f}, AIC {aic:.1f}, BIC {bic:.1f}".format_map(likelihood)


def _noise(answer: Json) -> Line:
    noise, symbols = answer["noise"], answer["model"].get("observe") or list(answer["model"]["states"])
    text = noise["kind"]
    if any(noise["sd"]):
        sizes = [
            with_unit(short(sd), state_unit(answer, symbol)) + f" in {symbol}" * (len(symbols) > 1)
            for symbol, sd in zip(symbols, noise["sd"], strict=False)
        ]
        text += f", sd {', '.join(sizes)}"
    if noise["averaging"] >= 0.005:
        text += f"; each sample averages over {noise['averaging']:.0%} of its step"
    return "Noise", text


def _lags(answer: Json) -> list[Line]:
    parts = []
    for part, lags in answer["lag"].items():
        write = drifters.duration if answer.get("dispersion") else lambda lag, unit: with_unit(short(lag), unit)
        times = {key: write(lag, answer["input"]["time_unit"]) for key, lag in lags.items()}
        if len(set(times.values())) == 1:
            parts.append(f"{next(iter(times.values()))} for the {part}")
        elif times:
            parts.append(", ".join(f"{time} for the {part} of {key}" for key, time in times.items()))
    return [("Lags", "; ".join(parts))] * bool(parts)


def reading(report: Json) -> list[Line]:
    """What was fitted and, where it came from a file, what was left out or assumed."""
    step = with_unit(short(report["dt"], 4), report["time_unit"])
    text = counted(report["samples"], "sample") + f" in {report['tracks']:,} tracks" * (report["tracks"] > 1)
    text += f", {'typically ' * (report.get('steady') is False)}{step} apart"
    assumed = [("" if k else "Assumed", each) for k, each in enumerate(report.get("assumptions", []))]
    inputs = [("" if k else "Inputs", _input(each)) for k, each in enumerate(report.get("inputs", []))]
    return [("Data", text), *inputs, *dropped(report), *assumed]


def _input(given: Json) -> str:
    column = f" is {given['column']}" * (given["column"] != given["name"])
    source = " from the forcing" * (given["source"] == "forcing")
    between = "held" if given["held"] else "linear"
    return f"{given['name']}{column}{source}: {counted(given['samples'], 'sample')}, {between}"


def dropped(report: Json) -> list[Line]:
    counts = [f"{counted(count, 'row')} ({why.replace('_', ' ')})" for why, count in report.get("dropped", {}).items()]
    return [("Dropped", ", ".join(counts))] * bool(counts)


def _comparison(rivals: list[Json]) -> Iterator[Block]:
    answered = [rival for rival in rivals if rival["parameters"]]
    leading = [[rival["method"], "yes" if rival["agrees"] else "no"] for rival in answered]
    yield from side_by_side(["Method", "Agrees"], leading, [rival["parameters"] for rival in answered])
    if notes := [(rival["method"], rival["note"]) for rival in rivals if rival["note"] and not rival["agrees"]]:
        yield Notes([(method, note.removeprefix(f"{method} ")) for method, note in notes])


def side_by_side(header: list[str], leading: list[list[str]], fits: list[Json]) -> Iterator[Table]:
    """A row for each fit, in as many tables as its parameters need. The later ones repeat only the row's name."""
    names = list(dict.fromkeys(name for fit in fits for name in fit))
    for first in range(0, max(len(names), bool(fits)), SIDE_BY_SIDE):
        shown, kept = names[first : first + SIDE_BY_SIDE], 1 if first else len(header)
        rows = [
            row[:kept] + [plus_minus(fit[name]) if name in fit else "" for name in shown]
            for row, fit in zip(leading, fits, strict=True)
        ]
        units = [next(fit[name]["unit"] for fit in fits if name in fit) for name in shown]
        titles = [f"{name} ({unit})" if unit else name for name, unit in zip(shown, units, strict=True)]
        yield Table(header[:kept] + titles, rows, "<" * kept + ">" * len(shown))
