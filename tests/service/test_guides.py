"""Every curl command of the manual, as it is written, against a live server.

Answers are held to the truth in the first lines of the example files, and to what the guides say of them.
"""

import contextlib
import json
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs" / "guides").glob("*.md"))]
# A command runs to the end of its line, except inside quotes or after a backslash. What it is piped into is left off.
CURL = re.compile(r"""(?ms)^(?:\$ )?curl ((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\n'"\\|>#])*)""")


def curl_arguments(text):
    return [found for block in re.findall(r"(?ms)^```sh\n(.*?)^```", text) for found in CURL.findall(block)]


def stated(example, pattern):
    """The numbers that stand in place of each # of the pattern, in the comments of an example file."""
    lines = (ROOT / "examples" / example).read_text(encoding="utf-8").splitlines()
    expression = r"(-?\d+(?:\.\d+)?(?:e-?\d+)?)".join(map(re.escape, pattern.split("#")))
    return [float(each) for each in re.search(expression, " ".join(lines[:5])).groups()]


def assert_near(estimate, truth, precision):
    """Within three standard errors, which are themselves small enough to mean something."""
    assert abs(estimate["value"] - truth) < 3 * estimate["stderr"] and estimate["stderr"] < precision


def verdict(answer):
    return answer["verdict"]["status"], *(reason["code"] for reason in answer["verdict"]["reasons"])


def check_readme(fit):
    rate, sigma, amplitude, rise = stated(
        "season_simulated.csv", "rate # a day and sigma #, on a yearly cycle of amplitude # and a rise of #"
    )
    trend, cycle, _ = (part["parameters"] for part in fit["parts"])
    assert verdict(fit) == ("reliable",)
    assert_near(fit["parameters"]["rate"], rate, 0.02)
    assert_near(fit["parameters"]["sigma"], sigma, 0.05)
    assert_near(cycle["amplitude"], amplitude, 0.2)
    assert_near(trend["range"], rise, 0.5)


def check_resilience(rolled, linear, dated):
    first, last, sigma = stated("slowing_simulated.csv", "falls from # to # a year, and the volatility is #")
    rolling, slope = rolled["rolling"], (last - first) / 150
    (test,) = rolling["resilience"]
    assert {"trend", "cycle"} <= {part["kind"] for part in rolled["parts"]} and "not_stationary" in verdict(rolled)
    assert test["conclusion"] == "loss" and rolling["trends"]["sigma"]["p_value"] > 0.05
    for estimate in (test["slope"], rolling["trends"]["rate"]["slope"], linear["parameters"]["a"]):
        assert_near(estimate, slope, -slope / 2)
    assert rolling["parameters"]["sigma"]["value"] == pytest.approx([sigma] * len(rolling["times"]), rel=0.15)
    for name, truth in zip(
        ("rate", "sigma"), stated("age_models_simulated.csv", "rate # per ka and volatility #"), strict=True
    ):
        assert_near(dated["parameters"][name], truth, 0.2 * truth)
    assert dated["ages"]["stderr"]["rate"] ** 2 > dated["parameters"]["rate"]["stderr"] ** 2 / 2


def check_finance(whole, one_day, several):
    found, truths = several["volatility"], stated("assets_simulated.csv", "with CCC are #, #, #")
    assert found["assets"] == ["AAA", "BBB", "CCC"] and verdict(several) == ("reliable",)
    for (a, b), truth in zip([(0, 1), (0, 2), (1, 2)], truths, strict=True):
        low, high = found["correlation_interval"][a][b]
        assert found["correlation_by_lag"]["correlation"][0][a][b] < low < truth < high < low + 0.3
    for asset, truth in zip(found["by_asset"], stated("assets_simulated.csv", "variances are #, #, #"), strict=True):
        assert_near(asset["integrated_variance"], truth, 0.2 * truth)

    variances = stated("ticks_simulated.csv", "variances are #, #, #")
    jumps, volatility = stated("ticks_simulated.csv", "a jump each day: #, #, #"), whole["volatility"]
    assert verdict(whole) == verdict(one_day) == ("reliable",)
    total = whole["parameters"]["integrated_variance"]
    assert_near(total, sum(variances), 1.5e-5)
    assert_near(one_day["parameters"]["integrated_variance"], variances[1], 1e-5)
    assert ([day["date"] for day in one_day["volatility"]["days"]], one_day["level"]) == (["2024-03-05"], 0.99)
    for day, truth in zip(volatility["days"], variances, strict=True):
        assert day["interval"][0] < truth < day["interval"][1]
    assert sum(day["integrated_variance"] for day in volatility["days"]) == pytest.approx(total["value"])
    found = sorted(volatility["jumps"]["largest"], key=lambda jump: jump["time"])
    assert [jump["size"] for jump in found] == pytest.approx(jumps, abs=7e-4)
    assert volatility["years"] == pytest.approx(3 / 252, rel=0.01)


