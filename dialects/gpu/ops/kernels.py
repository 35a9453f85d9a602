"""Kernels, and the modules that hold them before and after they are compiled."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    TypeConstraint,
    attribute,
    attrs,
    optional_attribute,
    region,
    result,
    variadic,
)
from pyopt.define.types import any_float, any_integer, any_of, any_type, index
from pyopt.dialects.gpu.attributes import PRIVATE, WORKGROUP, AddressSpaceAttr
from pyopt.dialects.gpu.discardable import KERNEL
from pyopt.dialects.gpu.objects import ObjectAttr, SelectObjectAttr, TargetAttr
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    DYNAMIC,
    GRAPH_REGIONS,
    I8,
    I64,
    ISOLATED,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    PURE,
    SINGLE_BLOCK,
    SYMBOL_TABLE,
    TERMINATOR,
    UNIT,
    WRITE,
    Attribute,
    Block,
    DictionaryAttr,
    FunctionType,
    IntegerAttr,
    MemRefType,
    Region,
    StringAttr,
    Type,
    Value,
)
from pyopt.ir.effects import Effect

WORKGROUP_COUNT = "workgroup_attributions"

_THREE_SIZES = attrs.dense_i32_array.where("with 3 elements (if present)", lambda s: len(s) == 3)
_HANDLER = AttrConstraint(
    "any attribute with the `OffloadingTranslationAttrTrait` trait.",
    test=lambda handler: isinstance(handler, SelectObjectAttr),
)
_BYTES = TypeConstraint(
    "1D memref of 8-bit signless integer values",
    lambda type: type.rank == 1 and type.element_type is I8,
    MemRefType,
)


def _some(kind: type[Attribute], summary: str) -> AttrConstraint:
    return attrs.array_of(AttrConstraint("", kind), summary).where("with at least 1 elements", len)


class Attributed(Op):
    """An op whose body's last arguments are buffers: those of the block, then those of a thread."""

    @property
    def leading_count(self) -> int:
        """How many arguments come before the buffers."""
        raise NotImplementedError

    @property
    def workgroup_count(self) -> int:
        count = self.attr(WORKGROUP_COUNT)
        return count.value if isinstance(count, IntegerAttr) else 0

    @property
    def workgroup_buffers(self) -> list[Value]:
        return self.regions[0].arguments[self.leading_count :][: self.workgroup_count]

    @property
    def private_buffers(self) -> list[Value]:
        return self.regions[0].arguments[self.leading_count + self.workgroup_count :]

    def add_buffers(self, workgroup: Sequence[Type] = (), private: Sequence[Type] = ()) -> None:
        """To a body that has no private ones yet."""
        self.set_attr(WORKGROUP_COUNT, IntegerAttr(self.workgroup_count + len(workgroup), I64))
        for type in (*workgroup, *private):
            self.regions[0].entry.add_argument(type, self.location)

    def verify_buffers(self) -> None:
        for space, buffers in (WORKGROUP, self.workgroup_buffers), (PRIVATE, self.private_buffers):
            for type in [buffer.type for buffer in buffers]:
                if not isinstance(type, MemRefType):
                    raise self.error("expected memref type in attribution")
                if isinstance(type.memory_space, AddressSpaceAttr) and type.memory_space != space:
                    raise self.error(f"expected memory space {space.value} in attribution")


