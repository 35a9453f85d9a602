"""Tiles and fuses any op that has a model of `pyopt.interfaces.tiling`."""
