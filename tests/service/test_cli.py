"""The command line, locally and against a service."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Event, Thread
from typing import Literal, get_args
from unittest.mock import patch

import numpy as np
import pytest
import typer
from coarsefit.core.options import Options
from coarsefit.core.record import Record
from coarsefit.data.fields import InputFields, Range
from coarsefit.models.spec import ModelSpec
from coarsefit_service.cli import app, options
from coarsefit_service.cli.options import as_typed
from coarsefit_service.cli.short_forms import as_fields
from coarsefit_service.operations.simulate import SimulateRequest
from coarsefit_service.schemas.fields import GroupFields, SimulateFields
from processes import COARSEFIT, free_port
from tables import ou_at, table
from typer.testing import CliRunner

ROOT = Path(__file__).resolve().parents[2]
TRAP = "examples/trap_simulated.csv"
QUICK = f"{TRAP} --model ou --method gapped-moments"
TRACKS = "examples/tracks_simulated.csv"


@pytest.fixture(autouse=True)
def at_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COARSEFIT_DEBUG", "1")
    monkeypatch.delenv("COARSEFIT_API_KEY", raising=False)


def run(command, **more):
    return CliRunner().invoke(app, shlex.split(command), catch_exceptions=False, **more)


def assert_alike(ours, theirs):
    """The same text, up to rounding in the last digits: a process that compiled its kernels sums in another order."""
    ours, theirs = (re.split(r"(-?\d+\.\d+(?:e[-+]?\d+)?)", text) for text in (ours, theirs))
    assert ours[::2] == theirs[::2]
    assert [float(each) for each in ours[1::2]] == pytest.approx([float(each) for each in theirs[1::2]], rel=1e-9)


def typed(command, request=GroupFields):
    """The fields that these options make of a request."""
    found, own = [], typer.Typer()

    @own.command("own", cls=options.RequestCommand)
    def keep(context: typer.Context):
        found.append(as_fields(context.obj))

    with patch.dict(options.requests(), own=request):
        assert CliRunner().invoke(own, shlex.split(command), catch_exceptions=False).exit_code == 0
    return found[0]


@pytest.mark.parametrize(
    ("command", "requests"),
    [("estimate", [GroupFields, ModelSpec]), ("inspect", [InputFields]), ("simulate", [SimulateRequest, ModelSpec])],
)
def test_the_help_has_every_field_of_the_api(command, requests):
    listed = re.findall(r"(?m)^  (?:-\w, )?--([\w-]+)", run(f"{command} --help").stdout)
    assert {name.replace("_", "-") for request in requests for name in request.model_fields} <= set(listed)


def test_the_help_has_a_field_s_description_and_choices():
    shown = "".join(run("estimate --help").stdout.split())
    assert all(method in shown for method in get_args(Options.model_fields["method"].annotation))
    assert "".join(Options.model_fields["level"].description.split()) in shown


class Extended(Record):
    columns: list[str] | dict[str, str] = []
    times: list[float] = []
    maps: Literal["log"] | list[Literal["log"] | None] | None = None
    limits: Range | None = None
    second_file: bytes | None = None


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("--columns a --times 3", {"columns": ["a"], "times": [3]}),
        ("--columns 'u=Sun [W/m²]' --times 1,2 --times 4", {"columns": {"u": "Sun [W/m²]"}, "times": [1, 2, 4]}),
        ("--maps log --limits min=1,max=2", {"maps": "log", "limits": {"min": 1, "max": 2}}),
        ("--maps ,log --limits ..2", {"maps": [None, "log"], "limits": {"min": None, "max": 2}}),
        ("--second-file LICENSE", {"second_file": (ROOT / "LICENSE").read_bytes()}),
    ],
)
def test_a_new_field_is_an_option(command, fields):
    assert typed(command, Extended) == fields


def imported_by(command):
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
    code += "from coarsefit_service.cli import app; app()"
    done = subprocess.run([sys.executable, "-c", code, *command.split()], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("--help", "numpy pydantic rich httpx"),
        ("estimate --help", "numpy numba polars scipy rich httpx"),
        ("simulate --help", "numpy numba polars scipy rich httpx"),
        (f"estimate {QUICK} --url URL", "numpy numba polars scipy fastapi"),
        (f"inspect {TRAP}", "numba scipy fastapi starlette httpx"),
        (f"estimate {QUICK}", "fastapi httpx rich coarsefit_service.schemas.requests coarsefit_service.settings"),
    ],
)
def test_a_command_imports_only_what_it_needs(client, command, unwanted):
    assert not imported_by(command.replace("URL", str(client.base_url))) & set(unwanted.split())


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("--state x,y --state 'Age (ka,b2k)' --state 'depth, m'", {"state": ["x", "y", "Age (ka,b2k)", "depth, m"]}),
        ("""--state '["a,b"]' --time '[s] t' """, {"state": ["a,b"], "time": "[s] t"}),
        ("--state 2 --time 1.5 --time-unit 1 --noise .5", {"state": 2, "time": "1.5", "time_unit": "1", "noise": 0.5}),
        ("--window 2024-03-05, --include events", {"window": ["2024-03-05", None], "include": ["events"]}),
        ("--window -5 1e3 --period 360,", {"window": [-5, 1000], "period": [360, None]}),
        (
            """--keep ID=3,007 --keep 'depth, m=-1.5..' --keep '{"ok": true}' --keep new=false""",
            {"keep": {"ID": [3, "007"], "depth, m": {"min": -1.5, "max": None}, "ok": True, "new": False}},
        ),
        (
            "--drift x=-y --drift 'y = max(x,y)' --variance 's*(x>=0)' --start a=1,b=2 --bounds a=0,2",
            {
                "model": {
                    "drift": {"x": "-y", "y": "max(x,y)"},
                    "variance": "s*(x>=0)",
                    "start": {"a": 1, "b": 2},
                    "bounds": {"a": [0, 2]},
                }
            },
        ),
        ("""-m '{"drift": "k*(x==0)"}' --variance x,y=r""", {"model": {"drift": "k*(x==0)", "variance": {"x,y": "r"}}}),
        (
            "--drift 'where(x <= 0, a, b)' --variance x!=0",
            {"model": {"drift": "where(x <= 0, a, b)", "variance": "x!=0"}},
        ),
    ],
)
def test_short_forms_become_the_api_s(command, fields):
    assert typed(command) == fields


def test_a_start_is_a_point_and_is_repeated_for_several():
    assert typed("--start 1,0", SimulateFields) == {"start": [1, 0]}
    assert typed("--start 1,0 --start 2,0", SimulateFields) == {"start": [[1, 0], [2, 0]]}


def test_fields_are_respelled_and_columns_are_not():
    message = "Set `time_unit`, `method=likelihood` or `state` to a column: `time`, `track`. Set `track` to `track`."
    assert as_typed(message) == (
        "Set --time-unit, --method likelihood or --state to a column: `time`, `track`. Set --track to `track`."
    )


def test_json_is_the_api_s_answer_locally_and_remotely(client):
    form = {"window": "[1, 30]", "method": "gapped-moments", "model": '{"drift": "-k*x", "diffusivity": "D"}'}
    expected = client.post("/estimate", data=form, files={"file": Path(TRAP).read_bytes()}).content + b"\n"
    flags = "--window 1 30 --method gapped-moments --drift -k*x --diffusivity D --json"
    local = run(f"estimate {TRAP} {flags}").stdout
    assert_alike(local, expected.decode())
    assert run(f"estimate - {flags}", input=Path(TRAP).read_bytes()).stdout == local
    assert run(f"estimate {TRAP} {flags} --url {client.base_url}").stdout_bytes == expected


@pytest.mark.parametrize(
    ("command", "status", "seen"),
    [
        (f"estimate {QUICK} --temperature 295", 0, "stiffness"),
        (f"inspect {TRACKS}", 0, "5,996 samples in 893 tracks"),
        (f"estimate {TRACKS} --group track --keep track=1,3 -m brownian", 4, "1 fitted, 1 refused"),
        (f"estimate {QUICK} --csv", 0, "rate.stderr"),
        (f"estimate {TRAP} --state y --json", 3, '"code":"unknown_column"'),
        ("simulate --model inertial --states -p gamma=1,k=1,mean=0,sigma=1 --dt 1 -n 3 --start 5,7", 0, ",5.0,7.0"),
        ("simulate --drift a*x --variance 1 -p a=-1 --dt 0.5 -n 3 --start 1 --start 2", 0, "0.0,1,2.0"),
        (f"estimate {TRACKS} --drift x=0,y=0 --diffusivity x=D,y=D", 0, "formulas"),
        ("models", 0, "two-scale"),
    ],
)
def test_a_service_changes_nothing(client, command, status, seen):
    local, remote = run(command), run(f"{command} --url {client.base_url}")
    assert (local.exit_code, remote.exit_code) == (status, status)
    assert seen in local.stdout and local.stderr == remote.stderr
    assert_alike(local.stdout, remote.stdout)


@pytest.mark.parametrize(
    ("command", "status", "seen"),
    [
        ("estimate absent.csv", 2, "absent.csv cannot be read"),
        (f"estimate {TRAP} --level 95", 2, "--level is not valid"),
        (f"estimate {TRAP} --drift a*x", 2, "one of --variance, --volatility and --diffusivity"),
        (f"estimate {TRAP} --drift a*x -m ou", 2, "--drift goes with formulas"),
        (f"estimate {TRAP} --drift x=1 --drift x=2", 2, "each name only once"),
        (f"estimate {TRAP} --keep x>=3", 2, "--keep takes NAME=VALUE"),
        (f"estimate {TRAP} --bounds a=1", 2, "--bounds takes NAME=LOW..HIGH"),
        (f"estimate {TRAP} --window 20", 2, "two ends"),
        (f"estimate {TRAP} --state x,", 2, "an empty value"),
        (f"estimate {TRAP} --dt fast", 2, "--dt takes NUMBER"),
        (f"estimate {TRAP} --model @absent.json", 2, "absent.json cannot be read"),
        (f"estimate {TRAP} --model {{x", 2, "not valid JSON"),
        (f"estimate {TRAP} --window 900,", 3, "No row lies in --window"),
        (f"estimate {TRAP} --url ftp://localhost", 2, "--url is not"),
        ("simulate --model ou -p rate=1,mean=7 --dt 1", 2, "rate, mean, sigma"),
        ("simulate no-such-system", 2, "two-scale"),
    ],
)
def test_an_error_is_one_line_that_names_the_option(command, status, seen):
    result = run(command)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert seen in result.stderr


def test_the_status_follows_the_verdict():
    doubtful = f"estimate {TRACKS} -m brownian"
    assert [run(each).exit_code for each in (doubtful, f"{doubtful} --strict")] == [0, 4]
    noise = run("simulate --drift -100*x --variance 1 --dt 1 -n 500").stdout
    result = run("estimate - -m ou --method gapped-moments", input=noise)
    assert result.exit_code == 4 and result.stdout.startswith("UNSUPPORTED")


@pytest.mark.parametrize("reading", ["--time t", "--time none --dt 1", "--time t --url URL"])
def test_a_report_holds_only_what_was_fitted(client, tmp_path, reading):
    times = np.arange(600)
    values = np.where((times >= 100) & (times < 500), ou_at(times / 10), 987654)
    (tmp_path / "a.csv").write_text(table(t=times, x=values, patient=["Confidential"] * 600))
    options = f"--state x --track none --window 100,499 -m ou {reading}".replace("URL", str(client.base_url))
    assert run(f"estimate {tmp_path}/a.csv {options} --report {tmp_path}/a.html").exit_code == 0
    content = re.search('id="content">(.*)</script>', (tmp_path / "a.html").read_text(encoding="utf-8"))[1]
    assert "987654" not in content and "Confidential" not in content
    assert json.loads(content)["view"]["drawing"]["tracks"] == [
        {"time": times[100:500].tolist(), "values": [values[100:500].tolist()], "inputs": {}}
    ]


def test_a_report_is_written_and_no_data_is_overwritten(tmp_path):
    data, link, other = (tmp_path / name for name in ("data.html", "link.html", "other.csv"))
    for path in (data, other):
        path.write_bytes(Path(TRAP).read_bytes())
    link.hardlink_to(data)
    for report in (data, link, other, tmp_path / "absent" / "report.html"):
        assert run(f"estimate {data} --report {report}").exit_code == 2
    with data.open() as piped:
        command = [COARSEFIT, "estimate", "-", "--report", data]
        assert subprocess.run(command, stdin=piped, capture_output=True, check=False).returncode == 2
    assert data.read_bytes() == other.read_bytes() == Path(TRAP).read_bytes()
    assert run(f"estimate {QUICK} --report {tmp_path}/report.html").stdout.startswith("RELIABLE")
    assert "trap_simulated.csv" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_a_saved_answer_can_be_simulated_and_fitted_again(tmp_path):
    (tmp_path / "fit.json").write_bytes(run(f"estimate {QUICK} --json").stdout_bytes)
    made = run(f"simulate -m @{tmp_path}/fit.json --dt 0.004 -n 1e4 -o {tmp_path}/again.npz")
    assert "drift" in made.stdout
    again = json.loads(run(f"estimate {tmp_path}/again.npz -m ou --method gapped-moments --json").stdout)
    first, second = (each["parameters"]["rate"] for each in (json.loads((tmp_path / "fit.json").read_text()), again))
    assert second["value"] == pytest.approx(first["value"], abs=4 * second["stderr"])


@pytest.mark.parametrize("command", ["inspect - --state 2", "estimate - --state 2 -m brownian", "estimate -"])
def test_names_are_shown_and_not_obeyed(command):
    rows = "".join(f"{k},{k * k % 17},{k % 5}\n" for k in range(200))
    output = run(command, input=f"t,[red]a\x1b]0;x\x07\u202e,b\n{rows}".encode(), color=True).output
    assert r"\x1b]0;x\x07\u202e" in output and "[red]" in output and not re.search("[\x1b\x07\u202e]", output)


@pytest.fixture
def stalling():
    """A service that wants the key `k`, is busy once, and then has a job that never ends."""
    seen, polled = [], Event()

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status = 401 if self.headers.get("Authorization") != "Bearer k" else 200 if seen else 429
            seen.extend([f"{self.command} {self.path}"] * (status != 401))
            problem = {"status": status, "code": "refused", "detail": "No.", "field": None}
            body = json.dumps({"id": "7", "status": "running", "progress": 0.42} if status == 200 else problem)
            self.send_response(status)
            self.send_header("Content-Type", "application/json" if status == 200 else "application/problem+json")
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(body.encode())
            if self.command == "GET":
                polled.set()

        do_GET = do_POST = do_DELETE = answer

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.polled, server.url = seen, polled, f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


def test_a_service_that_is_absent_or_wants_a_key(stalling):
    absent, locked = (
        run(f"estimate {TRAP} --url {url}") for url in (f"me:secret@127.0.0.1:{free_port()}", stalling.url)
    )
    assert (absent.exit_code, locked.exit_code) == (5, 5)
    assert "no answer" in absent.stderr and "secret" not in absent.stderr and "COARSEFIT_API_KEY" in locked.stderr


def test_a_terminal_shows_progress_and_ctrl_c_cancels_the_job(stalling):
    screen, terminal = os.openpty()
    command = [COARSEFIT, "estimate", TRAP, "--csv", "--url", stalling.url]
    variables = os.environ | {"COARSEFIT_API_KEY": "k", "TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=variables) as process:
        os.close(terminal)
        try:
            assert stalling.polled.wait(60)
            shown = b""
            while b"42%" not in shown:
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stdout.read()) == (130, b"")
        finally:
            process.kill()
            os.close(screen)
    assert stalling.seen[:2] == ["POST /jobs"] * 2 and stalling.seen[-1] == "DELETE /jobs/7"


def test_the_manual_s_commands_work(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", (ROOT / "docs" / "cli.md").read_text(encoding="utf-8"))
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    assert lines
    for line in lines:
        piped = None
        for command in line.split(" | "):
            result = run(command.removeprefix("coarsefit "), input=piped)
            assert result.exit_code == 0, result.output
            piped = result.stdout_bytes
