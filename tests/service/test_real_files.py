"""Files as scientists downloaded them, against counts and means that were computed separately."""

import json

import pytest
from tables import read


def test_the_input_of_each_real_file(shared_data, subtests):
    for entry in json.loads((shared_data / "expected.json").read_text(encoding="utf-8")):
        if not isinstance(entry["expect"], dict):
            continue
        with subtests.test(entry["file"]):
            fields = {name: value for name, value in entry["form"].items() if name != "model"}
            report = read((shared_data / entry["file"]).read_bytes(), **fields).report
            found = {f"input.{name}": value for name, value in report} | {
                "input.summary.0.mean": report.summary[0].mean
            }
            for path in found.keys() & entry["expect"].keys():
                wanted = entry["expect"][path]
                if isinstance(wanted, list):
                    wanted = pytest.approx(sum(wanted) / 2, abs=(wanted[1] - wanted[0]) / 2)
                assert found[path] == wanted, path
