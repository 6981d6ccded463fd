"""Every curl command of the manual, as it is written, against a live server."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs" / "guides").glob("*.md"))]
# A command runs to the end of its line, except inside quotes or after a backslash. What it is piped into is left off.
CURL = re.compile(r"""(?ms)^(?:\$ )?curl ((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\n'"\\|>#])*)""")


def curl_arguments(text):
    return [found for block in re.findall(r"(?ms)^```sh\n(.*?)^```", text) for found in CURL.findall(block)]


COMMANDS = [
    pytest.param(arguments, id=f"{page.stem}-{number}")
    for page in PAGES
    for number, arguments in enumerate(curl_arguments(page.read_text(encoding="utf-8")), 1)
]


def test_commands_are_found_whole():
    page = '```sh\nmake run\ncurl a \\\n  --json \'{"x":\n "|"}\' | jq .x\ncurl b > out\n```\n\n```json\ncurl c\n```\n'
    assert [each.split() for each in curl_arguments(page)] == [["a", "\\", "--json", '\'{"x":', '"|"}\''], ["b"]]


@pytest.mark.parametrize("page", PAGES[1:], ids=lambda page: page.stem)
def test_each_guide_has_a_command(page):
    assert curl_arguments(page.read_text(encoding="utf-8"))


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
@pytest.mark.parametrize("arguments", COMMANDS)
def test_a_command_answers(client, tmp_path, arguments):
    assert "localhost:8000" in arguments
    arguments = arguments.replace("localhost:8000", client.base_url.netloc.decode())
    body = tmp_path / "body"
    command = f"curl --noproxy '*' --max-time 120 --output '{body}' --write-out '%{{http_code}}' {arguments}"
    run = subprocess.run(["sh", "-c", command], cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.stdout == "200", body.read_text(encoding="utf-8") if body.exists() else run.stderr
