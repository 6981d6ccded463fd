from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.lags_drift import LagsDrift
  from ..models.lags_variance import LagsVariance





T = TypeVar("T", bound="Lags")



@_attrs_define
class Lags:
    """ The times at which the estimates were taken. A term with nothing to fit has none.

        Attributes:
            drift (LagsDrift): By state.
            variance (LagsVariance): By state or cross term.
     """

    drift: LagsDrift
    variance: LagsVariance





    def to_dict(self) -> dict[str, Any]:
        from ..models.lags_drift import LagsDrift # noqa: PLC0415
        from ..models.lags_variance import LagsVariance # noqa: PLC0415
        drift = self.drift.to_dict()

        variance = self.variance.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "drift": drift,
            "variance": variance,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.lags_drift import LagsDrift # noqa: PLC0415
        from ..models.lags_variance import LagsVariance # noqa: PLC0415
        d = dict(src_dict)
        drift = LagsDrift.from_dict(d.pop("drift"))




        variance = LagsVariance.from_dict(d.pop("variance"))




        lags = cls(
            drift=drift,
            variance=variance,
        )

        return lags

