"""Removes loops with one iteration from generic ops, and dimensions of size 1 from operands."""
