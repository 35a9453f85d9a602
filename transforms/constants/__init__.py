"""Finds the tensors that follow from constants alone, and computes them while compiling."""
