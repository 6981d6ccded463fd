"""What the defaults make of each real record in a folder of third-party data: the model, the parts and the verdict."""

import argparse
import re
import time
from pathlib import Path

import coarsefit

GLACIAL = {"window": [20_000, 70_000]}
DAYS, YEARS = {"report_time_unit": "d"}, {"report_time_unit": "yr"}
RECORDS = {  # only what is needed to read each, and no model
    "NGRIP δ¹⁸O, 20-year, 70 to 20 ka": ("palaeo/NGRIP.csv", {"state": "δ18O", "window": [20, 70]}),
    "NGRIP, 50-year": ("palaeo/ngripRAW.csv", GLACIAL),
    "NGRIP, 5 cm": ("palaeo/NGRIP_5cm.csv", {"state": "d18O"}),
    "NGRIP, GICC05modelext": (
        "palaeo/GICC05modelext_for_NGRIP.txt",
        {"time": 1, "state": 3, "direction": "backward"} | GLACIAL,
    ),
    "NGRIP2, Seierstad": ("palaeo/Seierstad_2014_resampled.xlsx", {"sheet": 4, "state": "d18O NGRIP2"} | GLACIAL),
    "GRIP δ¹⁸O": ("palaeo/gripd18o.txt", {"state": "del18O"} | GLACIAL),
    "EPICA Dome C deuterium": ("palaeo/edc3deuttemp2007.txt", {"state": "Deuterium"}),
    "Benthic stack, the last million years": (
        "palaeo/Global_stack_d18O.tab",
        {"state": "δ18O stack", "window": [0, 1000]},
    ),
    "Melbourne's daily minimum": ("climate/daily-min-temperatures.csv", DAYS),
    "Subpolar gyre temperature": ("climate/HadISST_C18_2GMT.nc", YEARS),
    "Niño 3.4 and warm water volume": ("climate/XRO_indices_oras5.nc", {"state": ["Nino34", "WWV"]} | YEARS),
    "Niño 3.4, monthly": ("climate/nina34.data", YEARS),
    "GISTEMP": ("climate/GLB.Ts+dSST.csv", YEARS),
    "Mauna Loa CO₂": ("climate/co2_mm_mlo.txt", {"time": 3, "state": 4}),
    "Global drifters": ("ocean/drifter_data.nc", {"state": ["latitude", "longitude"]} | DAYS),
    "Greenland drifters": ("ocean/drifters_SVPS.nc", {"state": ["latitude", "longitude"]} | DAYS),
    "A coastal drifter": ("ocean/example_drift_cadi_20240722.csv", {"state": ["LAT", "LON"], "time": "YEARDAY"}),
    "A few drifter fixes": ("ocean/drifters.csv", DAYS),
    "SOFAR floats": ("ocean/ebasnfloats.csv.gz", DAYS),
    "A bead in optical tweezers": ("biophys/Water.txt", {"state": 1, "time": 2}),
    "A bead driven round a ring": ("biophys/trajNESS_data.txt", {"time": 40, "layout": "columns"}),
    "TrackMate spots": ("biophys/spots.csv", {}),
    "Single molecules, region 4": ("biophys/region_4_7ms_trajs.csv", {"dt": 0.00748, "scale": 0.16}),
    "Single molecules, region 0": ("biophys/region_0_7ms_trajs.csv.gz", {"dt": 0.00748, "scale": 0.16}),
    "Hopping cells": ("biophys/trajectories_x_pattern5.txt", {"layout": "rows", "dt": 1 / 6}),
    "A mouse's snout": ("biophys/dlc_openfield.h5", {"state": ["snout x", "snout y"], "dt": 0.033}),
    "A dihedral": ("md/COLVAR", {"state": "phi"}),
    "A pulled coordinate": ("md/pullx.xvg", {}),
    "A simulation's temperature": ("md/log.lammps", {"sheet": 3, "time": "Step", "state": "Temp"}),
    "A fish school": ("other/ectropus.csv", {"state": [1, 2], "dt": 0.12}),
    "A buffalo": ("other/buffalo_cilla.csv", DAYS),
    "Oystercatchers": ("other/O_ASSEN-gps-2019.csv.gz", DAYS),
    "A test house, without its inputs": ("other/armadillo_data_H2.csv", {"state": "T_int", "time": "Time"}),
    "Trades of one stock": ("finance/bar_test_data.csv", {}),
    "One-month interest rate": ("finance/irates.csv", YEARS),
    "Ten-year Treasury rate": ("finance/10yrCMrate.csv", YEARS),
    "S&P 500": ("finance/sp500.csv", {"state": "Close", "transform": "log"} | YEARS),
    "Risk-free rate": ("finance/F-F_Research_Data_Factors_CSV.zip", {"state": "RF", "sheet": 1}),
    "VIX": ("series/vix.txt", {"dt": 1 / 252}),
    "Warm water volume": ("series/warm-water.txt", {"dt": 1 / 12}),
}


def _figure(value):
    return f"{float(f'{value:.3g}'):,.12g}"


def in_words(result):
    model, wells = result.model, len(result.landscape.wells) if result.landscape else 0
    observed, modes = len(model.observe or model.drift), result.modes or []
    is_inertial = any(part.kind == "inertia" for part in result.parts)
    is_confined = any(re.search(r"\b[xyz]\b", formula) for formula in model.drift.values())
    is_drifting = any(re.fullmatch(r"-?[\d.e+-]+", formula) and float(formula) for formula in model.drift.values())
    words = [f"{wells} wells" if wells > 1 else "confined" if is_confined else "drifting" if is_drifting else "free"]
    words = ["growing"] if words == ["confined"] and modes and not any(mode.decay_time for mode in modes) else words
    words += ["a further scale"] * (len(model.drift) > observed * (1 + is_inertial))
    times = [f"τ {_figure(mode.decay_time.value)}" for mode in modes[:2] if mode.decay_time and wells < 2]
    times += [f"period {mode.period.value:.3g}" for mode in modes[:1] if mode.period and wells < 2]
    times += [f"passage {_figure(each.mean_time.value)}" for each in (result.passages or [])[:2]]
    unit = f" {result.input.time_unit}" if times and result.input.time_unit else ""
    return ", ".join(words + times) + unit


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=Path("../shared/data"))
    parser.add_argument("--only", default="", help="part of a record's name")
    parser.add_argument("--whole", action="store_true", help="print each answer in full")
    options = parser.parse_args()
    print("| Record | Samples | Model | Parts | Verdict | Seconds |\n" + "|---" * 6 + "|")
    for name, (file, fields) in RECORDS.items():
        if not any(part in name for part in options.only.split("|")):
            continue
        started = time.process_time()
        try:
            result = coarsefit.estimate(options.folder / file, **fields)
        except coarsefit.Refusal as refusal:
            print(f"| {name} | | refused: {refusal} | | | |", flush=True)
            continue
        parts = ", ".join(dict.fromkeys(part.kind for part in result.parts))
        reasons = ", ".join(dict.fromkeys(f"`{reason.code}`" for reason in result.verdict.reasons))
        cells = [
            name,
            f"{result.input.samples:,}",
            in_words(result),
            parts,
            f"{result.verdict.status} {reasons}".strip(),
        ]
        print("| " + " | ".join(cells) + f" | {time.process_time() - started:.1f} |", flush=True)
        if options.whole:
            print(result)


if __name__ == "__main__":
    main()
