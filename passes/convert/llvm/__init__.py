"""Lowerings to the llvm dialect, one module for each source dialect, and what they share."""
