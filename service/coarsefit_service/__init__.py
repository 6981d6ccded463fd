"""The HTTP service and command line: bytes → table → series → the engine → answer."""