class Func(Attributed, Function, name="gpu.func"):
    """A function that runs on the device. The host can launch it if it is a kernel."""

    function_type: FunctionType = attribute(attrs.function_type)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    workgroup_attrib_attrs: Sequence[DictionaryAttr] | None = optional_attribute(
        attrs.dictionary_array
    )
    private_attrib_attrs: Sequence[DictionaryAttr] | None = optional_attribute(
        attrs.dictionary_array
    )
    known_block_size: Sequence[int] | None = optional_attribute(_THREE_SIZES)
    known_grid_size: Sequence[int] | None = optional_attribute(_THREE_SIZES)
    known_cluster_size: Sequence[int] | None = optional_attribute(_THREE_SIZES)
    body: Region = region()
    parents = ("gpu.module",)

    @classmethod
    def kernel(cls, name: str, arguments: Sequence[Type]) -> Func:
        """A kernel that has no block yet."""
        return cls(FunctionType(arguments, ()), attrs={"sym_name": StringAttr(name), KERNEL: UNIT})

    @property
    def is_kernel(self) -> bool:
        return self.attr(KERNEL) is UNIT

    @property
    def leading_count(self) -> int:
        return len(self.argument_types)

    def verify_body(self) -> None:
        if self.is_kernel and self.result_types:
            raise self.error("expected void return type for kernel function")
        if self.body.is_empty:
            raise self.error("expected body with at least one block")
        if len(self.body.arguments) < (least := self.leading_count + self.workgroup_count):
            raise self.error(f"expected at least {least} arguments to body region")
        for argument, due in zip(self.body.arguments, self.argument_types):
            if argument.type is not due:
                raise self.error(
                    f"expected body region argument #{argument.index} to be of type '{due}', "
                    f"got '{argument.type}'"
                )
        self.verify_buffers()


class Return(Op, name="gpu.return", traits=PURE | TERMINATOR):
    """Leaves a `gpu.func` with its results."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("gpu.func",)

    def verify(self) -> None:
        function = self.parent_op
        assert isinstance(function, Func)
        if len(self.uses) != len(function.result_types):
            error = self.error(f"expected {len(function.result_types)} result operands")
            raise error.note("return type declared here", function.location)
        for number, (type, due) in enumerate(zip(self.operand_types, function.result_types)):
            if type is not due:
                raise self.error(f"unexpected type `'{type}'' for operand #{number}")


class Module(
    Symbol,
    name="gpu.module",
    traits=ISOLATED
    | SYMBOL_TABLE
    | NO_REGION_ARGUMENTS
    | NO_TERMINATOR
    | SINGLE_BLOCK
    | GRAPH_REGIONS,
):
    """Code for the device, which is compiled apart from the host's."""

    sym_name: str = attribute(attrs.symbol_name)
    targets: Sequence[TargetAttr] | None = optional_attribute(
        _some(TargetAttr, "array of GPU target attributes")
    )
    handler: Attribute | None = optional_attribute(_HANDLER, name="offloadingHandler")
    region: Region = region(name="bodyRegion", blocks=1)
    syntax = "$sym_name (`<` $handler^ `>`)? ($targets^)? attr-dict-with-keyword $region"

    def after_construction(self) -> None:
        self.region.add_block()

    @property
    def body(self) -> Block:
        return self.region.entry

    def verify(self) -> None:
        for target in self.targets or ():
            target.verify_module(self)


class Binary(Symbol, name="gpu.binary"):
    """A `gpu.module` after compilation, with an object for each target."""

    sym_name: str = attribute(attrs.symbol_name)
    objects: Sequence[ObjectAttr] = attribute(
        _some(ObjectAttr, "an array of GPU object attributes")
    )
    handler: Attribute | None = optional_attribute(_HANDLER, name="offloadingHandler")
    syntax = "$sym_name custom<handler>($handler) attr-dict $objects"


class DynamicSharedMemory(Op, name="gpu.dynamic_shared_memory", traits=PURE):
    """The bytes of workgroup memory that the launch asked for."""

    result: Value = result(_BYTES, name="resultMemref")
    syntax = "attr-dict `:` type($result)"

    def verify(self) -> None:
        if self.enclosing_with_trait(SYMBOL_TABLE) is None:
            raise self.error("must be inside an op with symbol table")
        if self.result.memref_type.memory_space is not WORKGROUP:
            raise self.error("address space must be address_space<workgroup>")
        if self.type.shape[0] != DYNAMIC:
            raise self.error(
                "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"
            )


class Printf(Op, name="gpu.printf"):
    """C's `printf`, from a thread."""

    format: str = attribute(attrs.string)
    args: Sequence[Value] = variadic(any_of(any_integer, index, any_float), default=())
    syntax = "$format attr-dict (`,` $args^ `:` type($args))?"

    def effects(self) -> list[Effect]:
        return [Effect(WRITE)]
