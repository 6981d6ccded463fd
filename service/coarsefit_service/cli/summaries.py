"""The commands' answers, for people."""

from collections.abc import Iterator

from coarsefit.api.summary.blocks import Block, Notes, Table
from coarsefit.api.summary.figures import Json, short
from coarsefit.api.summary.sections import dropped, reading, side_by_side, summarise

from coarsefit_service.cli.options import as_typed

MOST_COLUMNS = 60


def fit(answer: Json, has_report: bool) -> Iterator[Block]:
    verdict = answer["verdict"]
    reasons = [reason | {"message": as_typed(reason["message"])} for reason in verdict["reasons"]]
    yield from summarise({**answer, "verdict": verdict | {"summary": as_typed(verdict["summary"]), "reasons": reasons}})
    if reasons and not has_report:
        yield Notes(
            [("", "Add --report FILE.html for plots of the scan and of the tests, or --json for every figure.")]
        )


def groups(answer: Json) -> Iterator[Block]:
    every = answer["groups"]
    text = f"{answer['succeeded']:,} fitted, {answer['failed']:,} refused"
    yield Notes([("Groups", text), *dropped(answer)])
    fitted = [(str(each["group"]), each["result"]) for each in every if each["result"]]
    leading = [[name, result["verdict"]["status"], f"{result['input']['samples']:,}"] for name, result in fitted]
    header = [", ".join(answer["columns"]), "Verdict", "Samples"]
    yield from side_by_side(header, leading, [result["parameters"] for _, result in fitted])
    notes = [(name, reason["message"]) for name, result in fitted for reason in result["verdict"]["reasons"][:1]]
    notes += [(str(each["group"]), each["error"]["detail"]) for each in every if each["error"]]
    if fitted and (not fitted[0][1]["parameters"] or fitted[0][1]["model"]["preset"] == "auto"):
        yield Notes([(name, result["model"]["equation"].replace("\n", "; ")) for name, result in fitted])
    if notes:
        yield Notes([(name, as_typed(message)) for name, message in notes])


def inspection(answer: Json) -> Iterator[Block]:
    report, columns = answer["input"], answer["columns"]
    shown = [column for k, column in enumerate(columns) if k < MOST_COLUMNS or column["used_as"] in ("time", "track")]
    rows = _column_rows(shown)
    rows += [["", f"and {len(columns) - len(shown):,} more", "", "", ""]] * (len(shown) < len(columns))
    yield Table(["#", "Column", "Unit", "Holds", "Used as"], rows, "><<<<")
    if second := answer.get("forcing_columns", [])[:MOST_COLUMNS]:
        yield Table(["#", "Column of the forcing", "Unit", "Holds", "Used as"], _column_rows(second), "><<<<")
    rows = [
        [
            state["name"],
            *(short(state[key], 5) for key in ("mean", "sd", "min", "max")),
            "" if state["period"] is None else short(state["period"], 5),
            state["unit"] or "",
        ]
        for state in report["summary"]
    ]
    yield Table(["State", "Mean", "SD", "Lowest", "Highest", "Period", "Unit"], rows, "<>>>>><")
    source = report["format"] + (f", sheet {report['sheet']}" if report["sheet"] else "")
    yield Notes([("Format", source), *reading(report)])


def _column_rows(columns: list[Json]) -> list[list[str]]:
    return [[str(c["number"]), c["name"], c["unit"] or "", c["kind"], c["used_as"] or ""] for c in columns]


def glimpse(columns: list[Json]) -> Iterator[Block]:
    """The columns of a file that cannot be read until the user chooses among them."""
    rows = [
        [str(column["number"]), column["name"], column["unit"] or "", "  ".join(filter(None, column["cells"]))]
        for column in columns[:MOST_COLUMNS]
    ]
    yield Table(["#", "Column", "Unit", "Begins"], rows, "><<<")


def truth(effective: Json, written: str) -> Iterator[Block]:
    lines = [("Wrote", written), ("Truth", "at large scales")]
    for part, formulas in effective["model"].items():
        by_state = formulas if isinstance(formulas, dict) else {"": formulas}
        if part not in ("start", "bounds") and formulas is not None:
            lines += [("", f"{part}{f' of {key}' * bool(key)} = {formula}") for key, formula in by_state.items()]
    values = dict(effective["parameters"])
    if isinstance(effective.get("integrated_variance"), float):
        values["integrated_variance"] = effective["integrated_variance"]
    yield Notes(lines)
    if values:
        yield Table(["Parameter", "True value"], [[name, short(value, 6)] for name, value in values.items()], "<>")


def catalogue(answer: Json) -> Iterator[Block]:
    titles = {"presets": "Presets, for estimate --model", "methods": "Methods, for estimate --method"}
    for key, title in (titles | {"systems": "Systems, for simulate"}).items():
        yield Notes([(title, "")])
        yield Notes([(each["name"], as_typed(each["description"]) + _defaults(each)) for each in answer[key]])


def _defaults(entry: Json) -> str:
    given = entry.get("parameters")
    if not given or not isinstance(given, dict):
        return ""
    return " Defaults: " + ", ".join(f"{name}={value:g}" for name, value in given.items()) + "."
