"""How the ops of the linalg dialect run a tile of their loops."""

from pyopt.dialects.linalg.tiling import composites, packing, structured  # noqa: F401
