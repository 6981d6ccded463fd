from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.surfaces_drift import SurfacesDrift
  from ..models.surfaces_variance import SurfacesVariance





T = TypeVar("T", bound="Surfaces")



@_attrs_define
class Surfaces:
    """ f and g over two states. Each band runs over `x` within `y`, and is null where the data never went.

        Attributes:
            x (list[float]): The grid of the first state.
            y (list[float]): The grid of the second.
            drift (SurfacesDrift): By state.
            variance (SurfacesVariance): By state and cross term.
     """

    x: list[float]
    y: list[float]
    drift: SurfacesDrift
    variance: SurfacesVariance





    def to_dict(self) -> dict[str, Any]:
        from ..models.surfaces_drift import SurfacesDrift # noqa: PLC0415
        from ..models.surfaces_variance import SurfacesVariance # noqa: PLC0415
        x = self.x



        y = self.y



        drift = self.drift.to_dict()

        variance = self.variance.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "x": x,
            "y": y,
            "drift": drift,
            "variance": variance,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.surfaces_drift import SurfacesDrift # noqa: PLC0415
        from ..models.surfaces_variance import SurfacesVariance # noqa: PLC0415
        d = dict(src_dict)
        x = cast(list[float], d.pop("x"))


        y = cast(list[float], d.pop("y"))


        drift = SurfacesDrift.from_dict(d.pop("drift"))




        variance = SurfacesVariance.from_dict(d.pop("variance"))




        surfaces = cls(
            x=x,
            y=y,
            drift=drift,
            variance=variance,
        )

        return surfaces

