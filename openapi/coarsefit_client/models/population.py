from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.parameter import Parameter





T = TypeVar("T", bound="Population")



@_attrs_define
class Population:
    """ Tracks that share a diffusivity.

        Attributes:
            diffusivity (Parameter): An estimate with its uncertainty.
            share_of_tracks (Parameter): An estimate with its uncertainty.
            share_of_steps (Parameter): An estimate with its uncertainty.
     """

    diffusivity: Parameter
    share_of_tracks: Parameter
    share_of_steps: Parameter





    def to_dict(self) -> dict[str, Any]:
        from ..models.parameter import Parameter # noqa: PLC0415
        diffusivity = self.diffusivity.to_dict()

        share_of_tracks = self.share_of_tracks.to_dict()

        share_of_steps = self.share_of_steps.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "diffusivity": diffusivity,
            "share_of_tracks": share_of_tracks,
            "share_of_steps": share_of_steps,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.parameter import Parameter # noqa: PLC0415
        d = dict(src_dict)
        diffusivity = Parameter.from_dict(d.pop("diffusivity"))




        share_of_tracks = Parameter.from_dict(d.pop("share_of_tracks"))




        share_of_steps = Parameter.from_dict(d.pop("share_of_steps"))




        population = cls(
            diffusivity=diffusivity,
            share_of_tracks=share_of_tracks,
            share_of_steps=share_of_steps,
        )

        return population

