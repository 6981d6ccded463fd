from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="Grounding")



@_attrs_define
class Grounding:
    """ A stretch in which a drifter lay still.

        Attributes:
            track (None | str): The drifter's label, if it has one.
            start (float | str): The first fix: a date where the times are dates, or else in the answer's unit.
            end (float | str): The last fix.
            samples (int): The number of fixes.
     """

    track: None | str
    start: float | str
    end: float | str
    samples: int





    def to_dict(self) -> dict[str, Any]:
        track: None | str
        track = self.track

        start: float | str
        start = self.start

        end: float | str
        end = self.end

        samples = self.samples


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "track": track,
            "start": start,
            "end": end,
            "samples": samples,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        def _parse_track(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        track = _parse_track(d.pop("track"))


        def _parse_start(data: object) -> float | str:
            return cast(float | str, data)

        start = _parse_start(d.pop("start"))


        def _parse_end(data: object) -> float | str:
            return cast(float | str, data)

        end = _parse_end(d.pop("end"))


        samples = d.pop("samples")

        grounding = cls(
            track=track,
            start=start,
            end=end,
            samples=samples,
        )

        return grounding

