"""Steps that write an op in another form."""

from __future__ import annotations

from pyopt.define import attrs, optional_attribute, region, result
from pyopt.dialects.transform.base import FUNCTIONAL, Rewrite
from pyopt.dialects.transform.types import op_handle
from pyopt.hints import Sequence
from pyopt.ir import GRAPH_REGIONS, ISOLATED, NO_TERMINATOR, Region, Value

_loops = attrs.dense_i64_array.where(
    "whose value is non-negative", lambda loops: min(loops, default=0) >= 0
)


class Reform(Rewrite):
    transformed: Value = result(op_handle)
    reports_lost_ops = True


class Generalize(Reform, name="transform.structured.generalize"):
    """Turns a named op into a linalg.generic."""


class Specialize(Reform, name="transform.structured.specialize"):
    """Turns a linalg.generic into the named op that does the same."""


class Interchange(Reform, name="transform.structured.interchange"):
    """Reorders the loops of a linalg.generic."""

    loops: Sequence[int] = optional_attribute(_loops, name="iterator_interchange", default=())
    syntax = f"$target (`iterator_interchange` `=` $loops^)? {FUNCTIONAL}"

    def verify(self) -> None:
        if sorted(self.loops) != list(range(len(self.loops))):
            listed = ", ".join(map(str, self.loops))
            raise self.error(f"expects iterator_interchange to be a permutation, found {listed}")


class Decompose(Reform, name="transform.structured.decompose"):
    """Turns a 2-D convolution or pooling of a single row or column into a 1-D one."""


class DecomposeInterface(Reform, name="transform.structured.decompose_interface"):
    """Turns an op that stands for several, such as linalg.softmax, into those."""


class FlattenElementwise(Reform, name="transform.structured.flatten_elementwise"):
    """Gives an elementwise op one loop, over collapsed operands."""


class ConvertToLoops(Reform, name="transform.structured.convert_to_loops"):
    """Turns an op on buffers into scf.for loops around loads and stores."""


class Replace(
    Reform, name="transform.structured.replace", traits=ISOLATED | GRAPH_REGIONS | NO_TERMINATOR
):
    """Replaces ops that have no operands by copies of the op in its region."""

    body: Region = region(name="bodyRegion", blocks=1)
    syntax = "$target attr-dict-with-keyword $body `:` functional-type(operands, results)"

    def verify(self) -> None:
        if len(self.body.ops) != 1:
            raise self.error("expected one operation in block")
        (op,) = self.body.ops
        if op.uses:
            raise op.error("expected replacement without operands")
        if op.regions and not op.has_trait(ISOLATED):
            raise op.error("expect op that is isolated from above")
