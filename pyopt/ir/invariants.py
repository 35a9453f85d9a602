"""The checks that follow from an op's declaration: counts, constraints and traits."""

from __future__ import annotations

from pyopt.hints import Final, Sequence
from pyopt.ir.attributes import DenseArrayAttr
from pyopt.ir.constraints import Derived, Same
from pyopt.ir.construct import inferred_types
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.fields import (
    GROUPS,
    MANY,
    ONE,
    OPTIONAL,
    AttributeField,
    Field,
    OperandField,
    RegionField,
    ValueField,
    sizes_in,
)
from pyopt.ir.layout import Layout
from pyopt.ir.operation import Operation, parent_op
from pyopt.ir.traits import (
    ELEMENTWISE,
    INFERRED_TYPES,
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    SAME_SHAPE,
    SINGLE_BLOCK,
    TERMINATOR,
)
from pyopt.ir.types import DYNAMIC, BaseTensorType, ShapedType, Type, VectorType

# By what is counted: the complaints when exactly 0, exactly 1, exactly n and at least n are due.
_COUNT_ERRORS: Final = {
    "region": (
        "requires zero regions",
        "requires one region",
        "expected {0} regions",
        "expected {0} or more regions",
    ),
    "result": (
        "requires zero results",
        "requires one result",
        "expected {0} results",
        "expected {0} or more results",
    ),
    "successor": (
        "requires 0 successors but found {1}",
        "requires 1 successor but found {1}",
        "requires {0} successors but found {1}",
        "requires at least {0} successors but found {1}",
    ),
    "operand": (
        "requires zero operands",
        "requires a single operand",
        "expected {0} operands, but found {1}",
        "expected {0} or more operands, but found {1}",
    ),
}


def quoted(types: list[Type]) -> str:
    """Types as diagnostics show them: `'i32', 'f32'`."""
    return ", ".join([f"'{type}'" for type in types])


def check_invariants(op: Operation) -> None:
    """Checks all that the declaration says of `op`, apart from the contents of its regions."""
    definition = op.definition
    layout, traits = definition.layout, definition.traits
    _check_count(op, "region", layout.regions, len(op.regions))
    _check_count(op, "result", layout.results, len(op.results))
    _check_count(op, "successor", layout.successors, len(op.successors))
    _check_count(op, "operand", layout.operands, len(op.uses))
    if layout.size_names:
        _check_segments(op, layout)
    if definition.parents:
        _check_parent(op, definition.parents)
    if op.regions:
        _check_region_traits(op, traits)
    if op.attr_table is not layout.defaults or layout.required_names:
        _check_attributes(op, layout)
    for field in layout.values:
        _check_values(op, field)
    if layout.same_groups:
        for variable, group in layout.same_groups.items():
            _check_same(op, layout, variable, group)
    for field in layout.derived:
        _check_derived(op, layout, field)
    for region in layout.regions:
        _check_block_count(op, region)
    if op.successors and definition.is_branch:
        _check_branch(op)
    if traits & TERMINATOR:
        _check_is_last(op)
    if traits & SAME_SHAPE and not shapes_are_compatible(op.operand_types + op.types):
        raise op.error("requires the same shape for all operands and results")


def check_placement(op: Operation) -> None:
    """The part of `check_invariants` that is left for an op whose signature has passed before."""
    definition = op.definition
    layout = definition.layout
    if op.regions or layout.regions:
        _check_count(op, "region", layout.regions, len(op.regions))
    if op.successors or layout.successors:
        _check_count(op, "successor", layout.successors, len(op.successors))
    if definition.parents:
        _check_parent(op, definition.parents)
    if op.regions:
        _check_region_traits(op, definition.traits)
        for region in layout.regions:
            _check_block_count(op, region)
    if op.successors and definition.is_branch:
        _check_branch(op)
    if definition.traits & TERMINATOR:
        _check_is_last(op)


def check_region_invariants(op: Operation) -> None:
    """The checks that come last, once the op's own verifiers and the ops in its regions pass."""
    definition = op.definition
    terminator = definition.implicit_terminator
    if terminator:
        for region in op.regions:
            last = None if region.first is None else region.first.last
            if last is not None and last.definition.name != terminator:
                raise op.error(
                    f"expects regions to end with '{terminator}', found '{last.name}'"
                ).note(
                    f"in custom textual format, the absence of terminator implies '{terminator}'"
                )
    if definition.traits & ELEMENTWISE:
        _check_elementwise(op)
    if definition.traits & INFERRED_TYPES:
        inferred = inferred_types(op)
        if inferred != [result.type for result in op.results]:
            raise op.error(
                f"inferred type(s) {quoted(inferred)} are incompatible with return type(s) of "
                f"operation {quoted(op.types)}"
            ).followed_by(op.error("failed to infer returned types"))


