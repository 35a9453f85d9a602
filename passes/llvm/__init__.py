"""Passes on the llvm dialect."""
