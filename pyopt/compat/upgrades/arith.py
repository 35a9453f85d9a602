"""Older forms of arith ops."""

from pyopt.compat.upgrades import rename

rename("arith.maxf", "arith.maximumf")
rename("arith.minf", "arith.minimumf")
