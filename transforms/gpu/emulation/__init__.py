"""Kernels as code for the CPU.

A kernel becomes two functions: one runs a thread, and the other calls it for each thread of a grid.
A thread that has to wait for others returns the number of the place where it stands, and is called
again with that number to go on.
"""
