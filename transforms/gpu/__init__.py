"""Making kernels of loops, changing them, and running them without a GPU."""
