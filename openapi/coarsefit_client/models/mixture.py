from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.population import Population





T = TypeVar("T", bound="Mixture")



@_attrs_define
class Mixture:
    """ The fewest populations that describe the tracks.

        Attributes:
            populations (list[Population]): By rising diffusivity.
     """

    populations: list[Population]





    def to_dict(self) -> dict[str, Any]:
        from ..models.population import Population # noqa: PLC0415
        populations = []
        for populations_item_data in self.populations:
            populations_item = populations_item_data.to_dict()
            populations.append(populations_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "populations": populations,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.population import Population # noqa: PLC0415
        d = dict(src_dict)
        populations = []
        _populations = d.pop("populations")
        for populations_item_data in (_populations):
            populations_item = Population.from_dict(populations_item_data)



            populations.append(populations_item)


        mixture = cls(
            populations=populations,
        )

        return mixture

