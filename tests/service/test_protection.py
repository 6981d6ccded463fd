"""Keys, other sites' pages, limits, overload and the log, on a server with tight settings."""

import gzip
import io
import json
import resource
import socket
import struct
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event

import httpx
import numpy as np
import pytest
import xlsxwriter
from coarsefit.core.control import Control
from coarsefit.core.refusal import Refusal
from coarsefit.data.fields import InputFields
from coarsefit_service.operations.estimate import Upload
from coarsefit_service.settings import Settings
from coarsefit_service.web.view import view
from processes import ended, lacking, serving, submit, until
from tables import answer, ou_at, refusal, table, upload

MEBIBYTE = 2**20
TIMES = np.arange(600) * 0.05
CSV = table(t=TIMES, x=ou_at(TIMES))
BOB = {"Authorization": "Bearer bob-key"}
# Most of a minute of work, in little memory.
SLOW = {"model": {"drift": "-x^3 - sin(x)", "variance": "1 + x^2"}, "samples": 1_000_000, "dt": 2}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    settings = {
        "api_keys": "alice-key, bob-key",
        "upload_bytes": "30MiB",
        "job_upload_bytes": "60MiB",
        "json_bytes": "1MiB",
        "unpacked_bytes": "200MiB",
        "storage_bytes": "40MiB",
        "columns": 50,
        "formula_length": 40,
        "request_seconds": 4,
        "wait_seconds": 1.5,
        "running_requests": 1,
        "open_requests": 3,
        "unfinished_jobs": 3,
        "job_processes": 0,
        "log_level": "debug",
    }
    with serving(tmp_path_factory.mktemp("strict"), **settings) as client:
        client.headers["Authorization"] = "Bearer alice-key"
        yield client


def code(response):
    return response.status_code, response.json()["code"]


def metric(client, name):
    return next(float(line.split()[-1]) for line in client.get("/metrics").text.splitlines() if line.startswith(name))


def in_progress(client, state):
    return metric(client, f'coarsefit_requests_in_progress{{state="{state}"}}')


@contextmanager
def sending(client, route, body, length=None, media_type="multipart/form-data; boundary=b"):
    """A connection that has sent the start of a request, or all of it, and is dropped at the end."""
    head = f"POST {route} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer alice-key\r\n"
    head += f"Content-Type: {media_type}\r\nContent-Length: {length or len(body)}\r\n\r\n"
    with socket.create_connection((client.base_url.host, client.base_url.port), timeout=30) as connection:
        connection.sendall(head.encode() + body)
        yield connection


FILE_PART = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'


def test_every_route_needs_a_key_but_the_page_the_reference_and_health(strict):
    with httpx.Client(base_url=strict.base_url, trust_env=False) as stranger:
        paths = answer(stranger.get("/openapi.json"))["paths"]
        routes = [(method, path) for path, methods in paths.items() for method in methods if path != "/health"]
        for method, path in [*routes, ("post", "/page/view"), ("post", "/page/fitted")]:
            for key in ("", "Bearer alice", "Bearer alice-key,", "Basic alice-key"):
                response = stranger.request(method, path, headers={"Authorization": key})
                assert (*code(response), response.headers["www-authenticate"]) == (401, "unauthorized", "Bearer")
        assert all(stranger.get(path).is_success for path in ("/health", "/docs", "/"))
        assert stranger.get("/models", headers={"X-API-Key": "bob-key"}).is_success


def test_a_job_and_its_idempotency_key_belong_to_one_key(strict):
    first, second = (
        strict.post("/jobs", files={"file": CSV}, headers={"Idempotency-Key": "1"} | key).json()["id"]
        for key in ({}, BOB)
    )
    assert first != second
    for method, path in [("GET", ""), ("GET", "/table"), ("GET", "/groups/1"), ("DELETE", "")]:
        assert code(strict.request(method, f"/jobs/{first}{path}", headers=BOB)) == (404, "unknown_job")
    assert strict.get(f"/jobs/{first}").json()["status"] == "queued"
    assert not [path for path in strict.data.rglob("*") if path.is_file() and b"alice" in path.read_bytes()]
    assert strict.delete(f"/jobs/{first}").is_success and strict.delete(f"/jobs/{second}", headers=BOB).is_success


def test_the_data_directory_is_private(client):
    assert {path.stat().st_mode & 0o777 for path in (client.data, client.data / "jobs")} == {0o700}


