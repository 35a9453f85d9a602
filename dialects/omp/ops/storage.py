"""Where variables live."""

from __future__ import annotations

from pyopt.define import Op, attrs, operand, optional, optional_attribute, result, variadic
from pyopt.define.types import any_type, i64
from pyopt.dialects.omp.clauses import variable
from pyopt.hints import Sequence
from pyopt.ir import Value


class Threadprivate(Op, name="omp.threadprivate"):
    """The address of this thread's copy of a global."""

    sym_addr: Value = operand(variable)
    tls_addr: Value = result(variable)
    syntax = "$sym_addr `:` type($sym_addr) `->` type($tls_addr) attr-dict"


class AllocateDir(Op, name="omp.allocate_dir"):
    """Says which allocator is to provide some variables."""

    variables: Sequence[Value] = variadic(any_type, name="varList")
    align: int | None = optional_attribute(attrs.at_least(attrs.i64, 1))
    allocator: Value | None = optional(i64)
    syntax = """`(` $variables `:` type($variables) `)`
        oilist(`align` `(` $align `)` | `allocator` `(` $allocator `)`) attr-dict"""

    def verify(self) -> None:
        if self.align is not None and self.align.bit_count() != 1:
            raise self.plain_error(f"ALIGN value : {self.align} must be power of 2")
