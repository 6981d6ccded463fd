from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.parameter import Parameter





T = TypeVar("T", bound="Passage")



@_attrs_define
class Passage:
    """ From one well to its neighbour.

        Attributes:
            origin (float): The well left.
            destination (float): The well reached.
            mean_time (Parameter): An estimate with its uncertainty.
     """

    origin: float
    destination: float
    mean_time: Parameter





    def to_dict(self) -> dict[str, Any]:
        from ..models.parameter import Parameter # noqa: PLC0415
        origin = self.origin

        destination = self.destination

        mean_time = self.mean_time.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "origin": origin,
            "destination": destination,
            "mean_time": mean_time,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.parameter import Parameter # noqa: PLC0415
        d = dict(src_dict)
        origin = d.pop("origin")

        destination = d.pop("destination")

        mean_time = Parameter.from_dict(d.pop("mean_time"))




        passage = cls(
            origin=origin,
            destination=destination,
            mean_time=mean_time,
        )

        return passage

