from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.parameter import Parameter





T = TypeVar("T", bound="Trap")



@_attrs_define
class Trap:
    """ A harmonic trap, along one state.

        Attributes:
            diffusivity (Parameter): An estimate with its uncertainty.
            stiffness (None | Parameter): Friction times rate, in N/m, or N·m/rad for an angle. It needs `temperature`.
            friction (None | Parameter): kT over the diffusivity, in N·s/m, or N·m·s/rad for an angle. It needs
                `temperature`.
     """

    diffusivity: Parameter
    stiffness: None | Parameter
    friction: None | Parameter





    def to_dict(self) -> dict[str, Any]:
        from ..models.parameter import Parameter # noqa: PLC0415
        diffusivity = self.diffusivity.to_dict()

        stiffness: dict[str, Any] | None
        if isinstance(self.stiffness, Parameter):
            stiffness = self.stiffness.to_dict()
        else:
            stiffness = self.stiffness

        friction: dict[str, Any] | None
        if isinstance(self.friction, Parameter):
            friction = self.friction.to_dict()
        else:
            friction = self.friction


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "diffusivity": diffusivity,
            "stiffness": stiffness,
            "friction": friction,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.parameter import Parameter # noqa: PLC0415
        d = dict(src_dict)
        diffusivity = Parameter.from_dict(d.pop("diffusivity"))




        def _parse_stiffness(data: object) -> None | Parameter:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                stiffness_type_0 = Parameter.from_dict(data)



                return stiffness_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Parameter, data)

        stiffness = _parse_stiffness(d.pop("stiffness"))


        def _parse_friction(data: object) -> None | Parameter:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                friction_type_0 = Parameter.from_dict(data)



                return friction_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Parameter, data)

        friction = _parse_friction(d.pop("friction"))


        trap = cls(
            diffusivity=diffusivity,
            stiffness=stiffness,
            friction=friction,
        )

        return trap

