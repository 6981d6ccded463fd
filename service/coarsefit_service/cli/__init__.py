"""The `coarsefit` command. Heavy modules are imported by the command that needs them."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import coarsefit
import typer

from coarsefit_service.cli import commands, serve

ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000

# Help is plain text: rich would take longer to import than all the rest.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.add_typer(commands.commands)
app.add_typer(serve.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(coarsefit.__version__)
        raise typer.Exit


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Loading the libraries makes a million objects that never die, which every collection would go through."""
    before = gc.get_threshold()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.freeze()  # spares the collection at exit too
        gc.set_threshold(*before)


@app.callback()
def main(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Finds the stochastic differential equation that governs a time series at large scales.

    To begin: coarsefit estimate FILE
    """
    if context.invoked_subcommand not in ("serve", "worker"):
        # Fits keep BLAS to one thread anyway, and the others would spin while the libraries load.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        context.with_resource(_rare_collections())