def check_ocean(reading, whole, region, mapped):
    middle, swing = stated("jet_simulated.csv", "K_xx = # + # tanh")
    cells = [cell for cell in mapped["map"]["cells"] if cell["samples"] > 700]
    assert len(cells) >= 8 and verdict(mapped) == ("reliable",)
    for cell in cells:
        along = middle + swing * np.tanh((cell["x"] + 40) / 3)
        for name, truth in {"K_xx": along, "K_yy": 0.6 * along}.items():
            assert_near(cell[name], truth, 0.7 * truth)
        assert (cell["u"]["value"] > 0) == (cell["y"] == 34.5)

    assert (whole["method"], region["method"]) == ("velocity-spectrum", "single-particle")
    u, v, *tensor, days = stated(
        "drifters_simulated.csv", "u = #, v = #, K_xx = #, K_xy = #, K_yy = # (m and s), with a time scale of # days"
    )
    assert reading["input"]["tracks"] == 12
    for fit, seconds, unit, vagueness in ((whole, 1, "m²/s", 1), (region, 86400, "m²/d", 1.75)):  # fewer fixes
        assert verdict(fit) == ("reliable",) and fit["parameters"]["K_xx"]["unit"] == unit
        for name, truth in {"u": u, "v": v}.items():
            assert_near(fit["parameters"][name], truth * seconds, 0.01 * seconds)
        for name, truth in zip(("K_xx", "K_xy", "K_yy"), tensor, strict=True):
            assert_near(fit["parameters"][name], truth * seconds, 500 * vagueness * seconds)
        assert_near(fit["dispersion"]["time_scale"], days * 86400 / seconds, 20_000 * vagueness / seconds)
    drifter, days_still = stated("drifters_simulated.csv", "drifter # lies still for its last # days")
    (still,) = whole["dispersion"]["aground"]["stretches"]
    assert float(still["track"]) == drifter
    assert still["samples"] * reading["input"]["dt"] / 86400 == pytest.approx(days_still, abs=1)


def check_palaeoclimate(reading, one_noise, two_noises):
    linear, centre, cubic, _, threshold, below, above = stated(
        "ice_core_simulated.csv", "drift #*(x + #) - #*(x + #)^3, volatility where(x < #, #, #)"
    )
    assert reading["input"]["direction"] == "backward"
    assert "variance_misfit" in verdict(one_noise) and verdict(two_noises) == ("reliable",)
    assert below < one_noise["parameters"]["sigma"]["value"] < above
    for name, truth in {"threshold": threshold, "sigma_below": below, "sigma_above": above}.items():
        assert_near(two_noises["parameters"][name], truth, 0.35)
    for fit in (one_noise, two_noises):
        assert fit["input"]["samples"] == 3001 and len(fit["passages"]) == 2
        for well, side in zip(fit["landscape"]["wells"], (-1, 1), strict=True):
            assert well["interval"][0] < side * np.sqrt(linear / cubic) - centre < well["interval"][1]
    cycle = two_noises["events"]["cycle"]
    assert cycle["model_range"][0] < cycle["mean"] < cycle["model_range"][1]
    assert len(two_noises["smoothed"]["elapsed"]) == 3001


def check_particles(reading, camera, binding):
    fast_share, fast, slow_share, slow = stated("tracks_simulated.csv", "#% of tracks with D = # µm²/s, #% with #")
    assert (reading["input"]["track"], reading["input"]["time"]) == (["track"], "frame")
    assert verdict(camera) == ("doubtful", "mixed_diffusivity")
    populations = camera["mixture"]["populations"]
    for found, diffusivity, share in zip(populations, (slow, fast), (slow_share, fast_share), strict=True):
        assert_near(found["diffusivity"], diffusivity, 0.05 * diffusivity)
        assert_near(found["share_of_tracks"], share / 100, 0.03)
    assert populations[1]["share_of_steps"]["value"] < populations[1]["share_of_tracks"]["value"]
    assert_near(camera["displacement"]["exponent"], 1, 0.1)
    own = [[t["diffusivity"] for t in camera["tracks"] if t["population"] == k and t["samples"] > 5] for k in (1, 2)]
    assert [np.mean(each) for each in own] == pytest.approx([slow, fast], rel=0.1)

    *diffusivities, unbinding, rebinding = stated(
        "binding_simulated.csv", "D = # µm²/s, free with #; unbinding at # /s, binding at # /s"
    )
    states, transitions = binding["switching"]["states"], binding["switching"]["transitions"]
    assert verdict(binding) == ("reliable",)
    for state, transition, diffusivity, rate in zip(
        states, transitions, diffusivities, (unbinding, rebinding), strict=True
    ):
        assert_near(state["diffusivity"], diffusivity, 0.06 * diffusivity)
        assert_near(transition["rate"], rate, 0.12 * rate)
    for name in ("occupancy", "share_of_molecules"):
        assert_near(states[0][name], rebinding / (unbinding + rebinding), 0.03)


