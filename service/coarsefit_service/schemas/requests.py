"""The bodies of requests: the fields, and in JSON the data beside them."""

from typing import Annotated, Any

from coarsefit.api.request import EstimateFields, ForecastFields
from coarsefit.core.record import Record
from coarsefit.core.refusal import Refusal
from coarsefit.data.fields import InputFields
from coarsefit.models.fitted import FittedModel
from pydantic import WithJsonSchema

from coarsefit_service.schemas.fields import GroupFields

# The readers check the data, in one pass and with messages that do not echo it.
Data = Annotated[
    Any,
    WithJsonSchema({"anyOf": [{"type": "array", "items": {}}, {"type": "object", "additionalProperties": True}]}),
]


class JobFields(ForecastFields, GroupFields):
    """What /estimate takes, with `group`; or, with `horizons`, what /forecast takes."""

    def check(self) -> None:
        if self.horizons is not None and self.group is not None:
            remedy = "Leave out `group`. With `track`, each track gets its own forecast from one model."
            raise Refusal("invalid_field", "A job with `horizons` cannot have groups.", remedy, "group")
        needs = {
            "model": isinstance(self.model, FittedModel),
            "threshold": isinstance(self.threshold, list),
            **{name: getattr(self, name) != JobFields.model_fields[name].default for name in ("quantiles", "paths")},
        }
        if self.horizons is None and (name := next((name for name in needs if needs[name]), None)):
            cause = f"This `{name}` is for a forecast, and the job has no `horizons`."
            raise Refusal("missing_field", cause, "Give `horizons`.", "horizons")


class InlineData(Record):
    data: Data
    """An array of numbers, of rows or of records, or an object of columns. null marks a missing value."""
    forcing: Data | None = None
    """A second table, in any form of `data`: `inputs`, with a time column of their own."""


class InspectRequest(InputFields, InlineData):
    """Data, and how to read it."""


class EstimateRequest(EstimateFields, InlineData):
    """Data, how to read it, and what to fit to it."""


class ForecastRequest(ForecastFields, InlineData):
    """Data, how to read it, the model to continue it with, and what to tell."""


class JobRequest(JobFields, InlineData):
    """Data, how to read it, what to fit to it, and how to split it."""
