"""What a summary says of particles, molecules and animals."""

from collections.abc import Iterator

from coarsefit.api.summary.blocks import Line, Table
from coarsefit.api.summary.figures import Json, counted, curve_rows, short, skewed

MOST_TURNS, MOST_TRACKS, PROFILE_POINTS = 12, 10, 12
_SHARES = ("share_of_tracks", "occupancy", "share_of_molecules")
_READABLE = {"m²": (1e-6, "km²"), "m/d": (1e-3, "km/d"), "m/h": (1e-3, "km/h"), "m/s": (86.4, "km/d")}


def parameters(answer: Json) -> Iterator[tuple[str, Json | None]]:
    if displacement := answer.get("displacement"):
        yield "displacement exponent", displacement["exponent"]
    switching = answer.get("switching") or {}
    kinds = {"population": (answer.get("mixture") or {}).get("populations"), "state": switching.get("states")}
    for kind, listed in kinds.items():
        for number, each in enumerate(listed or [], 1):
            yield f"{kind} {number}: D", each["diffusivity"]
            yield from ((f"{kind} {number}: {name.replace('_', ' ')}", each.get(name)) for name in _SHARES)
    for each in switching.get("transitions", []):
        yield f"rate from {each['origin']} to {each['destination']}", each["rate"]
    yield from ((f"cage's {name.replace('_', ' ')}", each) for name, each in (answer.get("cage") or {}).items())
    for symbol, trap in (traps := answer.get("trap") or {}).items():
        is_bead = answer["model"]["preset"] == "trap" or trap["stiffness"]
        shown = {name: each for name, each in trap.items() if is_bead or name == "diffusivity"}
        yield from ((name.replace("_", " ") + f" along {symbol}" * (len(traps) > 1), shown[name]) for name in shown)
    if current := (answer.get("free_energy") or {}).get("current"):
        yield from (("net velocity", current["velocity"]), ("drive for each turn", current["drive"]))


def notes(answer: Json) -> Iterator[Line]:
    switching, mixture = answer.get("switching") or {}, answer.get("mixture") or {}
    for number, state in enumerate(switching.get("states", [])):
        yield "" if number else "Dwell times", f"{skewed(state['dwell_time'])} in state {number + 1}"
    if (frames := (switching or mixture).get("frames_averaged", 1)) > 1:
        tracks = f", in the {counted(mixture['tracks'], 'track')} that last long enough" if mixture else ""
        yield "Averaged", f"{frames} frames at a time, to outlast a memory of the steps{tracks}"
    if movement := answer.get("movement"):
        yield from _movement(movement)
    if energy := answer.get("free_energy"):
        yield from _free_energy(energy)


def tables(answer: Json) -> Iterator[Table]:
    if tracks := answer.get("tracks"):
        rows = [
            [
                each["track"],
                f"{each['samples']:,}",
                f"{short(each['diffusivity'])} ({short(each['lower'])} to {short(each['upper'])})",
                f"{each['population']} ({each['probability']:.0%})" * bool(answer.get("mixture")),
            ]
            for each in tracks[:MOST_TRACKS]
        ]
        more = [[f"and {len(tracks) - MOST_TRACKS:,} more", "", "", ""]] * (len(tracks) > MOST_TRACKS)
        yield Table(["Track", "Samples", "D (interval)", "Population"], rows + more, "<>>>")
    if answer["model"]["preset"] == "free-energy" and (profile := answer.get("free_energy")):
        rows = curve_rows(profile["grid"], [profile["energy"], profile["diffusivity"]], PROFILE_POINTS)
        unit = f" in {profile['unit']}" if profile["unit"] else ""
        yield Table(["x", f"Free energy{unit} (band)", "Diffusivity (band)"], rows, ">>>")


def _movement(movement: Json) -> Iterator[Line]:
    speed = movement["speed"]
    yield "Speed", f"{_readable(speed)}, as a root mean square" if speed else "not seen: the fixes are too far apart"
    if movement["area"]:
        crossings = f", crossed about {movement['crossings']:.0f} times" if movement.get("crossings") else ""
        yield "95% area", _readable(movement["area"]) + crossings


def _readable(estimate: Json) -> str:
    """In kilometres, where the metres run to thousands."""
    factor, unit = _READABLE.get(estimate["unit"], (0.0, ""))
    if estimate["value"] * factor < 1:
        return skewed(estimate)
    interval = [end and end * factor for end in estimate["interval"]]
    return skewed({"value": estimate["value"] * factor, "interval": interval, "unit": unit})


def _free_energy(energy: Json) -> Iterator[Line]:
    """Its own turning points, which are not the drift's where the variance changes. A lone well says nothing new."""
    if energy["unit"] is None:
        return
    if energy["energy"] is None:
        yield from [("Free energy", energy["withheld"])] * bool(energy["current"])
        return
    grid, heights = energy["grid"], energy["energy"]["value"]
    turns = [
        f"{'minimum' if here < before else 'maximum'} {here:.1f} {energy['unit']} near {short(x)}"
        for x, before, here, after in zip(grid[1:], heights, heights[1:], heights[2:], strict=False)
        if None not in (before, here, after) and (here - before) * (after - here) < 0
    ]
    if 1 < len(turns) <= MOST_TURNS:
        yield "Free energy", ", ".join(turns)
