from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.lag_scan_drift import LagScanDrift
  from ..models.lag_scan_variance import LagScanVariance





T = TypeVar("T", bound="LagScan")



@_attrs_define
class LagScan:
    """ How the estimates depend on the lag.

        Attributes:
            drift (LagScanDrift): By state.
            variance (LagScanVariance): By state or cross term.
     """

    drift: LagScanDrift
    variance: LagScanVariance





    def to_dict(self) -> dict[str, Any]:
        from ..models.lag_scan_drift import LagScanDrift # noqa: PLC0415
        from ..models.lag_scan_variance import LagScanVariance # noqa: PLC0415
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
        from ..models.lag_scan_drift import LagScanDrift # noqa: PLC0415
        from ..models.lag_scan_variance import LagScanVariance # noqa: PLC0415
        d = dict(src_dict)
        drift = LagScanDrift.from_dict(d.pop("drift"))




        variance = LagScanVariance.from_dict(d.pop("variance"))




        lag_scan = cls(
            drift=drift,
            variance=variance,
        )

        return lag_scan