def _check_count(op: Operation, what: str, fields: Sequence[Field], found: int) -> None:
    if found == len(fields):
        return
    first = fields[0] if fields else None
    fixed = 0 if first is None else first.siblings - first.variable_count
    is_variable = first is not None and first.variable_count > 0
    if found != fixed and (found < fixed or not is_variable):
        complaint = _COUNT_ERRORS[what][3 if is_variable else min(fixed, 2)]
        raise op.error(complaint.format(fixed, found))


def _check_segments(op: Operation, layout: Layout) -> None:
    if layout.operand_segments:
        _check_sizes(op, layout.operand_segments, "operand", len(op.uses), len(layout.operands))
    if layout.result_segments:
        _check_sizes(op, layout.result_segments, "result", len(op.results), len(layout.results))
    for field in layout.operands:
        if field.arity == GROUPS:
            if field.group_sizes not in op.attr_table:
                raise op.error(f"requires attribute '{field.group_sizes}'")
            _check_sizes(op, field.group_sizes, field.mlir_name, len(field.values(op)), -1)


def _check_sizes(op: Operation, name: str, what: str, total: int, count: int) -> None:
    attribute = op.attr_table.get(name)
    if attribute is not None and not isinstance(attribute, DenseArrayAttr):
        raise op.error(f"requires dense i32 array attribute '{name}'")
    sizes = sizes_in(op, name)
    if count >= 0 and len(sizes) != count:
        raise op.error(
            f"'{name}' attribute for specifying {what} segments must have {count} elements, "
            f"but got {len(sizes)}"
        )
    declared = 0
    for size in sizes:
        if size < 0:
            raise op.error(f"'{name}' attribute cannot have negative elements")
        declared += size
    if declared != total:
        raise op.error(
            f"{what} count ({total}) does not match with the total size ({declared}) specified "
            f"in attribute '{name}'"
        )


def _check_is_last(op: Operation) -> None:
    if op.parent is None or op.next is not None:
        raise op.error("must be the last operation in the parent block")


def _check_parent(op: Operation, names: tuple[str, ...]) -> None:
    parent = parent_op(op)
    if parent is None or parent.definition.name not in names:
        choice = "to be one of " if len(names) > 1 else ""
        raise op.error(f"expects parent op {choice}'{', '.join(names)}'")


def _check_region_traits(op: Operation, traits: int) -> None:
    for index, region in enumerate(op.regions):
        entry = region.first
        if entry is None:
            continue
        if traits & SINGLE_BLOCK:
            if entry.next is not None:
                raise op.error(f"expects region #{index} to have 0 or 1 blocks")
            if entry.first is None and not traits & NO_TERMINATOR:
                raise op.error("expects a non-empty block")
        if traits & NO_REGION_ARGUMENTS and entry.arguments:
            which = f"region #{index}" if len(op.regions) > 1 else "region"
            raise op.error(f"{which} should have no arguments")


def constraint_failure(field: AttributeField) -> str:
    return f"attribute '{field.mlir_name}' failed to satisfy constraint: {field.constraint.summary}"


def _check_attributes(op: Operation, layout: Layout) -> None:
    for name in layout.required_names:
        if name not in op.attr_table:
            raise op.error(f"requires attribute '{name}'")
    for field in layout.refusing(op.attr_table):
        raise op.error(constraint_failure(field))


def _check_values(op: Operation, field: ValueField) -> None:
    is_operand = isinstance(field, OperandField)
    what = "operand" if is_operand else "result"
    start, end = field.span(op, len(op.uses) if is_operand else len(op.results))
    if field.arity <= OPTIONAL and end - start != 1 and (end > start or field.arity == ONE):
        due = "0 or 1 element" if field.arity == OPTIONAL else "1 element"
        raise op.error(f"{what} group starting at #{start} requires {due}, but found {end - start}")
    for index in range(start, end):
        type = op.uses[index].value.type if is_operand else op.results[index].type
        if not field.constraint.accepts(type):
            summary = ("variadic of " if field.arity >= MANY else "") + field.constraint.summary
            raise op.error(f"{what} #{index} must be {summary}, but got '{type}'")


