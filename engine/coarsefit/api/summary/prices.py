"""What a summary says of prices."""

from collections.abc import Iterator
from itertools import combinations

from coarsefit.api.summary.blocks import Block, Line, Notes, Table
from coarsefit.api.summary.figures import Json, bracketed, counted, plus_minus, short, with_unit

MOST_DAYS, MOST_PAIRS = 6, 15


def notes(volatility: Json) -> Iterator[Line]:
    days, jumps = volatility["days"], volatility["jumps"]
    if days:
        shown = f", the last {MOST_DAYS} of them:" * (len(days) > MOST_DAYS)
        yield "Trading days", f"{volatility['day_count']:,}{shown}"
    for number, day in list(enumerate(days, volatility["day_count"] - len(days) + 1))[-MOST_DAYS:] * (len(days) > 1):
        yearly = "" if day["annualised"] is None else f", annualised {day['annualised']:.1%}"
        figure = bracketed(day["integrated_variance"], day["interval"])
        yield "", f"{day['date'] or day['track'] or number}: {figure}{yearly}"
    apart = [f"{counted(jumps['count'], 'jump')} of variation {short(jumps['variation'])}"] * bool(jumps["count"])
    apart += [f"overnight variation {short(overnight)}"] if (overnight := volatility["overnight_variation"]) else []
    apart += [counted(volatility["outliers"], "outlier")] * bool(volatility["outliers"])
    if apart:
        yield "Kept out", ", ".join(apart)


def asset_tables(volatility: Json | None, time_unit: str | None) -> Iterator[Block]:
    if not volatility or not (names := volatility.get("assets")):
        return
    rows = [
        [
            each["name"],
            f"{each['samples']:,}",
            plus_minus(each["integrated_variance"]),
            f"{each['annualised']['value']:.1%}" if each["annualised"] else "",
            short(each["noise"], 2),
            str(each["jumps"]["count"]),
        ]
        for each in volatility["by_asset"]
    ]
    yield Table(["Asset", "Prices", "Integrated variance", "Annualised", "Noise", "Jumps"], rows, "<>>>>>")
    pairs = list(combinations(range(len(names)), 2))
    if len(pairs) > MOST_PAIRS:
        yield Notes([("Pairs", f"{len(pairs):,}, of which the {MOST_PAIRS} most correlated:")])
    strongest = sorted(pairs, key=lambda pair: -abs(volatility["correlation"][pair[0]][pair[1]]))[:MOST_PAIRS]
    rows = [
        [
            f"{names[a]}, {names[b]}",
            *(bracketed(volatility[k][a][b], volatility[f"{k}_interval"][a][b]) for k in ("correlation", "covariance")),
            with_unit(short(volatility["correlation_lag"][a][b], 2), time_unit),
        ]
        for a, b in sorted(strongest)
    ]
    yield Table(["Pair", "Correlation", "Covariance", "Lag"], rows, "<>>>")
