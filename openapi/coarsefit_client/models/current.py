from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.parameter import Parameter





T = TypeVar("T", bound="Current")



@_attrs_define
class Current:
    """ Steady motion in one direction, which no free energy can produce.

        Attributes:
            velocity (Parameter): An estimate with its uncertainty.
            drive (None | Parameter): Round a ring: the work that the fitted force does in one turn, in the unit of energy.
     """

    velocity: Parameter
    drive: None | Parameter





    def to_dict(self) -> dict[str, Any]:
        from ..models.parameter import Parameter # noqa: PLC0415
        velocity = self.velocity.to_dict()

        drive: dict[str, Any] | None
        if isinstance(self.drive, Parameter):
            drive = self.drive.to_dict()
        else:
            drive = self.drive


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "velocity": velocity,
            "drive": drive,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.parameter import Parameter # noqa: PLC0415
        d = dict(src_dict)
        velocity = Parameter.from_dict(d.pop("velocity"))




        def _parse_drive(data: object) -> None | Parameter:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                drive_type_0 = Parameter.from_dict(data)



                return drive_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Parameter, data)

        drive = _parse_drive(d.pop("drive"))


        current = cls(
            velocity=velocity,
            drive=drive,
        )

        return current

