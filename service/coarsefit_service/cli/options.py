"""A request's fields as a command's options, with names, kinds and help from the request's own type."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from typer.core import TyperCommand, TyperOption

from coarsefit_service.schemas.field_types import FieldType, field_types

if TYPE_CHECKING:
    from coarsefit.core.record import Record

_SHORT_FLAGS = {"model": ["-m"], "parameters": ["-p"], "samples": ["-n"]}
_REWORDED = {
    "/models": "coarsefit models",
    'give "drift": "0"': "give --drift 0",
    "Give an object of ": "Repeat the option as STATE=FORMULA for each of ",
}
# Columns are quoted as fields are, and may be called time or track. They come in lists, or as a field's value.
_QUOTED = re.compile(
    r"(?P<columns>(?:: |columns |(?<=`) to )`[^`]*`(?:, `[^`]*`)*)|`(?P<field>\w+)(?:=(?P<value>[\w-]+))?`"
)
_SYNTAX = """An option that ends in ... may be repeated. A list is a,b, an object is NAME=VALUE, and a range is
LOW..HIGH, with nothing for null. JSON is taken as it is."""


@cache
def requests() -> dict[str, "type[Record]"]:
    """By command. They are imported late, as building them takes several times as long as `coarsefit --help`."""
    from coarsefit.api.request import ForecastFields
    from coarsefit.data.fields import InputFields

    from coarsefit_service.schemas.fields import GroupFields, SimulateFields

    return {"estimate": GroupFields, "forecast": ForecastFields, "inspect": InputFields, "simulate": SimulateFields}


@dataclass(frozen=True)
class Option:
    name: str
    type: FieldType
    description: str
    section: str

    @property
    def metavar(self) -> str:
        if self.name == "model":
            return "NAME|JSON|@FILE"
        if self.type.is_file:
            return "FILE"
        names = [_metavar(self.type)] if self.type.takes("string", "number", "integer", "array") else []
        return "|".join(names + [f"NAME={_metavar(self.type.values)}"] * self.type.takes("object"))

    @property
    def help(self) -> str:
        text = as_typed(" ".join(self.description.split()))
        is_listed = all(f"`{choice}`" in text for choice in self.type.choices)
        return text if is_listed else f"{text} It takes {', '.join(self.type.choices)}."

    @property
    def is_flag(self) -> bool:
        return self.type.takes("boolean") and not self.metavar

    def declared(self) -> TyperOption:
        repeats = self.type.takes("array", "object") and self.name != "model" and not self.type.is_file
        return TyperOption(
            param_decls=[flag(self.name), *_SHORT_FLAGS.get(self.name, [])],
            is_flag=self.is_flag,
            multiple=repeats,
            metavar=self.metavar + "..." * repeats,
            help=self.help,
            rich_help_panel=self.section,
        )


Given = list[tuple[Option, list[str]]]  # the options that were typed, with their texts


def _owners(request: "type[Record]") -> "list[type[Record]]":
    """The types whose fields are its options."""
    from coarsefit.models.spec import ModelSpec

    from coarsefit_service.schemas.fields import ForcingFile

    owners: list[type[Record]] = [request, ModelSpec] if "model" in request.model_fields else [request]
    return [*owners, ForcingFile] if issubclass(request, requests()["inspect"]) else owners


def options_of(request: "type[Record]") -> list[Option]:
    """The parts of a `model` are options too, unless the request has a field of the same name."""
    reading, found = requests()["inspect"], dict[str, Option]()
    for owner in _owners(request):
        for name, field in owner.model_fields.items():
            is_reading = name == "forcing" or (issubclass(owner, reading) and name in reading.model_fields)
            section = "Reading" if is_reading else "Request" if owner is request else "Formulas"
            found.setdefault(name, Option(name, field_types(owner)[name], field.description or "", section))
    return sorted(found.values(), key=lambda option: (option.name != "model", option.section == "Reading"))


def _metavar(kind: FieldType) -> str:
    if kind.is_pair:
        return "LOW..HIGH"
    return "VALUE" if kind.takes("string") or kind.items.takes("string") else "NUMBER"


def _texts(value: bool | str | tuple[str, ...]) -> list[str]:
    if isinstance(value, bool):
        return ["true"]
    return [value] if isinstance(value, str) else list(value)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


@cache
def option_names() -> set[str]:
    return {name for request in requests().values() for owner in _owners(request) for name in owner.model_fields}


def as_typed(message: str) -> str:
    """With the API's fields spelled as options."""

    def respell(match: re.Match[str]) -> str:
        is_option = match["field"] and match["field"] in option_names()
        return f"{flag(match['field'])} {match['value'] or ''}".strip() if is_option else match[0]

    for theirs, ours in _REWORDED.items():
        message = message.replace(theirs, ours)
    return _QUOTED.sub(respell, message)


class RequestCommand(TyperCommand):
    """Takes the fields of the request that has its name, and hands them to its function as `context.obj`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options, self.epilog = options_of(requests()[self.name or ""]), _SYNTAX
        self.params += [option.declared() for option in options]
        for name in (flag(option.name) for option in options if option.type.is_pair):
            if args.count(name) == 1:  # `--window 20 70` is `--window 20,70`
                first = args.index(name) + 1
                ends = args[first : first + 2]
                if len(ends) == 2 and not re.search(r",|\.\.", ends[0]) and not ends[1].startswith("--"):
                    args = [*args[:first], ",".join(ends), *args[first + 2 :]]
        rest = super().parse_args(ctx, args)
        typed = [(option, ctx.params.pop(option.name)) for option in options]
        ctx.obj = [(option, _texts(value)) for option, value in typed if value not in (None, False, ())]
        return rest

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Typer keeps sections only in its rich help."""
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                sections.setdefault(getattr(parameter, "rich_help_panel", None) or "General", []).append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)
