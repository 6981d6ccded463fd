from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.barrier import Barrier
  from ..models.well import Well





T = TypeVar("T", bound="Landscape")



@_attrs_define
class Landscape:
    """ Of one state's potential, within the data's range and by rising position.

        Attributes:
            wells (list[Well]): The stable states.
            barriers (list[Barrier]): The unstable ones.
     """

    wells: list[Well]
    barriers: list[Barrier]





    def to_dict(self) -> dict[str, Any]:
        from ..models.barrier import Barrier # noqa: PLC0415
        from ..models.well import Well # noqa: PLC0415
        wells = []
        for wells_item_data in self.wells:
            wells_item = wells_item_data.to_dict()
            wells.append(wells_item)



        barriers = []
        for barriers_item_data in self.barriers:
            barriers_item = barriers_item_data.to_dict()
            barriers.append(barriers_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "wells": wells,
            "barriers": barriers,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.barrier import Barrier # noqa: PLC0415
        from ..models.well import Well # noqa: PLC0415
        d = dict(src_dict)
        wells = []
        _wells = d.pop("wells")
        for wells_item_data in (_wells):
            wells_item = Well.from_dict(wells_item_data)



            wells.append(wells_item)


        barriers = []
        _barriers = d.pop("barriers")
        for barriers_item_data in (_barriers):
            barriers_item = Barrier.from_dict(barriers_item_data)



            barriers.append(barriers_item)


        landscape = cls(
            wells=wells,
            barriers=barriers,
        )

        return landscape

