"""Into the omp dialect, and its types to those of llvm."""
