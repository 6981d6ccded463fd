from coarsefit.record import Record


class ParticleAnswer(Record):
    """Fields of the result."""
