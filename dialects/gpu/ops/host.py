"""What the host does with the device's memory and queues."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, flag, operand, optional_result, result, variadic
from pyopt.define.types import any_type, i32, index, ranked_memref
from pyopt.dialects.gpu.types import TOKEN, token
from pyopt.dialects.memref.layouts import layout_map
from pyopt.hints import Sequence
from pyopt.interfaces.shapes import verify_dynamic_sizes
from pyopt.ir import ALLOCATE, FREE, READ, WRITE, UnrankedMemRefType, Value
from pyopt.ir.effects import Effect
from pyopt.ir.invariants import shapes_are_compatible

ASYNC = "custom<dependencies>(type($token), $dependencies) "
_UNRANKED = TypeConstraint("unranked.memref of any type values", kind=UnrankedMemRefType)


class Async(Op):
    """Starts once its `dependencies` are done. With a token as its last result, the host goes on.

    Give `types=[..., TOKEN]` for that.
    """

    dependencies: Sequence[Value] = variadic(token, name="asyncDependencies")

    @property
    def async_token(self) -> Value | None:
        return self.results[-1] if self.results and self.results[-1].type is TOKEN else None


class Wait(Async, name="gpu.wait"):
    """Waits for its dependencies or, with a token, joins them."""

    token: Value | None = optional_result(token)
    syntax = ASYNC + "attr-dict"


class Alloc(Async, name="gpu.alloc"):
    """A buffer on the device."""

    dynamic_sizes: Sequence[Value] = variadic(index, default=())
    symbol_operands: Sequence[Value] = variadic(index, default=())
    host_shared: bool = flag(name="hostShared")
    memref: Value = result(ranked_memref, effects=ALLOCATE, hint="memref")
    token: Value | None = optional_result(token, hint="asyncToken")
    syntax = f"""{ASYNC} (` ` `host_shared` $host_shared^)? ` ` `(` $dynamic_sizes `)`
        (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)"""

    def verify_types(self) -> None:
        verify_dynamic_sizes(self, self.dynamic_sizes)
        type = self.memref.memref_type
        if len(self.symbol_operands) != (layout_map(type).num_symbols if type.layout else 0):
            raise self.error("symbol operand count does not equal memref symbol count")


class Dealloc(Async, name="gpu.dealloc"):
    """Frees what a `gpu.alloc` made."""

    memref: Value = operand(ranked_memref, effects=FREE)
    token: Value | None = optional_result(token)
    syntax = ASYNC + "$memref attr-dict `:` type($memref)"


class Memcpy(Async, name="gpu.memcpy"):
    """Copies between buffers, on the host or on the device."""

    dst: Value = operand(ranked_memref, effects=WRITE)
    src: Value = operand(ranked_memref, effects=READ)
    token: Value | None = optional_result(token)
    syntax = ASYNC + "$dst `,` $src `:` type($dst) `,` type($src) attr-dict"

    def verify_types(self) -> None:
        if self.src.type.element_type is not self.dst.type.element_type:
            raise self.error("arguments have incompatible element type")
        if not shapes_are_compatible([self.src.type, self.dst.type]):
            raise self.error("arguments have incompatible shape")


class Memset(Async, name="gpu.memset"):
    """Fills a buffer."""

    dst: Value = operand(ranked_memref, effects=WRITE)
    value: Value = operand(any_type)
    token: Value | None = optional_result(token)
    syntax = ASYNC + "$dst `,` $value `:` type($dst) `,` type($value) attr-dict"

    def verify_types(self) -> None:
        if self.dst.type.element_type is not self.value.type.element_type:
            raise self.error("failed to verify that all of {dst, value} have same element type")


class Registration(Op):
    """Changes whether the device can reach a buffer of the host."""

    value: Value = operand(_UNRANKED)
    syntax = "$value attr-dict `:` type($value)"


class HostRegister(Registration, name="gpu.host_register"):
    """Lets kernels use a buffer of the host."""


class HostUnregister(Registration, name="gpu.host_unregister"):
    """Undoes a `gpu.host_register`."""


class SetDefaultDevice(Op, name="gpu.set_default_device"):
    """Chooses the device for the ops that follow."""

    device: Value = operand(i32, name="devIndex")
    syntax = "attr-dict $device"

    def effects(self) -> list[Effect]:
        return [Effect(WRITE)]
