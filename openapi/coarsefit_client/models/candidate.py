from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.candidate_drift import CandidateDrift
  from ..models.candidate_variance import CandidateVariance





T = TypeVar("T", bound="Candidate")



@_attrs_define
class Candidate:
    """ One model that was weighed.

        Attributes:
            drift (CandidateDrift): Its formula for each state. With `variance`, it can be sent as `model`.
            variance (CandidateVariance): Its formula for each state and cross term.
            parameters (int): How many it has.
            misfit (float): A chi-squared for what it leaves out: Wald's, or on short records the likelihood ratio to the
                best fit.
            score (float): The misfit plus the penalty for each parameter, less the best model's. Lower is better.
            weight (float): Its share of exp(-score/2) among the models listed.
     """

    drift: CandidateDrift
    variance: CandidateVariance
    parameters: int
    misfit: float
    score: float
    weight: float





    def to_dict(self) -> dict[str, Any]:
        from ..models.candidate_drift import CandidateDrift # noqa: PLC0415
        from ..models.candidate_variance import CandidateVariance # noqa: PLC0415
        drift = self.drift.to_dict()

        variance = self.variance.to_dict()

        parameters = self.parameters

        misfit = self.misfit

        score = self.score

        weight = self.weight


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "drift": drift,
            "variance": variance,
            "parameters": parameters,
            "misfit": misfit,
            "score": score,
            "weight": weight,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.candidate_drift import CandidateDrift # noqa: PLC0415
        from ..models.candidate_variance import CandidateVariance # noqa: PLC0415
        d = dict(src_dict)
        drift = CandidateDrift.from_dict(d.pop("drift"))




        variance = CandidateVariance.from_dict(d.pop("variance"))




        parameters = d.pop("parameters")

        misfit = d.pop("misfit")

        score = d.pop("score")

        weight = d.pop("weight")

        candidate = cls(
            drift=drift,
            variance=variance,
            parameters=parameters,
            misfit=misfit,
            score=score,
            weight=weight,
        )

        return candidate

