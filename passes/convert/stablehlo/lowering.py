"""The driver, and what each rule builds with.

A rule sees its op with the types as written, so it knows which integers are unsigned, and makes
signless ones. A tensor whose elements are all one value, as one of rank 0 is, is computed as a
scalar. So a reducer, lowered like any other region, leaves only scalar ops.
"""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import arith, complex, linalg, stablehlo, tensor
from pyopt.hints import Any, Callable, Sequence, TypeAlias
from pyopt.ir import (
    ISOLATED,
    AffineMap,
    ArrayAttr,
    DenseElementsAttr,
    ElementsAttr,
    Operation,
    OpTable,
    Region,
    TensorType,
    TupleType,
    Type,
    Value,
)
from pyopt.ir.effects import is_dead
from pyopt.ir.elements import DenseResourceAttr, SparseElementsAttr
from pyopt.passes.convert.stablehlo.elements import Element, element_of, signless
from pyopt.rewrite import Builder
from pyopt.transforms.arrays.positions import read
from pyopt.transforms.building import tensors
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.building.tensors import generic
from pyopt.transforms.building.terms import Term
from pyopt.transforms.retyping import retype_in_place

DIALECTS = ("stablehlo", "chlo")

Rule: TypeAlias = "Callable[[Any, Lowering], Value | Sequence[Value]]"


def refusal(op: Operation, reason: str) -> Exception:
    return op.plain_error(f"cannot lower '{op.name}': {reason}")


def signless_elements(value: ElementsAttr) -> ElementsAttr:
    type = signless(value.type)
    if type is value.type:
        return value
    if isinstance(value, DenseResourceAttr):
        return DenseResourceAttr(type, value.resource)
    dense = value.to_dense() if isinstance(value, SparseElementsAttr) else value
    assert isinstance(dense, DenseElementsAttr)
    return DenseElementsAttr(type, dense.buffer)


