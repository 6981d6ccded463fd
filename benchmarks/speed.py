"""The time of every preset, method, format and route: in process, over HTTP, and as a command."""

import argparse
import gzip
import io
import json
import secrets
import subprocess
import tempfile
import time
from functools import cache, partial
from pathlib import Path

import netCDF4
import numpy as np
import polars as pl
from cases import CASES, ou
from coarsefit import estimate
from coarsefit.api.pipeline import warm_up
from serving import COMMAND, serving

SMALL, LARGE = 4000, 400_000
SLOW = ("van der Pol, velocity hidden", "Stated jumps", "`heston`", "`switching`")  # get a tenth of the large record
FORMAT_ROWS = 200_000
ROUTES = {
    "/simulate: formulas, 1e6 samples as npz": {
        "model": {"drift": "x - x^3", "variance": 1},
        "samples": 10**6,
        "dt": 0.01,
    },
    "/simulate: `two-scale`, as JSON": {"system": "two-scale"},
    "/simulate: `lorenz`, as JSON": {"system": "lorenz"},
    "/simulate: `kuramoto-sivashinsky`, as JSON": {"system": "kuramoto-sivashinsky"},
    "/homogenize: a potential": {"potential": "cos(x)", "diffusivity": 0.5},
    "/homogenize: Taylor-Green, κ = 0.01": {"velocity": ["-sin(x)*cos(y)", "cos(x)*sin(y)"], "diffusivity": 0.01},
    "/homogenize: a smooth permeability": {"permeability": "2 + sin(x)*cos(y)"},
    "/permeability: 1,000 readings": {
        "readings": {"x": (x := np.linspace(0.01, 0.99, 1000)).tolist(), "value": (x * (1 - x)).round(2).tolist()}
    },
}


def milliseconds(work):
    """The median of up to five runs, as many as fit in a second."""
    times = []
    while len(times) < 5 and sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return f"{1000 * np.median(times):,.0f}"


def table_of(data):
    states = {f"x{k + 1}": column for k, column in enumerate(data["values"].T)}
    return pl.DataFrame({name: data[name] for name in ("track", "time") if name in data} | states)


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def as_form(fields):
    return {name: value if isinstance(value, str) else json.dumps(value) for name, value in fields.items() if value}


def upload(client, content, form):
    client.post("/estimate", files={"file": content}, data=form).raise_for_status()


def command(*words):
    assert subprocess.run([COMMAND, *words], stdout=subprocess.DEVNULL).returncode in (0, 4)  # 4 is a poor verdict


def fits(client, folder, seed, only):
    print(f"| Request | Python, {SMALL:,} | {LARGE:,} | HTTP, {SMALL:,} | {LARGE:,} | Command, {SMALL:,} | {LARGE:,} |")
    print("|---" * 7 + "|")
    made, file = cache(lambda make, size: make(size, seed)), folder / "record.parquet"
    for name, (make, fields) in CASES.items():
        columns = []
        for size in (SMALL, LARGE // 10 if name in SLOW else LARGE) if only in name else ():
            data = made(make, size)
            table = table_of(data)
            table.write_parquet(file, compression="uncompressed")
            states = [name for name in table.columns if name.startswith("x")]
            form = as_form(fields | {"state": states, "dt": data.get("dt"), "period": data.get("period")})
            options = [f"--{name}={value}" for name, value in form.items()]
            post, run = partial(upload, client, file.read_bytes(), form), partial(command, "estimate", file, *options)
            columns.append([milliseconds(work) for work in (partial(estimate, **data, **fields), post, run)])
        if columns:
            print(f"| {name}{' †' * (name in SLOW)} | {' | '.join(np.transpose(columns).ravel())} |", flush=True)


def formats(client, folder, seed):
    values = ou(FORMAT_ROWS, seed)["values"][:, 0].round(6)
    table = pl.DataFrame({"time": np.arange(FORMAT_ROWS) / 20, "x": values})
    stamps = table.with_columns(time=pl.from_epoch(pl.int_range(FORMAT_ROWS) * 50 + 17 * 10**11, "ms"))
    with netCDF4.Dataset(folder / "record.nc", "w") as dataset:
        dataset.createDimension("time", FORMAT_ROWS)
        for column in table:
            dataset.createVariable(column.name, "f8", "time")[:] = column.to_numpy()
    files = {
        "CSV": saved(table.write_csv),
        "CSV with timestamps": saved(stamps.write_csv),
        "CSV with semicolons and decimal commas": saved(partial(table.write_csv, separator=";", decimal_comma=True)),
        "CSV, gzipped": gzip.compress(saved(table.write_csv)),
        "Aligned text": saved(lambda file: np.savetxt(file, table.to_numpy(), "%14.6f", header="time x")),
        "xlsx": saved(table.write_excel),
        "Parquet": saved(table.write_parquet),
        "NetCDF": (folder / "record.nc").read_bytes(),
        "JSON records": saved(table.write_json),
        "JSON Lines": saved(table.write_ndjson),
        "npz": saved(lambda file: np.savez(file, **table.to_dict())),
    }
    print(f"| `ou` on {FORMAT_ROWS:,} rows | MB | HTTP | Command |\n|---|---|---|---|")
    for name, content in files.items():
        (folder / "record").write_bytes(content)
        post = partial(upload, client, content, {"model": "ou"})
        run = partial(command, "estimate", folder / "record", "--model=ou")
        print(f"| {name} | {len(content) / 1e6:.1f} | {milliseconds(post)} | {milliseconds(run)} |", flush=True)


def starts():
    example = Path(__file__).parents[1] / "examples" / "double_well_simulated.csv"
    print("| Command | Time |\n|---|---|")
    for words in (["--help"], ["inspect", example], ["estimate", example, "--model=double-well"]):
        print(f"| `{words[0]}` | {milliseconds(partial(command, *words))} |", flush=True)


def routes(client):
    print("| Route | HTTP |\n|---|---|")
    for name, body in ROUTES.items():
        accept = {"Accept": "application/x-npz" if "npz" in name else "application/json"}
        post = partial(client.post, name.partition(":")[0], json=body, headers=accept)
        post().raise_for_status()
        print(f"| {name} | {milliseconds(post)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--only", default="", help="part of a request's name, `formats`, `routes` or `starts`")
    options = parser.parse_args()
    print(f"seed {options.seed}; times in ms")
    warm_up()
    with serving() as (client, _, _), tempfile.TemporaryDirectory() as folder:
        fits(client, Path(folder), options.seed, options.only)
        if options.only in "formats":
            formats(client, Path(folder), options.seed)
        if options.only in "routes":
            routes(client)
        if options.only in "starts":
            starts()


if __name__ == "__main__":
    main()
