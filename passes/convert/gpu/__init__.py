"""Lowerings of kernels to the dialects of GPUs, and of the host's side to calls."""
