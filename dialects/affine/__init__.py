"""The affine dialect: loops, conditions and memory accesses whose indices are affine maps."""

from pyopt.dialects.affine.compose import composed_apply as composed_apply
from pyopt.dialects.affine.compose import folded_apply as folded_apply
from pyopt.dialects.affine.compose import folded_max as folded_max
from pyopt.dialects.affine.compose import folded_min as folded_min
from pyopt.dialects.affine.compose import folded_product as folded_product
from pyopt.dialects.affine.ops import *  # noqa: F403
