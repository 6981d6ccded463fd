"""What each field of science asks of a fit."""
