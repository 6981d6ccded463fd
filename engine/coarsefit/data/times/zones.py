"""The time zones that a table states."""

import re
from collections.abc import Sequence
from typing import Literal

from coarsefit.data.cells import CLOCK
from coarsefit.data.column_names import words
from coarsefit.data.table import Column

Zone = Literal["utc", "other", "unstated"]

_ZONE_HOURS = dict.fromkeys(["z", "ut", "utc", "gmt", "wet"], 0.0) | {"west": 1, "bst": 1, "cet": 1, "cest": 2}
_ZONE_HOURS |= {"eet": 2, "eest": 3, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6}
_ZONE_HOURS |= {"pst": -8, "pdt": -7, "nst": -3.5, "ndt": -2.5, "akst": -9, "akdt": -8, "hst": -10, "jst": 9}
_ZONE_HOURS |= {"awst": 8, "acst": 9.5, "acdt": 10.5, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13}
_LAST_CLOCK = re.compile(rf"(?<![\d:]){CLOCK}$")


def zone_seconds(zone: str) -> int | None:
    if match := re.search(r"([-+])(\d\d?):?(\d\d)?", zone):
        return int(match[1] + "1") * (3600 * int(match[2]) + 60 * int(match[3] or 0))
    return int(3600 * _ZONE_HOURS[zone]) if zone in _ZONE_HOURS else None


def stated_zone(columns: Sequence[Column]) -> Zone:
    """By the type of the cells, their spelling or the header."""
    names = []
    for column in columns:
        if name := column.zone or getattr(column.cells.dtype, "time_zone", None):
            names.append(name.lower().removeprefix("etc/"))
        elif not column.is_numeric:
            clocks = (_LAST_CLOCK.search(cell.strip().lower()) for cell in column.sample)
            names += [clock["zone"] for clock in clocks if clock and clock["zone"]]
    if names:
        return "utc" if all(zone_seconds(name) == 0 for name in names) else "other"
    labels = " ".join(f"{column.header} {column.unit}" for column in columns)
    return "utc" if re.search(r"\b(utc|gmt)\b(?! \d*[1-9])", " ".join(words(labels))) else "unstated"
