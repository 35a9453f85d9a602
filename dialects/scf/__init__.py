"""The scf dialect: structured loops and conditionals."""

from pyopt.define.on_demand import load_on_demand
from pyopt.dialects.scf.nests import loop_nest as loop_nest
from pyopt.dialects.scf.ops.conditionals import *  # noqa: F403
from pyopt.dialects.scf.ops.loops import *  # noqa: F403
from pyopt.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from pyopt.dialects.scf.ops.parallel import *  # noqa: F403
else:
    __getattr__ = load_on_demand(
        __name__,
        {
            "ops.parallel": "forall parallel reduce",
        },
    )
