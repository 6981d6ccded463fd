from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast






T = TypeVar("T", bound="TradingDay")



@_attrs_define
class TradingDay:
    """ One session, from its first price to its last.

        Attributes:
            date (None | str): Where the times are dates.
            track (None | str): The label of its track, if it has one.
            start (float): The time of its first price, in the answer's unit.
            returns (int): The number of changes from one price to the next, zeros included.
            integrated_variance (float): Of the log price, without noise or jumps.
            interval (list[float] | None): Its confidence interval. Null where the day has too few returns for one.
            annualised (float | None): The volatility of a year of such days. Null where the unit of time is unknown.
            jump_variation (float): The sum of the squares of its jumps.
     """

    date: None | str
    track: None | str
    start: float
    returns: int
    integrated_variance: float
    interval: list[float] | None
    annualised: float | None
    jump_variation: float





    def to_dict(self) -> dict[str, Any]:
        date: None | str
        date = self.date

        track: None | str
        track = self.track

        start = self.start

        returns = self.returns

        integrated_variance = self.integrated_variance

        interval: list[float] | None
        if isinstance(self.interval, list):
            interval = []
            for interval_type_0_item_data in self.interval:
                interval_type_0_item: float
                interval_type_0_item = interval_type_0_item_data
                interval.append(interval_type_0_item)


        else:
            interval = self.interval

        annualised: float | None
        annualised = self.annualised

        jump_variation = self.jump_variation


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "date": date,
            "track": track,
            "start": start,
            "returns": returns,
            "integrated_variance": integrated_variance,
            "interval": interval,
            "annualised": annualised,
            "jump_variation": jump_variation,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        def _parse_date(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        date = _parse_date(d.pop("date"))


        def _parse_track(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        track = _parse_track(d.pop("track"))


        start = d.pop("start")

        returns = d.pop("returns")

        integrated_variance = d.pop("integrated_variance")

        def _parse_interval(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                interval_type_0 = []
                _interval_type_0 = data
                for interval_type_0_item_data in (_interval_type_0):
                    def _parse_interval_type_0_item(data: object) -> float:
                        return cast(float, data)

                    interval_type_0_item = _parse_interval_type_0_item(interval_type_0_item_data)

                    interval_type_0.append(interval_type_0_item)

                return interval_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        interval = _parse_interval(d.pop("interval"))


        def _parse_annualised(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        annualised = _parse_annualised(d.pop("annualised"))


        jump_variation = d.pop("jump_variation")

        trading_day = cls(
            date=date,
            track=track,
            start=start,
            returns=returns,
            integrated_variance=integrated_variance,
            interval=interval,
            annualised=annualised,
            jump_variation=jump_variation,
        )

        return trading_day

