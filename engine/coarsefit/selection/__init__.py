"""Models that the data chooses: among formulas, or as splines."""
