"""Checks types, attributes and ops against their irdl definitions."""

from __future__ import annotations

from pyopt.define.terms import DialectAttribute, DialectType
from pyopt.dialects.irdl import ops as irdl
from pyopt.hints import Sequence
from pyopt.ir import (
    I32,
    Attribute,
    DenseArrayAttr,
    FloatType,
    Operation,
    Region,
    SymbolRefAttr,
    Type,
    TypeAttr,
    Value,
)


class Violation(Exception):
    """A constraint does not hold. The argument is the message."""


def _base_name(attribute: Attribute) -> str:
    """What `irdl.base` calls the kind of a type or attribute, such as `!builtin.integer`."""
    term = attribute.value if isinstance(attribute, TypeAttr) else attribute
    if isinstance(term, DialectType | DialectAttribute):
        name = term.mnemonic
    elif isinstance(term, FloatType):
        name = str(term)
    else:
        words = type(term).__name__.removesuffix("Type").removesuffix("Attr")
        words = words.replace("MemRef", "Memref").replace("DenseEl", "DenseIntOrFpEl")
        name = "".join([f"_{c.lower()}" if c.isupper() else c for c in words])[1:]
    return f"{'!' if isinstance(term, Type) else '#'}{term.dialect_name}.{name}"


class Checker:
    """Checks one thing. Each constraint is a variable: it accepts only what it accepted first.

    `names` has the base name for each reference to a definition.
    """

    def __init__(self, names: dict[SymbolRefAttr, str]) -> None:
        self._names = names
        self._bound: dict[Value, Attribute] = {}

    def check(self, constraint: Value, given: Attribute) -> None:
        if constraint in self._bound:
            self._check_equal(self._bound[constraint], given)
            return
        match constraint.producer:
            case irdl.Is(expected=expected):
                self._check_equal(expected, given)
            case irdl.Base(base_ref=reference, base_name=name):
                self._check_base(self._names[reference] if reference else name or "", given)
            case irdl.Parametric(base_ref=reference, arguments=arguments):
                self._check_base(self._names[reference], given)
                term = given.value if isinstance(given, TypeAttr) else given
                self.check_parameters(arguments, vars(term)["arguments"])
            case irdl.AnyOf(arguments=choices):
                if not any(self._accepts(choice, given) for choice in choices):
                    raise Violation(f"'{given}' does not satisfy the constraint")
            case irdl.AllOf(arguments=arguments):
                for argument in arguments:
                    self.check(argument, given)
        self._bound[constraint] = given

    def _accepts(self, constraint: Value, given: Attribute) -> bool:
        try:
            self.check(constraint, given)
        except Violation:
            return False
        return True

    def _check_equal(self, expected: Attribute, given: Attribute) -> None:
        if given is not expected:
            raise Violation(f"expected '{expected}' but got '{given}'")

    def _check_base(self, expected: str, given: Attribute) -> None:
        found = _base_name(given)
        if expected[0] == "!" and found[0] != "!":
            raise Violation(f"expected type, got attribute '{given}")
        if found != expected:
            noun = "type" if expected[0] == "!" else "attribute"
            raise Violation(f"expected base {noun} '{expected[1:]}' but got '{found[1:]}'")

    def check_parameters(self, constraints: Sequence[Value], given: Sequence[Attribute]) -> None:
        if len(given) != len(constraints):
            raise Violation(f"expected {len(constraints)} type arguments, but had {len(given)}")
        for constraint, parameter in zip(constraints, given):
            self.check(constraint, parameter)

    def check_op(self, definition: irdl.OperationOp, op: Operation) -> None:
        lists = {type(o): o for o in definition.body.ops if isinstance(o, irdl.NamedList)}
        operands = _spread(op, lists.get(irdl.Operands), "operand", len(op.uses))
        results = _spread(op, lists.get(irdl.Results), "result", len(op.results))
        if attributes := lists.get(irdl.Attributes):
            for name, constraint in zip(attributes.names, attributes.constraints):
                given = op.attr(name)
                if given is None:
                    raise op.error(f'attribute "{name}" is expected but not provided')
                self.check(constraint, given)
        for constraint, given_type in zip(operands + results, op.operand_types + op.types):
            self.check(constraint, TypeAttr(given_type))
        regions = lists[irdl.Regions].constraints if irdl.Regions in lists else ()
        if len(regions) != len(op.regions):
            raise op.error(
                f"unexpected number of regions: expected {len(regions)} but got {len(op.regions)}"
            )
        for constraint, region in zip(regions, op.regions):
            assert isinstance(constraint.producer, irdl.RegionOp)
            self._check_region(constraint.producer, region)

    def _check_region(self, expected: irdl.RegionOp, region: Region) -> None:
        prefix, blocks = f"expected region {region.index} to have", len(region.blocks)
        if expected.block_count not in (None, blocks):
            raise Violation(f"{prefix} {expected.block_count} block(s) but got {blocks}")
        if expected.has_arguments:
            given = region.arguments if blocks else []
            if len(given) != len(expected.arguments):
                raise Violation(
                    f"{prefix} {len(expected.arguments)} arguments but got {len(given)}"
                )
            self.check_parameters(expected.arguments, [TypeAttr(value.type) for value in given])


def _spread(op: Operation, fields: irdl.NamedList | None, noun: str, count: int) -> list[Value]:
    """The constraint on each of the `count` operands or results of `op`."""
    kinds = list(fields.variadicity) if isinstance(fields, irdl.ValueList) else []
    singles = kinds.count("single")
    if len(kinds) - singles > 1:
        sizes = _recorded_sizes(op, kinds, noun, count)
    elif singles == len(kinds) and count != singles:
        raise Violation(f"op expects exactly {singles} {noun}s, but got {count}")
    elif count < singles:
        raise Violation(f"op expects at least {singles} {noun}s, but got {count}")
    elif "optional" in kinds and count > len(kinds):
        raise Violation(f"op expects at most {len(kinds)} {noun}s, but got {count}")
    else:
        sizes = [1 if kind == "single" else count - singles for kind in kinds]
    return [c for c, size in zip(fields.constraints if fields else (), sizes) for _ in range(size)]


def _recorded_sizes(op: Operation, kinds: list[str], noun: str, count: int) -> Sequence[int]:
    name = f"{noun}SegmentSizes"
    array = op.attr(name)
    if array is None:
        raise Violation(f"'{name}' attribute is expected but not provided")
    if not isinstance(array, DenseArrayAttr) or array.element_type is not I32:
        raise Violation(f"'{name}' attribute is expected to be a dense i32 array")
    sizes = [int(size) for size in array.values]
    if len(sizes) != len(kinds):
        raise Violation(
            f"'{name}' attribute for specifying {noun} segments must have {len(kinds)} elements, "
            f"but got {len(sizes)}"
        )
    for index, (size, kind) in enumerate(zip(sizes, kinds)):
        if size < 0:
            raise Violation(
                f"'{name}' attribute for specifying {noun} segments must have non-negative values"
            )
        if size not in {"single": [1], "optional": [0, 1]}.get(kind, [size]):
            due = "equal to 1" if kind == "single" else "equal to 0 or 1"
            raise Violation(f"element {index} in '{name}' attribute must be {due}")
    if sum(sizes) != count:
        raise Violation(
            f"sum of elements in '{name}' attribute must be equal to the number of {noun}s"
        )
    return sizes
