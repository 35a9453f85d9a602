"""Older forms of tensor ops."""

from pyopt.compat.upgrades import rename
from pyopt.compat.upgrades.reshapes import upgrade_expansions

rename("tensor.pack", "linalg.pack")
rename("tensor.unpack", "linalg.unpack")
upgrade_expansions("tensor")
