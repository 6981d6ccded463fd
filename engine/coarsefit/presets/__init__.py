"""Models that have a name."""
