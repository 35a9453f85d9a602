"""Algorithms on tensors that no linalg op expresses, for the front ends to share."""
