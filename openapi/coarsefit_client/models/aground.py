from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.grounding import Grounding





T = TypeVar("T", bound="Aground")



@_attrs_define
class Aground:
    """ What was left out because it did not drift.

        Attributes:
            tracks (int): The number of drifters that lay still at some time.
            samples (int): The number of fixes left out.
            stretches (list[Grounding]): The longest, up to 50 of them.
     """

    tracks: int
    samples: int
    stretches: list[Grounding]





    def to_dict(self) -> dict[str, Any]:
        from ..models.grounding import Grounding # noqa: PLC0415
        tracks = self.tracks

        samples = self.samples

        stretches = []
        for stretches_item_data in self.stretches:
            stretches_item = stretches_item_data.to_dict()
            stretches.append(stretches_item)




        field_dict: dict[str, Any] = {}

        field_dict.update({
            "tracks": tracks,
            "samples": samples,
            "stretches": stretches,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.grounding import Grounding # noqa: PLC0415
        d = dict(src_dict)
        tracks = d.pop("tracks")

        samples = d.pop("samples")

        stretches = []
        _stretches = d.pop("stretches")
        for stretches_item_data in (_stretches):
            stretches_item = Grounding.from_dict(stretches_item_data)



            stretches.append(stretches_item)


        aground = cls(
            tracks=tracks,
            samples=samples,
            stretches=stretches,
        )

        return aground

