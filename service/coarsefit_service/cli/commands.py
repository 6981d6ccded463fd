"""estimate, forecast, inspect, simulate and models."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from coarsefit.api.summary.forecast import summarise_forecast

from coarsefit_service.cli import files, summaries, terminal
from coarsefit_service.cli.error_handler import reported
from coarsefit_service.cli.failures import Failure, Status, misuse
from coarsefit_service.cli.options import RequestCommand, options_of, requests
from coarsefit_service.cli.short_forms import as_fields, files_named
from coarsefit_service.schemas.field_types import Json

if TYPE_CHECKING:
    from coarsefit_service.cli.local import Local
    from coarsefit_service.cli.remote import Remote

ASKS_FOR_A_COLUMN = ("state_needed", "no_time", "ambiguous_column", "unknown_column")
GLIMPSED_BYTES = 32 * 2**20  # a larger file would take too long to read again

commands = typer.Typer()

File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE",
        readable=False,
        help="Text, a workbook, Parquet, NetCDF, MATLAB, JSON, npy or npz; - is standard input.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the API's answer.")]
Url = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Have this service do the work, with any key in COARSEFIT_API_KEY."),
]


def _worker(url: str | None, bar: terminal.Bar) -> "Local | Remote":
    if url is None:
        from coarsefit_service.cli.local import Local

        return Local(bar)
    from coarsefit_service.cli.remote import Remote

    return Remote(url, bar)


@contextmanager
def _working_on(data: files.Input, fields: Json, url: str | None, as_json: bool) -> Iterator["Local | Remote"]:
    """A refusal that asks for a column comes after a glimpse of them, as a file may give them no names."""
    view = None
    try:
        with terminal.Bar() as bar:
            worker = _worker(url, bar)
            try:
                yield worker
            except Failure as failure:
                if failure.code in ASKS_FOR_A_COLUMN and not as_json and files.size(data) < GLIMPSED_BYTES:
                    view = _view(worker, data, fields)
                raise
    finally:
        if view:
            terminal.print_blocks(summaries.glimpse(json.loads(view)["columns"]), sys.stderr)


@commands.command(cls=RequestCommand, no_args_is_help=True, short_help="Fits an equation to the series in a file.")
def estimate(
    context: typer.Context,
    file: File,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the parameters as CSV.")] = False,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Also write a report with plots.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Exit with 4 on a doubtful verdict too.")] = False,
    url: Url = None,
) -> None:
    """Fits dX = f dt + sqrt(g) dW to the series in FILE, with intervals and a verdict.

    \b
      coarsefit estimate core.csv --state d18O --window 20,70 --model double-well
      coarsefit estimate bead.txt --dt 0.01 --drift 'a*x - b*x^3' --diffusivity D

    The exit status is 0 for an answer, 2 for a bad command, 3 for refused data, 4 for an unsupported fit and 5 for a
    service that fails.
    """
    with reported(as_json):
        fields = as_fields(context.obj)
        _check_one_format(as_json, as_csv)
        if report:
            _check_report(report, file, *files_named(context.obj))
        data = files.open_input(file)
        with _working_on(data, fields, url, as_json) as worker:
            content, table = worker.estimate(data, fields, as_csv)
            view = None
            with suppress(Failure):  # the report then has no plots of the record
                view = worker.fitted_view(data, fields).decode() if report and "group" not in fields else None
        answer = json.loads(content)
        if as_json:
            terminal.print_json(content)
        elif table is not None:
            terminal.print_bytes(table)
        else:
            blocks = summaries.groups(answer) if "groups" in answer else summaries.fit(answer, bool(report))
            terminal.print_blocks(blocks)
        if report:
            from coarsefit_service.web.report import html_report

            title = "Standard input" if str(file) == "-" else file.name.encode(errors="replace").decode()
            files.write(report, [html_report(content.decode(), title, view).encode()])
        results = [each["result"] for each in answer["groups"]] if "groups" in answer else [answer]
        allowed = ("reliable",) if strict else ("reliable", "doubtful")
        if not all(result and result["verdict"]["status"] in allowed for result in results):
            raise SystemExit(Status.VERDICT)


@commands.command(cls=RequestCommand, no_args_is_help=True, short_help="Forecasts the series in a file, with bands.")
def forecast(
    context: typer.Context,
    file: File,
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row of CSV for each horizon.")] = False,
    url: Url = None,
) -> None:
    """Forecasts the series in FILE from a saved answer, or from a model that is fitted first.

    \b
      coarsefit forecast sst.csv --model ou --horizons 1,3,6 --threshold 27
      coarsefit forecast longer.csv --model @answer.json --quantiles 0.05,0.5,0.95
    """
    with reported(as_json):
        _check_one_format(as_json, as_csv)
        fields, data = as_fields(context.obj), files.open_input(file)
        with _working_on(data, fields, url, as_json) as worker:
            content = worker.forecast(data, fields)
        answer = json.loads(content)
        if as_json:
            terminal.print_json(content)
        elif as_csv:
            from coarsefit_service.operations.csv_table import forecast_csv

            terminal.print_bytes(forecast_csv(answer))
        else:
            terminal.print_blocks(summarise_forecast(answer))
        if answer["verdict"] and answer["verdict"]["status"] == "unsupported":
            raise SystemExit(Status.VERDICT)


def _check_one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise misuse("Give --json or --csv, and not both.")


def _check_report(report: Path, *inputs: Path) -> None:
    files.check_output(report, "--report", *inputs)
    # A slip such as --report *.csv would name a file of data.
    if report.is_file() and report.stat().st_size and report.suffix.lower() not in (".html", ".htm"):
        raise misuse(f"--report would overwrite {report}, which is not a report. Give a name that ends in .html.")


def _view(worker: "Local | Remote", data: files.Input, fields: Json) -> str | None:
    """The file as the page shows it, if that can be had."""
    names = {option.name for option in options_of(requests()["inspect"])}
    reading = {name: value for name, value in fields.items() if name in names}
    try:
        return worker.view(data, reading).decode()
    except Failure:
        return None


@commands.command(cls=RequestCommand, no_args_is_help=True, short_help="Shows how a file would be read.")
def inspect(context: typer.Context, file: File, as_json: AsJson = False, url: Url = None) -> None:
    """Shows how FILE would be read: its columns, their roles, and what is assumed or dropped."""
    with reported(as_json):
        fields, data = as_fields(context.obj), files.open_input(file)
        with _working_on(data, fields, url, as_json) as worker:
            content = worker.inspect(data, fields)
        terminal.print_json(content) if as_json else terminal.print_blocks(summaries.inspection(json.loads(content)))


@commands.command(cls=RequestCommand, no_args_is_help=True, short_help="Simulates a reference system or a model.")
def simulate(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[SYSTEM]", help="See coarsefit models.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the record here, and print the truth.")
    ] = None,
    kind: Annotated[
        Literal["csv", "npz", "json"] | None, typer.Option("--format", help="By default FILE's extension, or csv.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="The API's answer: the record and its true equation.")
    ] = False,
    url: Url = None,
) -> None:
    """Simulates a reference system or a model, and prints the record as CSV.

    \b
      coarsefit simulate two-scale -p epsilon=0.2 -o record.csv
      coarsefit simulate --drift 'x - x^3' --variance 0.5 --dt 0.02 | coarsefit estimate -
    """
    with reported(as_json):
        body = as_fields(context.obj)
        if name and "system" in body:
            raise misuse("Name the system once.")
        if as_json and kind not in (None, "json"):
            raise misuse("--json and --format disagree.")
        body |= {"system": name} if name else {}
        output = None if str(output) == "-" else output
        suffix = output.suffix.lower()[1:] if output else ""
        chosen = "json" if as_json else kind or (suffix if suffix in ("npz", "json") else "csv")
        if output:
            files.check_output(output, "--output", *files_named(context.obj))
        elif chosen == "npz" and sys.stdout.isatty():
            raise misuse("npz is not text. Give --output a file for it.")
        with terminal.Bar() as bar:
            record, effective = _worker(url, bar).simulate(body, chosen, with_truth=output is not None)
        if output and effective:
            files.write(output, record)
            terminal.print_blocks(summaries.truth(effective, f"{output}, as {chosen}"))
        elif chosen == "json":
            terminal.print_json(b"".join(record))
        else:
            for piece in record:
                terminal.print_bytes(piece)


@commands.command()
def models(as_json: AsJson = False, url: Url = None) -> None:
    """Lists the presets, the methods and the systems."""
    with reported(as_json):
        with terminal.Bar() as bar:
            content = _worker(url, bar).models()
        terminal.print_json(content) if as_json else terminal.print_blocks(summaries.catalogue(json.loads(content)))
