"""Simulated ticks: bias, error and coverage of `integrated-variance`, on fresh seeds.

python benchmarks/finance.py [--runs 200] [--seed N] [--only PART] [--general]
"""

import argparse
import secrets
from dataclasses import dataclass

import coarsefit
import numpy as np
from scipy.signal import lfilter

SESSION = 23_400  # seconds
OPENING = np.datetime64("2024-03-04T09:30", "ns")


@dataclass(frozen=True)
class Market:
    """The log volatility is Ornstein-Uhlenbeck, falls when the price rises, and is high at both ends of the day."""

    days: int = 1
    ticks: int = 23_400  # a day
    regular: bool = False
    bursts: float = 0.0  # the spread of the logarithm of the waits
    volatility: float = 0.2  # a year
    wander: float = 0.4  # the standard deviation of the log volatility
    noise: float = 1e-4
    noise_memory: float = 0.0  # the correlation of successive prints' noise
    price: float = 50.0
    rounding: float = 0.0
    jumps: int = 0  # a day, of 0.4% to 1%
    bad_prints: int = 0  # a day, 3% off
    overnight: float = 0.01


@dataclass(frozen=True)
class Ticks:
    times: np.ndarray
    prices: np.ndarray
    variances: np.ndarray  # each day's own integral
    jumps: np.ndarray


def trade(market, rng):
    shape = (market.days, market.ticks)
    waits = np.ones(shape) if market.regular else rng.exponential(size=shape) * rng.lognormal(0, market.bursts, shape)
    waits = np.maximum(waits / waits.sum(axis=1, keepdims=True), 1e-10)
    clock = np.cumsum(waits, axis=1)
    shocks, others = rng.standard_normal((2, *shape))
    decay = np.exp(-1 / market.ticks)  # a memory of one day
    kicks = np.sqrt(1 - decay**2) * (-0.6 * shocks + 0.8 * others).ravel()
    level = lfilter([0, 1], [1, -decay], kicks, zi=[rng.standard_normal()])[0].reshape(shape)
    smile = 0.6 + 2.5 * np.exp(-10 * clock) + 1.2 * np.exp(-10 * (1 - clock))
    variances = market.volatility**2 / 252 * np.exp(2 * market.wander * (level - market.wander)) * smile * waits
    returns = np.sqrt(variances) * shocks
    returns[:, 0] = market.overnight * rng.standard_normal(market.days)

    def scattered(count):
        return np.arange(market.days)[:, None], rng.integers(2, market.ticks - 2, (market.days, count))

    jumps = rng.uniform(0.004, 0.01, (market.days, market.jumps)) * rng.choice([-1, 1], (market.days, market.jumps))
    returns[scattered(market.jumps)] += jumps
    memory = market.noise_memory
    noise = market.noise * lfilter([np.sqrt(1 - memory**2)], [1, -memory], rng.standard_normal(shape))
    noise[scattered(market.bad_prints)] += 0.03
    prices = market.price * np.exp(np.cumsum(returns) + noise.ravel())
    if market.rounding:
        prices = np.round(prices / market.rounding) * market.rounding
    dates = np.busday_offset(OPENING.astype("M8[D]"), np.arange(market.days)) - OPENING.astype("M8[D]")
    times = OPENING + dates[:, None] + (clock * SESSION * 1e9).astype("m8[ns]")
    return Ticks(times.ravel(), prices, variances[:, 1:].sum(axis=1), jumps.ravel())


MARKETS = {
    "no noise": Market(noise=0.0),
    "slight noise": Market(noise=1.5e-5),
    "noise of 1 bp": Market(),
    "noise of 5 bp": Market(noise=5e-4, regular=True),
    "correlated noise": Market(noise=2e-4, noise_memory=0.7),
    "rounded to cents at 50": Market(rounding=0.01),
    "rounded to cents at 10": Market(rounding=0.01, price=10.0, noise=3e-4),
    "rounded at 20, with no other noise": Market(rounding=0.01, price=20.0, noise=0.0),
    "the same at 8, for 10 days": Market(days=10, ticks=5000, rounding=0.01, price=8.0, noise=0.0),
    "trades in bursts": Market(ticks=8000, bursts=1.5),
    "2 jumps and 3 bad prints": Market(jumps=2, bad_prints=3),
    "2 jumps in noise of 5 bp": Market(jumps=2, noise=5e-4),
    "1,000 ticks": Market(ticks=1000, noise=3e-4),
    "10 days, jumps, rounding": Market(days=10, ticks=5000, jumps=1, rounding=0.01),
    "60 days of 5-minute bars": Market(days=60, ticks=79, regular=True),
}


def one_run(market, rng, general):
    """The relative error, whether it is covered and reliable, the days covered, and the jumps found."""
    ticks = trade(market, rng)
    truth = ticks.variances.sum()
    if general:
        seconds = (ticks.times - ticks.times[0]) / np.timedelta64(1, "s")
        waits = np.diff(seconds.reshape(market.days, -1)).sum()
        model = {"drift": "0", "variance": f"integrated_variance/{waits}"}
        result = coarsefit.estimate(np.log(ticks.prices), time=seconds, model=model)
    else:
        result = coarsefit.estimate(ticks.prices, time=ticks.times, model="integrated-variance")
    found, days, jumps = result.parameters["integrated_variance"], np.nan, np.nan
    if result.volatility:
        pairs = zip(result.volatility.days, ticks.variances, strict=True)
        days = np.mean([bool(day.interval and day.interval[0] <= own <= day.interval[1]) for day, own in pairs])
        jumps = result.volatility.jumps.count
    covered = found.interval[0] <= truth <= found.interval[1]
    return found.value / truth - 1, found.stderr / truth, covered, result.verdict.status == "reliable", days, jumps


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--only", default="", help="part of a case's name")
    parser.add_argument("--general", action="store_true", help="fit a constant variance as formulas, for comparison")
    args = parser.parse_args()
    print(
        f"Seed {args.seed}, {args.runs} runs each. Errors are against the path's own integral; intervals are at 95%.\n"
    )
    print("| Market | Bias | RMS error | Stated error | Covered | Reliable | Days covered | Jumps found / made |")
    print("|---" * 8 + "|")
    for number, (name, market) in enumerate(MARKETS.items()):
        if args.only in name:
            rng = np.random.default_rng([args.seed, number])
            runs = np.array([one_run(market, rng, args.general) for _ in range(args.runs)])
            bias, stated, covered, reliable, days, jumps = runs.mean(axis=0)
            apart = "- | -" if args.general else f"{days:.0%} | {jumps:.2f} / {market.jumps * market.days}"
            print(
                f"| {name} | {bias:+.1%} | {np.sqrt(np.mean(runs[:, 0] ** 2)):.1%} | {stated:.1%} | {covered:.0%} "
                f"| {reliable:.0%} | {apart} |",
                flush=True,
            )