def _check_same(op: Operation, layout: Layout, variable: Same, group: list[ValueField]) -> None:
    if variable.pairwise:
        if len({tuple([value.type for value in field.values(op)]) for field in group}) > 1:
            raise _different_types(op, layout, variable, group)
        return
    shared: Type | None = None
    for field in group:
        is_operand = isinstance(field, OperandField)
        start, end = field.span(op, len(op.uses) if is_operand else len(op.results))
        for index in range(start, end):
            type = op.uses[index].value.type if is_operand else op.results[index].type
            if shared is not None and type is not shared:
                raise _different_types(op, layout, variable, group)
            shared = type


def _different_types(
    op: Operation, layout: Layout, variable: Same, group: list[ValueField]
) -> CompileError:
    if variable.message:
        return op.error(variable.message)
    if layout.results and len(group) == len(layout.values):
        return op.error("requires the same type for all operands and results")
    if len(group) == len(layout.operands) and isinstance(group[-1], OperandField):
        return op.error("requires all operands to have the same type")
    names = ", ".join([field.mlir_name for field in group])
    return op.error("failed to verify that all of {" + names + "} have same type")


def _check_derived(op: Operation, layout: Layout, field: ValueField) -> None:
    rule = field.rule
    assert isinstance(rule, Derived)
    source = layout.fields[rule.source]
    source_type: Type | None = None
    if isinstance(source, ValueField):
        value = source.first(op)
        source_type = None if value is None else value.type
    elif source.mlir_name in op.attr_table:
        source_type = op.attr_table[source.mlir_name].type
    if source_type is not None:
        for value in field.values(op):
            if value.type is not rule.derive(source_type):
                raise op.error(f"failed to verify that {rule.summary}")


def _check_block_count(op: Operation, field: RegionField) -> None:
    low, high = field.min_blocks, field.max_blocks
    if low == 0 and high < 0:
        return
    start, end = field.span(op, len(op.regions))
    for index in range(start, end):
        region = op.regions[index]
        count = 1 if region.has_one_block else len(region.blocks)
        if count < low or 0 <= high < count:
            due = str(low) if low == high else f"at least {low}" if high < 0 else f"at most {high}"
            raise op.error(
                f"region #{index} ('{field.mlir_name}') failed to verify constraint: "
                f"region with {due} blocks"
            )


def _check_branch(op: Operation) -> None:
    for index, block in enumerate(op.successors):
        try:
            values = op.definition.successor_operands(op, index)
        except IndexError:
            raise op.error(f"has no operand group for successor #{index}") from None
        if len(values) != len(block.arguments):
            raise op.plain_error(
                f"branch has {len(values)} operands for successor #{index}, but target block "
                f"has {len(block.arguments)}"
            )
        for argument in block.arguments:
            if values[argument.index].type is not argument.type:
                raise op.plain_error(
                    f"type mismatch for bb argument #{argument.index} of successor #{index}"
                )


def shapes_are_compatible(types: list[Type]) -> bool:
    """Whether the types are all scalars, or all shaped with no two sizes in conflict."""
    shaped = [type for type in types if isinstance(type, ShapedType)]
    if len(shaped) != len(types):
        return not shaped
    scalable = [isinstance(type, VectorType) and type.is_scalable for type in shaped]
    shapes = [type.shape for type in shaped if type.has_rank]
    if len(set(scalable)) > 1 or len({len(shape) for shape in shapes}) > 1:
        return False
    return all(len(set(sizes) - {DYNAMIC}) <= 1 for sizes in zip(*shapes))


def _check_elementwise(op: Operation) -> None:
    any_shaped = False
    for use in op.uses:
        any_shaped = any_shaped or use.value.type.element_type is not use.value.type
    for result in op.results:
        any_shaped = any_shaped or result.type.element_type is not result.type
    if not any_shaped:
        return
    inputs = [type for type in op.operand_types if isinstance(type, (VectorType, BaseTensorType))]
    outputs = [type for type in op.types if isinstance(type, (VectorType, BaseTensorType))]
    if outputs and not inputs:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if inputs and not outputs:
        raise op.error(
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        )
    if inputs and len(outputs) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    mapped: list[Type] = [*inputs, *outputs]
    if len({type.__class__ for type in mapped}) > 1 or not shapes_are_compatible(mapped):
        raise op.error("all non-scalar operands/results must have the same shape and base type")