class Lowering(Emitter):
    """Lowers the ops of one function. `new[value]` is a value with signless elements."""

    def __init__(self, b: Builder, rules: Sequence[OpTable[Rule]]) -> None:
        super().__init__(b)
        self._rules = rules

    def __getitem__(self, value: Value) -> Value:
        return self.cast(value, signless(value.type))

    def cast(self, value: Value, type: Type) -> Value:
        if isinstance(value.producer, UnrealizedCast) and value.type is not type:
            source = value.producer.operands
            value = source[0] if [x.type for x in source] == [type] else value
        return value if value.type is type else self(UnrealizedCast([value], types=[type]))

    def lower(self, op: Operation) -> None:
        if op.is_erased or op.dialect_name not in DIALECTS:
            return
        rule = next(filter(None, [table.get(op) for table in self._rules]), None)
        if rule is None:
            raise refusal(op, "it is not supported here")
        shapes = [type for type in (*op.operand_types, *op.types) if isinstance(type, TensorType)]
        for shape in shapes:
            if not shape.has_static_shape:
                raise refusal(op, f"'{shape}' is not static; export the program for fixed sizes")
        with self.b.before(op), self.b.located(op.location):
            if isinstance(op, stablehlo.Shaped) and 0 in op.types[0].shape:
                rule = _nothing
            new = rule(op, self)
            op.replace_uses(map(self.cast, [new] if isinstance(new, Value) else new, op.types))
        op.erase()

    # Regions

    def run(self, region: Region, arguments: Sequence[Value] = ()) -> list[Value]:
        """Inserts the lowered ops of `region`, and returns its results."""
        block = region.entry
        mapping = {old: self.cast(new, old.type) for old, new in zip(block.arguments, arguments)}
        copies = [self.b.clone(op, mapping) for op in block.ops]
        for op in [nested for copy in copies[:-1] for nested in copy.walk()]:
            self.lower(op)
        results = copies[-1].operands
        copies[-1].erase()
        return [self[value] for value in results]

    def apply(self, region: Region, scalars: Sequence[Value]) -> list[Value]:
        """As `run`, from scalars to scalars."""
        results = self.run(region, [self.full((), scalar) for scalar in scalars])
        return [self.scalar(value).value for value in results]

    # Elements

    def is_uniform(self, value: Value) -> bool:
        return not value.type.rank or self._repeated(self[value]) is not None

    def _repeated(self, value: Value) -> Value | DenseElementsAttr | None:
        op = value.producer
        if isinstance(op, linalg.Fill) or (
            isinstance(op, tensor.FromElements) and not op.type.rank
        ):
            return op.operands[0] if op.operand_types[0] is value.type.element_type else None
        dense = op.value if isinstance(op, arith.Constant) else None
        return dense if isinstance(dense, DenseElementsAttr) and dense.is_splat else None

    def scalar(self, value: Value, position: Sequence[Number] = ()) -> Element:
        """The element at `position`, which a uniform tensor does not need."""
        known = self._repeated(self[value])
        if isinstance(known, DenseElementsAttr):
            number = known.element_attr(0)
            if isinstance(number, ArrayAttr):
                known = self(complex.Constant(number, type=known.type.element_type))
            else:
                known = arith.constant(self.b, number)
        return element_of(self.b, known or read(self, self[value], position), value.type)

    # Tensors

    def full(self, shape: Sequence[int], scalar: Value) -> Value:
        if shape:
            return tensors.full(self.b, shape, scalar)
        return self(tensor.FromElements([scalar], type=TensorType([], scalar.type)))

    def empty(self, type: Type) -> Value:
        return tensors.empty(self.b, type.shape, signless(type.element_type))

    def generic(
        self,
        inputs: Sequence[tensors.Indexed],
        inits: Sequence[Value],
        init_map: AffineMap,
        body: Callable[..., Sequence[Value]],
    ) -> list[Value]:
        """A generic op. `body` takes an `Element` of each input, and then one of each init."""
        types = [value.type for value in (*[value for value, _ in inputs], *inits)]

        def compute(*terms: Term) -> list[Term]:
            elements = [element_of(self.b, term.value, type) for term, type in zip(terms, types)]
            return [Term(self.b, value) for value in body(*elements)]

        sources = [(self[value], map) for value, map in inputs]
        return list(generic(self.b, sources, [(init, init_map) for init in inits], compute).results)

    def mapped(self, inputs: Sequence[Value], type: Type, body: Callable[..., Value]) -> Value:
        """What `body` makes of the elements at each position. An input may have rank 0."""
        varying = [value for value in dict.fromkeys(inputs) if not self.is_uniform(value)]
        known = {value: self.scalar(value) for value in inputs if value not in varying}
        if not varying:
            return self.full(type.shape, body(*[known[value] for value in inputs]))

        def compute(*elements: Element) -> list[Value]:
            known.update(zip(varying, elements))
            return [body(*[known[value] for value in inputs])]

        identity = AffineMap.identity(type.rank)
        indexed = [(value, identity) for value in varying]
        return self.generic(indexed, [self.empty(type)], identity, compute)[0]

    def converted(self, value: Value, element: Type) -> Value:
        if value.type.element_type is element:
            return self[value]
        type = value.type.with_element_type(element)
        return self.mapped([value], type, lambda x: x.to(element).value)


def _nothing(op: Operation, new: Lowering) -> list[Value]:
    return [new.empty(type) for type in op.types]


def lower_all(module: Operation, rules: Sequence[OpTable[Rule]]) -> None:
    lowerings: dict[Region, Lowering] = {}
    for op in module.walk():
        if not op.is_erased and op.dialect_name in DIALECTS:
            scope = op.enclosing_with_trait(ISOLATED) or module
            region = next(region for region in scope.regions if region.encloses(op.parent_region))
            if region not in lowerings:
                lowerings[region] = Lowering(Builder(region.entry.first), rules)
            lowerings[region].lower(op)
    retype_in_place(module, signless)
    for op in reversed(module.walk()):
        if isinstance(op, arith.Constant) and isinstance(op.value, ElementsAttr):
            op.value = signless_elements(op.value)
        if isinstance(op, UnrealizedCast) and op.operand_types == op.types:
            op.replace_uses(op.operands)
        if op.results and is_dead(op):
            op.erase()
        elif op.dialect_name in DIALECTS or any(isinstance(type, TupleType) for type in op.types):
            raise refusal(op, "tuples must be taken apart in the function that makes them")
