"""How a thread makes its own copy of a variable, and what becomes of the copy."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, optional_attribute, region
from pyopt.define.enums import Enum
from pyopt.dialects.omp.ops.loops import Yield
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import ISOLATED, Region, Type

_SHARING = Enum("::mlir::omp::DataSharingClauseType", "private firstprivate").as_attribute(
    "omp.data_sharing_type", "Type of a data-sharing clause", "`{` `type` `=` $value `}`"
)


def _yields(region: Region, types: list[Type]) -> bool:
    return all(op.operand_types == types for op in region.ops if isinstance(op, Yield))


class Recipe(Op, traits=ISOLATED):
    """Code for variables of one type, which constructs refer to by name."""

    sym_name: str = attribute(attrs.symbol_name)
    element: Type = attribute(attrs.any_type, name="type")


class Private(Recipe, name="omp.private"):
    """A kind of private variable. `init` and `copy` take the original and the new one."""

    data_sharing_type: str = attribute(_SHARING)
    init_region: Region = region()
    copy_region: Region = region()
    dealloc_region: Region = region()
    syntax = """$data_sharing_type $sym_name `:` $element (`init` $init_region^)?
        (`copy` $copy_region^)? (`dealloc` $dealloc_region^)? attr-dict"""

    def verify_regions(self) -> None:
        if self.data_sharing_type == "private" and not self.copy_region.is_empty:
            raise self.plain_error("`private` clauses do not require a `copy` region.")
        if self.data_sharing_type == "firstprivate" and self.copy_region.is_empty:
            raise self.plain_error("`firstprivate` clauses require at least a `copy` region.")
        for name, count, part in zip(("init", "copy", "dealloc"), (2, 2, 1), self.regions):
            if part.is_empty:
                continue
            if len(part.arguments) != count:
                raise self.plain_error(
                    f"`{name}`: expected {count} region arguments, got: {len(part.arguments)}"
                )
            if not _yields(part, part.entry.argument_types[1:]):
                raise self.plain_error("Invalid yielded value.")


class DeclareReduction(Recipe, Symbol, name="omp.declare_reduction"):
    """A kind of reduction: its neutral value, and how two values are combined."""

    byref_element_type: Type | None = optional_attribute(attrs.any_type)
    alloc: Region = region(name="allocRegion", max_blocks=1)
    initializer: Region = region(name="initializerRegion")
    combiner: Region = region(name="reductionRegion")
    atomic: Region = region(name="atomicReductionRegion")
    cleanup: Region = region(name="cleanupRegion")
    data_ptr_ptr: Region = region(name="dataPtrPtrRegion", max_blocks=1)
    syntax = """$sym_name `:` $element attr-dict-with-keyword (`alloc` $alloc^)?
        `init` $initializer `combiner` $combiner (`atomic` $atomic^)? (`cleanup` $cleanup^)?
        (`data_ptr_ptr` $data_ptr_ptr^)?"""

    def verify_regions(self) -> None:
        type = self.element
        for name, part in (("initializer", self.initializer), ("reduction", self.combiner)):
            if part.is_empty:
                raise self.error(f"expects non-empty {name} region")
            if not _yields(part, [type]):
                raise self.error(f"expects {name} region to yield a value of the reduction type")
        if self.initializer.entry.argument_types != [type] * (1 if self.alloc.is_empty else 2):
            raise self.error("expects initializer region argument to match the reduction type")
        if self.combiner.entry.argument_types != [type, type]:
            raise self.error("expects reduction region with two arguments of the reduction type")
        if not self.cleanup.is_empty and self.cleanup.entry.argument_types != [type]:
            raise self.error("expects cleanup region with one argument of the reduction type")
