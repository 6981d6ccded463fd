from coarsefit.record import Record


class FinanceAnswer(Record):
    """Fields of the result."""
