"""The ops of the omp dialect."""
