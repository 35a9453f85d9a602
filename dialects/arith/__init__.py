"""The arith dialect: integer and floating-point arithmetic on scalars, vectors and tensors."""

from pyopt.define.on_demand import load_on_demand
from pyopt.dialects.arith.attributes import *  # noqa: F403
from pyopt.dialects.arith.building import constant as constant
from pyopt.dialects.arith.building import index as index
from pyopt.dialects.arith.building import product as product
from pyopt.dialects.arith.building import signless as signless
from pyopt.dialects.arith.building import value_of as value_of
from pyopt.dialects.arith.building import with_signedness as with_signedness
from pyopt.dialects.arith.ops.constants import *  # noqa: F403
from pyopt.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from pyopt.dialects.arith.ops.casts import *  # noqa: F403
    from pyopt.dialects.arith.ops.floats import *  # noqa: F403
    from pyopt.dialects.arith.ops.integers import *  # noqa: F403
    from pyopt.dialects.arith.ops.logic import *  # noqa: F403
else:
    __getattr__ = load_on_demand(
        __name__,
        {
            "ops.integers": "addi addu and ceil divs divu floor maxs maxu "
            "mins minu muli muls mulu or rems remu sh subi xor",
            "ops.floats": "addf divf maxi maxn mini minn mulf neg remf subf",
            "ops.logic": "cmp select",
            "ops.casts": "bitcast ext fpto index_ scaling_ sito trunc uito",
        },
    )