@pytest.mark.parametrize(
    "headers, expected",
    [
        ({"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}, "cross_origin"),
        ({"Origin": "http://localhost:3000", "Host": "localhost:8000", "Sec-Fetch-Site": "same-site"}, "cross_origin"),
        ({"Origin": "http://other.example"}, "cross_origin"),
        ({"Origin": "null"}, "cross_origin"),
        ({"Origin": "http://[:x"}, "cross_origin"),
        ({"Origin": "http://rebound.example:8000", "Host": "rebound.example:8000"}, "unknown_host"),
        ({"Origin": "http://a.example:8000", "Host": "a.example:8000", "X-Forwarded-For": "::1"}, "unknown_host"),
        ({"Origin": "http://localhost:8000", "Host": "localhost:8000", "Sec-Fetch-Site": "same-origin"}, None),
        ({"Origin": "http://192.0.2.7:9000", "Host": "192.0.2.7:9000"}, None),
        ({"Origin": "http://labserver:8000", "Host": "labserver:8000"}, None),
        ({"Origin": "https://fit.example", "Sec-Fetch-Site": "same-origin"}, None),
        ({"Origin": "http://fit.example", "Host": "fit.example", "X-Forwarded-For": "192.0.2.7"}, None),
        ({"Host": "fit.example:8000"}, None),
    ],
)
def test_pages_of_other_sites_are_refused_and_proxies_are_not(client, headers, expected):
    response = client.post("/inspect", files={"file": CSV}, headers=headers)
    assert (response.status_code, response.json().get("code")) == (403 if expected else 200, expected)
    assert not [name for name in response.headers if name.startswith("access-control")]


def test_limits_can_be_set(strict):
    for route, size in [("/estimate", 31), ("/jobs", 61)]:
        with sending(strict, route, b"", size * MEBIBYTE) as connection:
            assert connection.recv(100).startswith(b"HTTP/1.1 413")
    undeclared = (b" " * 2**16 for _ in range(17))
    assert strict.post("/estimate", content=undeclared, headers={"content-type": "application/json"}).status_code == 413
    assert code(upload(strict, table(**{f"x{n}": TIMES for n in range(51)}), dt=1)) == (422, "too_many_columns")
    assert code(upload(strict, CSV, model={"drift": "-k*x" + "+0" * 20, "variance": "g"})) == (422, "bad_formula")
    for long in ({"observe": ["x" + "+0" * 20]}, {"jumps": {"rate": "r" + "+0" * 20}}):
        assert code(upload(strict, CSV, model={"drift": {"x": "-k*x"}, "variance": "g"} | long)) == (422, "bad_formula")


def test_an_upload_past_what_memory_holds_is_read_whole(strict):
    content, values = io.BytesIO(), np.random.default_rng(0).normal(size=3_000_000)
    np.save(content, values)
    read = answer(upload(strict, content.getvalue(), "/inspect", dt=1))["input"]
    assert read["samples"] == len(values)
    assert (read["summary"][0]["mean"], read["summary"][0]["sd"]) == pytest.approx((values.mean(), values.std()))


def test_the_quota_and_the_queue_are_limited_and_deleting_makes_room(strict):
    jobs = [submit(strict, bytes(25 * MEBIBYTE))]
    full = upload(strict, bytes(25 * MEBIBYTE), "/jobs")
    assert code(full) == (507, "storage_full") and full.headers["retry-after"]
    strict.delete(jobs.pop())
    jobs += [submit(strict, bytes(25 * MEBIBYTE)), submit(strict, CSV), submit(strict, CSV)]
    assert code(upload(strict, CSV, "/jobs")) == (429, "overloaded")
    until(lambda: metric(strict, 'coarsefit_jobs{status="queued"}') == 3)
    assert all(strict.delete(job).is_success for job in jobs)


def test_a_client_that_drops_mid_upload_leaves_nothing(strict):
    passing, before = strict.data / "jobs" / "passing", set((strict.data / "jobs" / "accepted").iterdir())
    with sending(strict, "/jobs", FILE_PART + bytes(15 * MEBIBYTE), 30 * MEBIBYTE):
        until(lambda: any(path.stat().st_size for path in passing.rglob("input")))
    until(lambda: not any(passing.iterdir()) and in_progress(strict, "open") == 0)
    assert set((strict.data / "jobs" / "accepted").iterdir()) == before


def test_a_form_that_is_cut_short_is_not_fitted(client):
    headers = {"content-type": "multipart/form-data; boundary=b"}
    assert code(client.post("/estimate", content=FILE_PART + CSV.encode(), headers=headers)) == (400, "malformed_body")


def test_overload_is_refused_and_stalled_uploads_give_up_their_places(strict):
    with ExitStack() as stack:
        stalled = [stack.enter_context(sending(strict, "/estimate", FILE_PART, 1000)) for _ in range(3)]
        until(lambda: in_progress(strict, "open") == 3)
        refused = upload(strict, CSV)
        assert code(refused) == (429, "overloaded") and int(refused.headers["retry-after"]) > 0
        assert all(connection.recv(100).startswith(b"HTTP/1.1 408") for connection in stalled)
    answer(upload(strict, CSV, model="ou"))


def assert_comes_to_rest(client):
    until(lambda: in_progress(client, "running") == 0, 10)
    before = sum(client.server.cpu_times()[:2])
    time.sleep(0.5)
    assert sum(client.server.cpu_times()[:2]) - before < 0.1


def test_work_that_times_out_stops_and_holds_up_only_other_work(strict):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(strict.post, "/simulate", json=SLOW)
        until(lambda: in_progress(strict, "running") == 1)
        assert strict.get("/health").is_success and not slow.done()
        assert code(upload(strict, CSV)) == (429, "overloaded")
        assert code(slow.result()) == (422, "timed_out")
    assert_comes_to_rest(strict)


def test_work_that_is_abandoned_stops(client):
    with sending(client, "/simulate", json.dumps(SLOW).encode(), media_type="application/json"):
        until(lambda: in_progress(client, "running") == 1)
    until(lambda: in_progress(client, "running") == 0, 10)


def test_the_page_s_reading_stops_when_it_is_abandoned():
    (unwanted := Event()).set()
    with pytest.raises(Refusal) as raised:
        view(Upload(CSV.encode()), InputFields(), Control(cancelled=unwanted))
    assert raised.value.code == "cancelled"


def workbook_with(member, blocks, declared_size=None):
    plain, result = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["x", *TIMES])
    with (
        zipfile.ZipFile(plain) as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in sorted(source.namelist(), key=lambda name: name == member):
            with target.open(name, "w") as file:
                for block in blocks(source.read(name)) if name == member else [source.read(name)]:
                    file.write(block)
    content = bytearray(result.getvalue())
    if declared_size:
        struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, declared_size)
    return bytes(content)


@pytest.mark.parametrize("kind", ["gzip", "workbook", "workbook that understates its size"])
def test_a_small_file_that_expands_past_the_limit_is_refused_under_a_memory_cap(strict, kind):
    if not hasattr(resource, "prlimit"):
        lacking("only Linux can cap a running process's memory")
    if kind == "gzip":
        content = gzip.compress(bytes(MEBIBYTE)) * 5000
    else:
        blocks = lambda text: [text[:-20], *[b" " * MEBIBYTE] * 201, text[-20:]]  # noqa: E731
        content = workbook_with("xl/sharedStrings.xml", blocks, 200 if "understates" in kind else None)
    answer(upload(strict, CSV, model="ou"))
    cap = strict.server.memory_info().data + 100 * MEBIBYTE
    before = resource.prlimit(strict.server.pid, resource.RLIMIT_DATA, (cap, resource.RLIM_INFINITY))
    try:
        response = upload(strict, content, dt=1)
    finally:
        resource.prlimit(strict.server.pid, resource.RLIMIT_DATA, before)
    assert code(response) == (413, "too_large")


def test_a_stray_cell_is_found_whatever_the_sheet_declares():
    stray = b'<row r="1000000"><c s="0" r="XFD1000000"><v>1</v></c></row></sheetData>'
    content = workbook_with("xl/worksheets/sheet1.xml", lambda text: [text.replace(b"</sheetData>", stray)])
    assert refusal(content, dt=1).code == "too_large"


def test_a_text_of_too_many_cells_is_refused(configure):
    configure(cells=100_000)
    assert refusal(table(x=np.arange(60_000) / 7, y=np.arange(60_000)), dt=1).code == "too_large"


@pytest.mark.parametrize("save", [np.save, np.savez_compressed])
def test_an_array_of_too_many_cells_is_refused(configure, save):
    configure(cells=100_000)
    save(content := io.BytesIO(), np.ones(100_001, np.int8))
    assert refusal(content.getvalue(), dt=1).code == "too_large"


def test_metrics_outlast_strays_in_the_data_directory_and_its_loss(strict):
    workers = strict.data / "jobs" / "workers"
    (workers / "@eaDir").mkdir()
    (workers / ".DS_Store").touch()
    (workers / ("0" * 16)).touch()
    assert metric(strict, "coarsefit_workers") == 1
    away = workers.rename(workers.with_name("away"))
    try:
        assert metric(strict, "coarsefit_workers") == 0
    finally:
        away.rename(workers)


def test_the_log_names_requests_and_holds_no_data(client, strict):
    secret = table(t=TIMES, confidential=ou_at(TIMES) + 7654321)
    headers = {"X-Request-ID": "traced"}
    strict.post(
        "/estimate?q=confidential", files={"file": ("confidential", secret + "1,confidential\n")}, headers=headers
    )
    strict.post("/estimate", content="confidential", headers={"content-type": "multipart/form-data; boundary=b"})
    made_up = strict.get("/confidential").headers["x-request-id"]
    job = submit(client, secret, group="confidential", keep={"t": {"max": 0.1}})
    assert ended(client, job)["status"] == "failed"
    until(lambda: made_up in strict.server.log.read_text())
    (line,) = [event for event in strict.server.events() if event.get("request_id") == "traced"]
    assert (line["route"], line["status"], line["code"]) == ("/estimate", 422, "not_a_number")
    for text in (strict.server.log.read_text(), client.server.log.read_text(), strict.get("/metrics").text):
        assert not [each for each in ("confidential", "7654321.", "alice", job[6:]) if each in text]
    assert all(json.loads(line)["event"] for line in strict.server.log.read_text().splitlines())
    assert metric(strict, 'coarsefit_requests_total{method="POST",route="/estimate",status="422"}') >= 1


def test_every_setting_is_documented():
    manual = (Path(__file__).resolve().parents[2] / "docs" / "deployment.md").read_text(encoding="utf-8")
    assert not [name for name in Settings.model_fields if f"`{name.upper()}`" not in manual]
