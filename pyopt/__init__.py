"""pyopt: MLIR in Python."""
