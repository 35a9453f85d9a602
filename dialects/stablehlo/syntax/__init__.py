"""The syntax that JAX prints."""

from pyopt.dialects.stablehlo.syntax.directives import *  # noqa: F403
from pyopt.dialects.stablehlo.syntax.products import *  # noqa: F403
from pyopt.dialects.stablehlo.syntax.regions import *  # noqa: F403
