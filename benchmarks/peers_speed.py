"""Our whole automatic fit beside a peer's, taking turns, with a fresh record for each turn."""

import argparse
import json
import time
import warnings
from functools import partial
from pathlib import Path

import contests
import numpy as np
from serving import serving

CONTESTS = [
    ("1e6 noisy multiscale samples, `landau`", "kramersmoyal `km`", contests.in_process),
    ("The same over HTTP, as npy", "the same", contests.over_http),
    ("1e6 noisy samples, `ou`", "StochasticForceInference, linear fit", contests.linear_fit),
    ("1,000 tracks of 1,000 points", "trackpy `emsd`", contests.many_tracks),
    ("1,000 tracks with 5% of frames lost", "the same", partial(contests.many_tracks, lost=0.05)),
    ("1e5 irregular noisy samples, `inertial`", "celerite2, L-BFGS", contests.oscillator),
    ("1e4 samples of van der Pol's position", "dynamax's extended filter, L-BFGS", contests.van_der_pol),
    ("One unscented pass, 2,500 samples", "filterpy", contests.unscented_pass),
    ("The 2,500-sample double well, over HTTP", "that one pass", contests.whole_request),
]
MOST_TURNS, FEWEST_TURNS, BUDGET = 21, 3, 5.0  # seconds, for each contest


def timed(work):
    """Seconds of wall time and of this process's processor time."""
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - processor


def medians(contest, seed):
    """Ours and the peer's, by wall and processor time, after one turn to warm up."""
    for work in contest(seed):
        work()
    turns = []
    while len(turns) < FEWEST_TURNS or (len(turns) < MOST_TURNS and np.sum(turns, axis=(0, 1))[0] < BUDGET):
        turns.append([timed(work) for work in contest(seed + 1 + len(turns))])
    return np.median(turns, axis=0)


def of_series(folder):
    """Its index.json lists the name and the step of each text file."""
    for each in json.loads((folder / "index.json").read_text()):
        contest = partial(contests.real_series, file=folder / f"{each['name']}.txt", dt=each["dt"])
        yield f"`auto` on {each['name']}", "statsforecast AutoARIMA", contest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(10**6)))
    parser.add_argument("--only", nargs="*", default=[""], help="parts of the works' names")
    parser.add_argument("--series", type=Path, help="a folder of real series, for `auto`")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print(f"seed {options.seed}\n| Work | Ours | Processor | Peer | Its time | Processor | Times faster |")
    print("|---" * 7 + "|")
    with serving() as (client, _, _):
        for name, peer_name, contest in [*CONTESTS, *(of_series(options.series) if options.series else ())]:
            if not any(part in name for part in options.only):
                continue
            is_served = contest in (contests.over_http, contests.whole_request)
            ours, theirs = 1000 * medians(partial(contest, client=client) if is_served else contest, options.seed)
            cells = [f"{ours[0]:,.1f} ms", "" if is_served else f"{ours[1]:,.1f} ms", peer_name]
            cells += [f"{theirs[0]:,.0f} ms", f"{theirs[1]:,.0f} ms", f"{theirs[0] / ours[0]:.3g}"]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
