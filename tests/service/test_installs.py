"""The project as users install it, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from processes import EVERYTHING, ended, serving, submit

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "double_well_simulated.csv"
USE_THE_CLIENT = """
import sys, coarsefit_client
from coarsefit_client.api.fitting import estimate
from coarsefit_client.models import EstimateForm
from coarsefit_client.types import File

assert coarsefit_client.__file__.startswith(sys.prefix)
body = EstimateForm(file=File(open(sys.argv[2], "rb"), "well.csv"), model="double-well")
client = coarsefit_client.Client(sys.argv[1], httpx_args={"trust_env": False})
print(estimate.sync(client=client, body=body).parameters["sigma"].value)
"""

pytestmark = pytest.mark.skipif(not EVERYTHING, reason="installing takes minutes: set COARSEFIT_TEST_EVERYTHING=1")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_install_serves_and_estimates(tmp_path, monkeypatch, way):
    """From the wheel with the pinned libraries; from git with whichever pip picks."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("COARSEFIT_CACHE_DIR", str(tmp_path / "kernels"))
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", venv, cwd=tmp_path)
    install = (venv / "bin" / "python", "-m", "pip", "install", "--quiet")
    if way == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
        run(*install, "--no-deps", "--require-hashes", "--requirement", ROOT / "requirements.txt", cwd=tmp_path)
        run(*install, "--no-index", *tmp_path.glob("*.whl"), cwd=tmp_path)
    else:
        run(*install, f"git+{ROOT.as_uri()}", cwd=tmp_path)
    with serving(tmp_path, [venv / "bin" / "coarsefit"]) as client:
        sigma = float(run(venv / "bin" / "python", "-c", USE_THE_CLIENT, str(client.base_url), EXAMPLE, cwd=tmp_path))
        assert sigma == pytest.approx(0.7, abs=0.05)
        job = ended(client, submit(client, EXAMPLE.read_bytes(), model="double-well"))
        assert job["result"]["parameters"]["sigma"]["value"] == pytest.approx(sigma)
        assert client.get("/").is_success and client.get("/docs").is_success
    shutil.rmtree(venv)
