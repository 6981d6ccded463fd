from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.parameter import Parameter





T = TypeVar("T", bound="PrincipalAxes")



@_attrs_define
class PrincipalAxes:
    """ Of the diffusivity tensor.

        Attributes:
            major (Parameter): An estimate with its uncertainty.
            minor (Parameter): An estimate with its uncertainty.
            angle (None | Parameter): Of the major axis, in degrees anticlockwise from x (east). Null where the tensor may
                as well be isotropic.
     """

    major: Parameter
    minor: Parameter
    angle: None | Parameter





    def to_dict(self) -> dict[str, Any]:
        from ..models.parameter import Parameter # noqa: PLC0415
        major = self.major.to_dict()

        minor = self.minor.to_dict()

        angle: dict[str, Any] | None
        if isinstance(self.angle, Parameter):
            angle = self.angle.to_dict()
        else:
            angle = self.angle


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "major": major,
            "minor": minor,
            "angle": angle,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.parameter import Parameter # noqa: PLC0415
        d = dict(src_dict)
        major = Parameter.from_dict(d.pop("major"))




        minor = Parameter.from_dict(d.pop("minor"))




        def _parse_angle(data: object) -> None | Parameter:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                angle_type_0 = Parameter.from_dict(data)



                return angle_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Parameter, data)

        angle = _parse_angle(d.pop("angle"))


        principal_axes = cls(
            major=major,
            minor=minor,
            angle=angle,
        )

        return principal_axes

