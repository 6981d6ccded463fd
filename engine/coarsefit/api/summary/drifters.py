"""What a summary says of drifters."""

from collections.abc import Iterator

from coarsefit.api.summary.blocks import Block, Line, Notes, Table
from coarsefit.api.summary.figures import Json, counted, plus_minus, short, with_unit
from coarsefit.core.units import DAY

MOST_CELLS = 20
_MEAN_FLOWS = {"common": "common to all tracks", "by track": "removed track by track", "by place": "removed by place"}


def _days_in(time: float, unit: str | None) -> float | None:
    """The factor to days, for seconds that are too many to read."""
    return 1 / DAY if unit == "s" and time > DAY / 10 else None


def duration(time: float, unit: str | None) -> str:
    factor = _days_in(time, unit)
    return with_unit(short(time * factor), "d") if factor else with_unit(short(time), unit)


def in_days(time: Json | None) -> Json | None:
    if time is None or not (factor := _days_in(time["value"], time["unit"])):
        return time
    interval = [end * factor for end in time["interval"]]
    return {"value": time["value"] * factor, "stderr": time["stderr"] * factor, "interval": interval, "unit": "d"}


def notes(dispersion: Json) -> Iterator[Line]:
    yield "Mean flow", _MEAN_FLOWS[dispersion["mean_flow"]]
    if (aground := dispersion["aground"])["tracks"]:
        yield "Aground", f"{counted(aground['samples'], 'sample')} of {counted(aground['tracks'], 'track')} left out"
    wild = dispersion.get("wild_fixes") or {}
    done = [f"{count:,} set aside"] if (count := wild.get("count")) else []
    done += [f"tracks cut at {counted(cuts, 'lasting leap')}"] if (cuts := wild.get("cuts")) else []
    if done:
        yield "Wild fixes", "; ".join(done)


def cell_table(grid: Json | None) -> Iterator[Block]:
    if not grid:
        return
    estimated = [cell for cell in grid["cells"] if cell["K_xx"]]
    fullest = sorted(estimated, key=lambda cell: -cell["samples"])[:MOST_CELLS]
    size = f"{grid['size']:g}°" if grid["unit"] == "°" else with_unit(f"{grid['size']:g}", grid["unit"])
    text = f"{counted(len(grid['cells']), 'cell')} of {size}: {len(estimated):,} with estimates, "
    text += f"{sum(cell['trust'] == 'reliable' for cell in estimated):,} of them reliable"
    yield Notes([("Map", text + f". The {MOST_CELLS} fullest:" * (len(estimated) > MOST_CELLS))])
    rows = [
        [
            *(f"{cell[axis]:g}" for axis in "xy"),
            f"{cell['samples']:,}",
            *(short(cell[name]["value"], 2) for name in "uv"),
            *(plus_minus(cell[name]) for name in ("K_xx", "K_yy")),
            duration(scale["value"], scale["unit"]) if (scale := cell["time_scale"]) else "",
            cell["trust"],
        ]
        for cell in sorted(fullest, key=lambda cell: (cell["y"], cell["x"]))
    ]
    if rows:
        place = ["Lon", "Lat"] if grid["unit"] == "°" else ["x", "y"]
        yield Table([*place, "Fixes", "u", "v", "K_xx", "K_yy", "Time scale", "Trust"], rows, ">>>>>>>><")
