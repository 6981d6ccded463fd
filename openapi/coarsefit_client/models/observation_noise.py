from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from ..models.observation_noise_kind import check_observation_noise_kind
from ..models.observation_noise_kind import ObservationNoiseKind
from typing import cast






T = TypeVar("T", bound="ObservationNoise")



@_attrs_define
class ObservationNoise:
    """ What lies between the equation and the samples.

        Attributes:
            kind (ObservationNoiseKind): `correlated` is anything with a memory beyond one sample: coloured noise, smoothing
                or fast dynamics.
            sd (list[float]): For each state. Unless `averaging` was given, this is what is left once averaging has hidden
                some.
            averaging (float): The share of each interval that a sample averages over: as given, or the least that the data
                requires.
            sd_ratio (list[float] | None): Where the noise depends on the state: its sd one spread above the state's mean,
                over that at the mean.
     """

    kind: ObservationNoiseKind
    sd: list[float]
    averaging: float
    sd_ratio: list[float] | None





    def to_dict(self) -> dict[str, Any]:
        kind: str = self.kind

        sd = self.sd



        averaging = self.averaging

        sd_ratio: list[float] | None
        if isinstance(self.sd_ratio, list):
            sd_ratio = self.sd_ratio


        else:
            sd_ratio = self.sd_ratio


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "kind": kind,
            "sd": sd,
            "averaging": averaging,
            "sd_ratio": sd_ratio,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        kind = check_observation_noise_kind(d.pop("kind"))




        sd = cast(list[float], d.pop("sd"))


        averaging = d.pop("averaging")

        def _parse_sd_ratio(data: object) -> list[float] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                sd_ratio_type_0 = cast(list[float], data)

                return sd_ratio_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(list[float] | None, data)

        sd_ratio = _parse_sd_ratio(d.pop("sd_ratio"))


        observation_noise = cls(
            kind=kind,
            sd=sd,
            averaging=averaging,
            sd_ratio=sd_ratio,
        )

        return observation_noise

