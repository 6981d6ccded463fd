from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.jumps import Jumps
  from ..models.parameter import Parameter
  from ..models.signature import Signature
  from ..models.trading_day import TradingDay





T = TypeVar("T", bound="Volatility")



@_attrs_define
class Volatility:
    """ How much the price varied, day by day.

        Attributes:
            annualised (None | Parameter): The square root of the integrated variance for each year. Null where the unit of
                time is unknown.
            years (float | None): The share of a trading year that the record is taken to be.
            noise (float): The standard deviation of the microstructure noise in the log price.
            day_count (int): The number of trading days.
            days (list[TradingDay]): The last 2,000 of them at most, in order. Prices half a day or more apart have no days
                of their own.
            overnight_variation (float): The sum of the squared moves from one day's last price to the next day's first. It
                is in no other figure.
            jumps (Jumps): The moves that were kept out of the integrated variance.
            outliers (int): The number of single prices far from both their neighbours, each replaced by the one before.
            signature (Signature): The plain realized variance against the spacing of the prices used. Noise lifts its left
                end.
     """

    annualised: None | Parameter
    years: float | None
    noise: float
    day_count: int
    days: list[TradingDay]
    overnight_variation: float
    jumps: Jumps
    outliers: int
    signature: Signature





    def to_dict(self) -> dict[str, Any]:
        from ..models.jumps import Jumps # noqa: PLC0415
        from ..models.parameter import Parameter # noqa: PLC0415
        from ..models.signature import Signature # noqa: PLC0415
        from ..models.trading_day import TradingDay # noqa: PLC0415
        annualised: dict[str, Any] | None
        if isinstance(self.annualised, Parameter):
            annualised = self.annualised.to_dict()
        else:
            annualised = self.annualised

        years: float | None
        years = self.years

        noise = self.noise

        day_count = self.day_count

        days = []
        for days_item_data in self.days:
            days_item = days_item_data.to_dict()
            days.append(days_item)



        overnight_variation = self.overnight_variation

        jumps = self.jumps.to_dict()

        outliers = self.outliers

        signature = self.signature.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "annualised": annualised,
            "years": years,
            "noise": noise,
            "day_count": day_count,
            "days": days,
            "overnight_variation": overnight_variation,
            "jumps": jumps,
            "outliers": outliers,
            "signature": signature,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.jumps import Jumps # noqa: PLC0415
        from ..models.parameter import Parameter # noqa: PLC0415
        from ..models.signature import Signature # noqa: PLC0415
        from ..models.trading_day import TradingDay # noqa: PLC0415
        d = dict(src_dict)
        def _parse_annualised(data: object) -> None | Parameter:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                annualised_type_0 = Parameter.from_dict(data)



                return annualised_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(None | Parameter, data)

        annualised = _parse_annualised(d.pop("annualised"))


        def _parse_years(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        years = _parse_years(d.pop("years"))


        noise = d.pop("noise")

        day_count = d.pop("day_count")

        days = []
        _days = d.pop("days")
        for days_item_data in (_days):
            days_item = TradingDay.from_dict(days_item_data)



            days.append(days_item)


        overnight_variation = d.pop("overnight_variation")

        jumps = Jumps.from_dict(d.pop("jumps"))




        outliers = d.pop("outliers")

        signature = Signature.from_dict(d.pop("signature"))




        volatility = cls(
            annualised=annualised,
            years=years,
            noise=noise,
            day_count=day_count,
            days=days,
            overnight_variation=overnight_variation,
            jumps=jumps,
            outliers=outliers,
            signature=signature,
        )

        return volatility

