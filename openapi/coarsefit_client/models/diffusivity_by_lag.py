from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.diffusivity_by_lag_components import DiffusivityByLagComponents





T = TypeVar("T", bound="DiffusivityByLag")



@_attrs_define
class DiffusivityByLag:
    """ Half the growth rate of the displacements' covariance, less the mean flow and the steady tides.

        Attributes:
            lags (list[float]): In the answer's unit of time. The growth is taken from 2/3 to 4/3 of each.
            components (DiffusivityByLagComponents): K_xx, K_xy and K_yy.
     """

    lags: list[float]
    components: DiffusivityByLagComponents





    def to_dict(self) -> dict[str, Any]:
        from ..models.diffusivity_by_lag_components import DiffusivityByLagComponents # noqa: PLC0415
        lags = self.lags



        components = self.components.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "lags": lags,
            "components": components,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.diffusivity_by_lag_components import DiffusivityByLagComponents # noqa: PLC0415
        d = dict(src_dict)
        lags = cast(list[float], d.pop("lags"))


        components = DiffusivityByLagComponents.from_dict(d.pop("components"))




        diffusivity_by_lag = cls(
            lags=lags,
            components=components,
        )

        return diffusivity_by_lag

