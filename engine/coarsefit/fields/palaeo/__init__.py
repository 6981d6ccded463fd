"""Palaeoclimate: jumps between regimes."""
