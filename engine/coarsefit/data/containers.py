"""What kind of object holds the data. pandas and xarray are known by their methods, and never imported."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coarsefit.core.refusal import Refusal


def library_of(data: Any) -> str | None:
    """Told by the bases too, for subclasses such as a GeoDataFrame."""
    homes = (kind.__module__.partition(".")[0] for kind in type(data).__mro__)
    return next((home for home in homes if home in ("pandas", "polars", "xarray")), None)


def is_column(item: Any) -> bool:
    return hasattr(item, "__len__") and not isinstance(item, str | bytes) and getattr(item, "ndim", 1) > 0


def is_frame(data: Any) -> bool:
    if isinstance(data, Mapping) or getattr(getattr(data, "dtype", None), "names", None):
        return True
    return library_of(data) in ("pandas", "polars") and len(getattr(data, "shape", ())) == 2


def index_of(data: Any) -> Any:
    return getattr(data, "index", None) if library_of(data) == "pandas" else None


def zone_of(column: Any) -> str | None:
    """Of pandas' dates."""
    zone = getattr(getattr(column, "dtype", None), "tz", None)
    return zone and str(zone)


def columns_of(frame: Any) -> list[tuple[str, Any]]:
    """The header and the values of each column of a frame, a mapping or a record array. Single values are none."""
    if hasattr(frame, "items"):
        return [(str(key), column) for key, column in frame.items() if is_column(column)]
    return [(key, frame[key]) for key in (frame.columns if library_of(frame) else frame.dtype.names)]


def array_of(column: Any, field: str = "data") -> NDArray[Any]:
    """With dates in UTC, and NaN, NaT or None for whatever is missing. Doubles are not copied."""
    if type(column) is np.ndarray:
        return column
    if library_of(column) == "pandas" and column.ndim == 1:
        column = getattr(column, "array", column)
        column = column.to_timestamp() if hasattr(column, "to_timestamp") else column
        column = column.tz_convert(None) if getattr(column, "tz", None) else column
    elif hasattr(column, "filled") and hasattr(column, "mask"):
        kind = column.dtype.kind
        column = column if kind in "mM" else column.astype(float if kind in "biuf" else object, copy=False)
        column = column.filled(np.array("NaT", column.dtype) if kind in "mM" else np.nan)
    try:
        array = np.asarray(column)
    except (TypeError, ValueError):
        array = np.array(None)
    if not array.ndim:
        subject = "The values are" if field == "data" else f"`{field}` is"
        remedy = "Give real numbers, with NaN for those that are missing."
        raise Refusal("not_numeric", f"{subject} not a rectangle of numbers.", remedy, field)
    return array
