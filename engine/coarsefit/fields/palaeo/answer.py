from coarsefit.record import Record


class PalaeoAnswer(Record):
    """Fields of the result."""
