from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="PresetReport")



@_attrs_define
class PresetReport:
    """ A model that can be asked for by name.

        Attributes:
            name (str): The value for `model`.
            description (str): Its equation and use.
            parameters (list[str]): The parameters that it fits.
     """

    name: str
    description: str
    parameters: list[str]





    def to_dict(self) -> dict[str, Any]:
        name = self.name

        description = self.description

        parameters = self.parameters




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "name": name,
            "description": description,
            "parameters": parameters,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        description = d.pop("description")

        parameters = cast(list[str], d.pop("parameters"))


        preset_report = cls(
            name=name,
            description=description,
            parameters=parameters,
        )

        return preset_report

