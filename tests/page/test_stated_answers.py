"""The answers of models with hidden states, inputs and jumps are drawn."""

import numpy as np
import pytest
from coarsefit import estimate, simulate
from coarsefit_service.cli import app
from coarsefit_service.web.report import html_report
from playwright.sync_api import expect
from typer.testing import CliRunner
from visitor import figures, walk, write_table

SWING = {"drift": {"q": "v", "v": "-g*v + q - q^3 + u"}, "volatility": {"v": "s"}, "observe": "q"}
HERD = {"drift": {"n": "g*(3 - n) + u/9"}, "volatility": {"n": "s/5"}, "observe": "exp(n)"}
LEAPS = {"drift": "u - g*x", "volatility": "s", "jumps": {"rate": 0.2, "sd": 3}}


@pytest.mark.parametrize(("model", "states", "noise"), [(SWING, 2, 0.1), (HERD, 1, 2), (LEAPS, 1, 0.5)])
def test_every_state_has_its_path(visit, tmp_path, model, states, noise):
    inputs = {"u": 0.2 * np.sin(np.arange(800) / 30)}
    path = simulate(model, {"g": 1, "s": 0.8}, dt=0.2, inputs=inputs, noise=noise, start=[2] * states, seed=1)
    path[300:330] = np.nan
    result = estimate(path, dt=0.2, model=model, inputs=inputs, include=["smoothed", "events"])
    (report := tmp_path / "report.html").write_text(html_report(result.model_dump_json(), "fit"), encoding="utf-8")
    page = visit().page
    page.goto(report.as_uri())
    assert figures(page)[0].startswith("The record")
    expect(page.locator("figure").first.locator("svg svg")).to_have_count(states)
    expect(page.locator(".estimates tr", has_text="Observation noise")).to_have_count(1)
    assert "undefined" not in page.locator("main").inner_text()


def test_the_command_lines_report_draws_a_window_of_years(visit, tmp_path):
    days = np.arange("2014-01-01", "2018-01-01", dtype="datetime64[D]").astype(str)
    data, report = write_table(tmp_path / "days.txt", {"date": days, "x": walk(len(days))}), tmp_path / "report.html"
    CliRunner().invoke(app, ["estimate", str(data), "-m", "brownian", "--window", "2015,2016", "--report", str(report)])
    page = visit().page
    page.goto(report.as_uri())
    assert figures(page)[0].startswith("The record")