def check_traps(trap, diode):
    stiffness, friction = stated("trap_simulated.csv", "stiffness # N/m, friction # N s/m")
    assert verdict(trap) == verdict(diode) == ("reliable",)
    assert_near(trap["trap"]["x"]["stiffness"], stiffness, 0.05 * stiffness)
    assert_near(trap["trap"]["x"]["friction"], friction, 0.05 * friction)
    corner, detector, drag, _, sensitivity = stated(
        "photodiode_simulated.csv", "frequency # Hz, detector # Hz; friction # N s/m, # K; # m/V"
    )
    truths = {"corner_frequency": corner, "detector_frequency": detector, "sensitivity": sensitivity}
    for name, truth in (truths | {"stiffness": 2 * np.pi * corner * drag}).items():
        assert_near(diode["trap"]["x"][name], truth, 0.08 * truth)
    assert_near(diode["parameters"]["gain"], 1e-9 / sensitivity, 0.005)


def check_animals(collar):
    area, crossing, speed, persistence = stated(
        "collar_simulated.csv", "a range of # km², crossed in # days; a speed of # km/d, held for # days"
    )
    assert verdict(collar) == ("reliable",)
    assert_near(collar["movement"]["area"], 1e6 * area, 2e5 * area)
    assert_near(collar["movement"]["speed"], 1e3 * speed, 20 * speed)
    for mode, truth in zip(collar["modes"], (crossing, persistence), strict=True):
        assert_near(mode["decay_time"], truth, 0.2 * truth)
    assert [len({row for part in collar["parts"] for row in part["rows"]})] == stated("collar_simulated.csv", "# wild")


def check_molecules(fourier, splines, windows):
    assert verdict(windows) == verdict(fourier) == verdict(splines) == ("reliable",)
    height, tilt, usual, dip = stated("umbrella_simulated.csv", "F/kT = # (x² - 1)² + # x, D = # (1 - # exp")
    profile = windows["free_energy"]
    x, found, upper = map(np.array, (profile["grid"], profile["energy"]["value"], profile["energy"]["upper"]))
    energy, inside = 8.314e-3 * 300 * (height * (x**2 - 1) ** 2 + tilt * x), np.abs(x) < 1.3
    assert (np.abs(found - energy + energy[found.argmin()]) <= 1.5 * (upper - found))[inside].all()
    assert (upper - found)[inside].max() < 6
    expected = usual * (1 - dip * np.exp(-2 * x[inside] ** 2))
    found, upper = (np.array(profile["diffusivity"][key])[inside] for key in ("value", "upper"))
    assert (np.abs(found - expected) <= 1.5 * (upper - found)).all() and np.median(upper / found) < 1.1

    second, first, mean, swing = stated(
        "dihedral_simulated.colvar", "F/kT = # cos(2 phi) - # cos(phi), D = (# + # cos(phi))"
    )
    for fit, unit, thermal_energy in ((fourier, "kJ/mol", 8.314e-3 * 300), (splines, "kT", 1)):
        profile = fit["free_energy"]
        phi = np.array(profile["grid"])
        energy = second * np.cos(2 * phi) - first * np.cos(phi)
        assert profile["unit"] == unit
        found, upper = (np.array(profile["energy"][key]) / thermal_energy for key in ("value", "upper"))
        errors, truth = (upper - found) / 1.96, energy - energy[found.argmin()]
        assert (np.abs(found - truth) <= 3 * errors + 1e-9).all() and errors.max() < 0.3
        assert profile["diffusivity"]["value"] == pytest.approx(mean + swing * np.cos(phi), abs=0.15)


def test_commands_are_found_whole():
    page = '```sh\nmake run\ncurl a \\\n  --json \'{"x":\n "|"}\' | jq .x\ncurl b > out\n```\n\n```json\ncurl c\n```\n'
    assert [each.split() for each in curl_arguments(page)] == [["a", "\\", "--json", '\'{"x":', '"|"}\''], ["b"]]


def answer_to(arguments, client, body):
    assert "localhost:8000" in arguments
    arguments = arguments.replace("localhost:8000", client.base_url.netloc.decode())
    command = f"curl --noproxy '*' --max-time 120 --output '{body}' --write-out '%{{http_code}}' {arguments}"
    run = subprocess.run(["sh", "-c", command], cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.stdout == "200", body.read_text(encoding="utf-8") if body.exists() else run.stderr
    return json.loads(body.read_bytes())


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_s_commands_find_the_truth(client, tmp_path, page):
    """A page needs a check of its own, which takes an answer for each of its commands."""
    text = page.read_text(encoding="utf-8")
    commands = curl_arguments(text)
    answers = [answer_to(each, client, tmp_path / "body") for each in commands]
    globals()[f"check_{page.stem.lower()}"](*answers)
    for command, answer in zip(commands, answers, strict=True):
        if saved := re.search(re.escape(command) + r"> (\w+\.json)", text):
            (tmp_path / saved[1]).write_text(json.dumps(answer))
    draw_figures(text, tmp_path)


def draw_figures(text, folder):
    """Runs each piece of Python that saves a figure, beside the answers that the page's commands saved."""
    (folder / "examples").symlink_to(ROOT / "examples")
    for code in re.findall(r"(?ms)^```python\n(.*?)^```", text):
        if figure := re.search(r'savefig\("(.*)"\)', code):
            with contextlib.chdir(folder):
                exec(code, {})
            assert (folder / figure[1]).stat().st_size > 5000
