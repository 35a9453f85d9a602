"""The ops that compute where to read or write."""

from __future__ import annotations

from pyopt.define import attribute, operand, result
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.attributes import RESIZE_MODE
from pyopt.dialects.tosa.checks import Shape, differ, integers, known, sizes
from pyopt.dialects.tosa.ops.base import Functional, KeepsShape, Operator, WithKeywords
from pyopt.dialects.tosa.ops.shapes import ShapeOperator
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, Value


def _agree(op: Operator, *operands: tuple[str, Value, str]) -> dict[str, int]:
    """The size of each letter, given a name and a letter for each dimension of each operand."""
    found: dict[str, int] = {}
    for name, value, letters in operands:
        for dim, (letter, size) in enumerate(zip(letters, sizes(value, len(letters)))):
            due = found.get(letter, DYNAMIC)
            if differ(due, size):
                raise op.error(f"requires {name} dimension {dim} to have size {due}, got {size}")
            found[letter] = known(due, size)
    return found


class Gather(Functional, name="tosa.gather"):
    """`result[n, w, c] = values[n, indices[n, w], c]`."""

    values: Value = operand(types.array3d)
    indices: Value = operand(types.index_matrix)
    result: Value = result(types.array3d, name="output")

    def infer_shapes(self) -> Sequence[Shape]:
        (n, _, c), (batch, w) = sizes(self.values, 3), sizes(self.indices, 2)
        return [[known(n, batch), w, c]]

    def verify_types(self) -> None:
        checks.verify_same_elements(self, self.values.type, self.type)
        operands = ("values", self.values, "nkc"), ("indices", self.indices, "nw")
        _agree(self, *operands, ("output", self.result, "nwc"))


class Scatter(Functional, name="tosa.scatter"):
    """`values` with `input[n, w, c]` at `[n, indices[n, w], c]`."""

    values: Value = operand(types.array3d, name="values_in")
    indices: Value = operand(types.index_matrix)
    input: Value = operand(types.array3d)
    result: Value = result(types.array3d, name="values_out")

    def infer_shapes(self) -> Sequence[Shape]:
        (n, k, c), (batch, _, channels) = sizes(self.values, 3), sizes(self.input, 3)
        return [[known(n, sizes(self.indices, 2)[0], batch), k, known(c, channels)]]

    def verify_types(self) -> None:
        for value in (self.values, self.input):
            checks.verify_same_elements(self, value.type, self.type)
        found = _agree(
            self,
            ("values_in", self.values, "nkc"),
            ("indices", self.indices, "nw"),
            ("input", self.input, "nwc"),
            ("values_out", self.result, "nkc"),
        )
        if DYNAMIC < found["k"] < found["w"]:
            raise self.error(f"requires dimensions K >= W, got K={found['k']} and W={found['w']}")


class Table(Functional, KeepsShape, name="tosa.table"):
    """Looks each i8 up among 256 entries, or interpolates each i16 between 513."""

    input: Value = operand(types.numbers, name="input1")
    table: Value = operand(types.array1d)
    result: Value = result(types.numbers, name="output")

    def verify_types(self) -> None:
        source, target = self.input.type, self.type
        if source.has_rank and target.has_rank and source.rank != target.rank:
            raise self.error("expected input tensor rank to equal result tensor rank")
        for dim, (due, size) in enumerate(zip(source.shape, target.shape)):
            if size not in (DYNAMIC, due):
                raise self.error(
                    f"dim(result, {dim}) = {size} doesn't match dim(input, {dim}) = {due}"
                )


class Resize(WithKeywords, name="tosa.resize"):
    """Resamples NHWC images. `scale` is a numerator and a denominator for y, and then for x."""

    input: Value = operand(types.array4d)
    scale: Value = operand(types.shape_of_length(4))
    offset: Value = operand(types.shape_of_length(2))
    border: Value = operand(types.shape_of_length(2))
    mode: str = attribute(RESIZE_MODE)
    result: Value = result(types.array4d, name="output")

    @property
    def axes(self) -> list[tuple[int, int, int, int]]:
        """The numerator, denominator, offset and border of y and of x, if they are constant."""
        scale, offset, border = (integers(shape) or [] for shape in self.operands[1:])
        return list(zip(scale[::2], scale[1::2], offset, border))

    def infer_shapes(self) -> Sequence[Shape]:
        batch, *image, channels = sizes(self.input, 4)
        if DYNAMIC in image or not self.axes:
            return [None]
        image = [
            ((size - 1) * n - offset + border) // d + 1
            for size, (n, d, offset, border) in zip(image, self.axes)
        ]
        return [[batch, *image, channels] if min(image) > 0 else None]

    def verify(self) -> None:
        if not all(isinstance(shape.producer, ShapeOperator) for shape in self.operands[1:]):
            raise self.error("shape operand is not compile time resolvable")
        scale = integers(self.scale)
        if scale and min(scale) <= 0:
            raise self.error(f"expect all scale values to be > 0, got {checks.listed(scale)}")
        self.verify_sizes(may_broadcast=True)

    def verify_sizes(self, may_broadcast: bool) -> None:
        """With `may_broadcast`, an input size of 1 gives any size."""
        images = zip(self.input.type.shape[1:], self.type.shape[1:], self.axes)
        for (name, y), (size, given, (n, d, offset, border)) in zip(_AXES, images):
            if size == DYNAMIC or (size == 1 and may_broadcast):
                continue
            steps, rest = divmod((size - 1) * n - offset + border, d)
            if rest:
                raise self.error(
                    f"expected (input_{name} - 1) * scale_{y}_n - offset_{y} + border_{y} to be "
                    f"wholly divisible by scale_{y}_d, got (({size} - 1) * {n} - {offset} + "
                    f"{border}) / {d}"
                )
            if differ(steps + 1, given):
                raise self.error(
                    f"calculated output {name} did not match expected: calculated={steps + 1}, "
                    f"expected={given}"
                )


_AXES = ("height", "y"), ("width", "x")
