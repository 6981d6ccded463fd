"""How much input the service takes. docs/api.md states the same figures."""

from coarsefit.refusal import Refusal

MEBIBYTE = 2**20
UPLOAD_BYTES = 1024 * MEBIBYTE
JSON_BYTES = 256 * MEBIBYTE  # parsed JSON takes several times its size in memory
UNPACKED_BYTES = 2048 * MEBIBYTE
CELLS = 250_000_000
SHEET_CELLS = 30_000_000
COLUMNS = 100_000
NETCDF_SECONDS = 20  # to read a file, and one more for each MiB
LARGEST = 1e100  # of any number: products and sums of squares must stay finite


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise _too_large(f"{what} is larger than the limit of {limit / MEBIBYTE:g} MiB.")


def check_cells(count: int, limit: int = CELLS) -> None:
    if count > limit:
        raise _too_large(f"From its first cell to its last, the table has more than the limit of {limit:,} cells.")


def check_columns(count: int) -> None:
    if count > COLUMNS:
        raise Refusal(
            "too_many_columns",
            f"The table has {count:,} columns, and the limit is {COLUMNS:,}.",
            "If it is an array with a track in each row, set `layout` to `rows`; otherwise send fewer columns.",
            "layout",
        )


def _too_large(cause: str) -> Refusal:
    return Refusal("too_large", cause, "Send fewer columns or a shorter stretch of the record.")
