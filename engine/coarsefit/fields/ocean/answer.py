from coarsefit.record import Record


class OceanAnswer(Record):
    """Fields of the result."""
