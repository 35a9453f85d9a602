"""Writes the emitc dialect, with func and cf, as C or C++."""
