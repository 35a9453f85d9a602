"""--outline-shape-computation."""

from __future__ import annotations

from pyopt.analysis.graphs import reachable
from pyopt.dialects import func, shape, tensor
from pyopt.ir import INDEX, FunctionType, Location, Operation, TensorType, Value
from pyopt.ir.symbols import SymbolTable
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, apply_greedily

_asking_shapes = PatternSet()


class OutlineShapeComputation(Pass, name="outline-shape-computation"):
    """Move the computation of each shape that shape.with_shape attaches into a shape.func."""

    anchor = "builtin.module"
    display_name = "OutlineShapeComputationPass"

    def run(self, op: Operation) -> None:
        symbols = SymbolTable(op)
        for function in op.find(func.Func):
            apply_greedily(function, _asking_shapes)
            _outline_shapes(function, symbols)
            for pair in function.find(shape.WithShape):
                _bypass(pair)
            apply_greedily(function, PatternSet())


@_asking_shapes.on(tensor.Dim)
def ask_shape(op: tensor.Dim, rw: Rewriter) -> Replacement:
    source, index = op.operands
    return shape.GetExtent(rw.emit(shape.ShapeOf(source)), index, type=INDEX)


def _outline_shapes(function: func.Func, symbols: SymbolTable) -> None:
    places = {op: place for place, op in enumerate(function.walk())}
    movable = _serving_only_shapes(list(places))
    locations: dict[Value, Location] = {}
    for pair in function.find(shape.WithShape):
        if isinstance(pair.value.type, TensorType) and pair.value.type.has_rank:
            locations.setdefault(pair.shape, pair.value.location)
    for number, (result, location) in enumerate(locations.items()):
        ops = sorted(_computing(result, movable), key=places.__getitem__)
        with (b := Builder(location=location)).after(function):
            symbols.add(_shape_function(b, f"shape_cal_{number}", ops, result))


def _serving_only_shapes(ops: list[Operation]) -> set[Operation]:
    """Those of `ops` whose results all end as the shapes of shape.with_shape."""
    found: set[Operation] = set()
    for op in reversed(ops):
        uses = [use for result in op.results for use in result.uses]
        serves = (
            use.op in found or (isinstance(use.op, shape.WithShape) and use.op.shape is use.value)
            for use in uses
        )
        if uses and all(serves) and not isinstance(op, shape.WithShape):
            found.add(op)
    return found


def _computing(result: Value, movable: set[Operation]) -> list[Operation]:
    def producers(values: list[Value]) -> list[Operation]:
        return [op for value in values if (op := value.producer) and op in movable]

    return reachable(producers([result]), lambda op: producers(op.operands))


def _shape_function(b: Builder, name: str, ops: list[Operation], result: Value) -> shape.Func:
    """It takes what `ops` use and do not make, or else the `result` itself."""
    made = {value for op in ops for value in op.results}
    used = [value for op in ops for value in op.operands]
    used += [value for op in ops for region in op.regions for value in region.captured_values()]
    inputs = [value for value in dict.fromkeys([*used, result]) if value not in made]
    type = FunctionType([value.type for value in inputs], [result.type])
    function = b.insert(shape.Func(name, type, sym_visibility="private"))
    with b.at_end(function.add_entry_block()):
        mapping = dict(zip(inputs, function.body.arguments))
        for op in ops:
            b.clone(op, mapping)
        b.insert(shape.Return([mapping[result]]))
    return function


def _bypass(pair: shape.WithShape) -> None:
    """value_of(with_shape(x, s))  ->  x, or value_of(x) if x is such a pair too"""
    for use in list(pair.result.uses):
        if isinstance(use.op, shape.ValueOf):
            if use.op.type is pair.value.type:
                use.op.replace_uses([pair.value])
            elif pair.value.type is pair.type:
                use.set(pair.value)
