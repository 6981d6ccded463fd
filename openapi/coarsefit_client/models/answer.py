from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, BinaryIO, TextIO, TYPE_CHECKING, Generator

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

from typing import cast

if TYPE_CHECKING:
  from ..models.answer_curves import AnswerCurves
  from ..models.answer_parameters import AnswerParameters
  from ..models.covariance import Covariance
  from ..models.diagnostics import Diagnostics
  from ..models.fitted_model import FittedModel
  from ..models.input_report import InputReport
  from ..models.lag_scan import LagScan
  from ..models.lags import Lags
  from ..models.landscape import Landscape
  from ..models.observation_noise import ObservationNoise
  from ..models.provenance import Provenance
  from ..models.verdict import Verdict





T = TypeVar("T", bound="Answer")



@_attrs_define
class Answer:
    """ The fitted model, with its intervals and a verdict on whether to trust it.

        Attributes:
            verdict (Verdict): Whether the intervals can be trusted.
            model (FittedModel): The equation dX = f dt + sqrt(g) dW with the fitted numbers.
            method (str): The estimator that was used.
            method_reason (str): Why that one.
            parameters (AnswerParameters): By name.
            covariance (Covariance): Of the parameters.
            lag (Lags): The times at which the estimates were taken. A term with nothing to fit has none.
            scan (LagScan): How the estimates depend on the lag.
            noise (ObservationNoise): What lies between the equation and the samples.
            curves (AnswerCurves): By state: f, g, the potential and the densities.
            landscape (Landscape | None): Wells and barriers, for one state.
            diagnostics (Diagnostics): The evidence for the verdict.
            input_ (InputReport): How the input was read, with everything that was assumed or left out.
            provenance (Provenance): What is needed to get this answer again.
     """

    verdict: Verdict
    model: FittedModel
    method: str
    method_reason: str
    parameters: AnswerParameters
    covariance: Covariance
    lag: Lags
    scan: LagScan
    noise: ObservationNoise
    curves: AnswerCurves
    landscape: Landscape | None
    diagnostics: Diagnostics
    input_: InputReport
    provenance: Provenance





    def to_dict(self) -> dict[str, Any]:
        from ..models.answer_curves import AnswerCurves # noqa: PLC0415
        from ..models.answer_parameters import AnswerParameters # noqa: PLC0415
        from ..models.covariance import Covariance # noqa: PLC0415
        from ..models.diagnostics import Diagnostics # noqa: PLC0415
        from ..models.fitted_model import FittedModel # noqa: PLC0415
        from ..models.input_report import InputReport # noqa: PLC0415
        from ..models.lag_scan import LagScan # noqa: PLC0415
        from ..models.lags import Lags # noqa: PLC0415
        from ..models.landscape import Landscape # noqa: PLC0415
        from ..models.observation_noise import ObservationNoise # noqa: PLC0415
        from ..models.provenance import Provenance # noqa: PLC0415
        from ..models.verdict import Verdict # noqa: PLC0415
        verdict = self.verdict.to_dict()

        model = self.model.to_dict()

        method = self.method

        method_reason = self.method_reason

        parameters = self.parameters.to_dict()

        covariance = self.covariance.to_dict()

        lag = self.lag.to_dict()

        scan = self.scan.to_dict()

        noise = self.noise.to_dict()

        curves = self.curves.to_dict()

        landscape: dict[str, Any] | None
        if isinstance(self.landscape, Landscape):
            landscape = self.landscape.to_dict()
        else:
            landscape = self.landscape

        diagnostics = self.diagnostics.to_dict()

        input_ = self.input_.to_dict()

        provenance = self.provenance.to_dict()


        field_dict: dict[str, Any] = {}

        field_dict.update({
            "verdict": verdict,
            "model": model,
            "method": method,
            "method_reason": method_reason,
            "parameters": parameters,
            "covariance": covariance,
            "lag": lag,
            "scan": scan,
            "noise": noise,
            "curves": curves,
            "landscape": landscape,
            "diagnostics": diagnostics,
            "input": input_,
            "provenance": provenance,
        })

        return field_dict



    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.answer_curves import AnswerCurves # noqa: PLC0415
        from ..models.answer_parameters import AnswerParameters # noqa: PLC0415
        from ..models.covariance import Covariance # noqa: PLC0415
        from ..models.diagnostics import Diagnostics # noqa: PLC0415
        from ..models.fitted_model import FittedModel # noqa: PLC0415
        from ..models.input_report import InputReport # noqa: PLC0415
        from ..models.lag_scan import LagScan # noqa: PLC0415
        from ..models.lags import Lags # noqa: PLC0415
        from ..models.landscape import Landscape # noqa: PLC0415
        from ..models.observation_noise import ObservationNoise # noqa: PLC0415
        from ..models.provenance import Provenance # noqa: PLC0415
        from ..models.verdict import Verdict # noqa: PLC0415
        d = dict(src_dict)
        verdict = Verdict.from_dict(d.pop("verdict"))




        model = FittedModel.from_dict(d.pop("model"))




        method = d.pop("method")

        method_reason = d.pop("method_reason")

        parameters = AnswerParameters.from_dict(d.pop("parameters"))




        covariance = Covariance.from_dict(d.pop("covariance"))




        lag = Lags.from_dict(d.pop("lag"))




        scan = LagScan.from_dict(d.pop("scan"))




        noise = ObservationNoise.from_dict(d.pop("noise"))




        curves = AnswerCurves.from_dict(d.pop("curves"))




        def _parse_landscape(data: object) -> Landscape | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                landscape_type_0 = Landscape.from_dict(data)



                return landscape_type_0
            except (TypeError, ValueError, AttributeError, KeyError):
                pass
            return cast(Landscape | None, data)

        landscape = _parse_landscape(d.pop("landscape"))


        diagnostics = Diagnostics.from_dict(d.pop("diagnostics"))




        input_ = InputReport.from_dict(d.pop("input"))




        provenance = Provenance.from_dict(d.pop("provenance"))




        answer = cls(
            verdict=verdict,
            model=model,
            method=method,
            method_reason=method_reason,
            parameters=parameters,
            covariance=covariance,
            lag=lag,
            scan=scan,
            noise=noise,
            curves=curves,
            landscape=landscape,
            diagnostics=diagnostics,
            input_=input_,
            provenance=provenance,
        )

        return answer

