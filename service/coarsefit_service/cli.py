"""The `coarsefit` command. Heavy modules are imported by the command that needs them."""

import json
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """Finds the stochastic differential equation that governs a time series at large scales."""


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 opens it to the network.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
) -> None:
    """Starts the service. Its reference is at /docs."""
    import uvicorn

    uvicorn.run("coarsefit_service.app:create_app", factory=True, host=host, port=port)


@app.command()
def openapi() -> None:
    """Prints the OpenAPI document."""
    from coarsefit_service.app import create_app

    print(json.dumps(create_app().openapi(), indent=2))
