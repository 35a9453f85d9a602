"""Named ops: structured ops whose name implies their maps and body.

The maps are given by a signature such as "mnk: mk kn -> mn". It has a letter for each loop, from
the outermost, and then the indices of each operand; "." is a scalar. Loops that do not index the
output are reductions. A capital letter is a window, which slides along the loop with the same small
letter: in the first operand, `w` then stands for `w * stride + W * dilation`.
"""

from __future__ import annotations

from pyopt.define import attrs, region, results, variadic
from pyopt.define.enums import Enum
from pyopt.define.types import any_shaped, any_type, ranked_tensor
from pyopt.dialects.linalg.ops.structured import MEMOIZED_MAPS, Structured, Yield
from pyopt.dialects.linalg.scalars import Scalars
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import AffineMap, AffineMapAttr, ArrayAttr, Region, Value
from pyopt.ir.affine import AffineDim, AffineExpr
from pyopt.ir.classes import op_subclass
from pyopt.ir.definition import definition_named

CAST_KIND = Enum("::mlir::linalg::TypeFn", "cast_signed cast_unsigned").as_attribute(
    "linalg.type_fn", "allowed 32-bit signless integer cases: 0, 1"
)

_MAPS: dict[tuple[str, tuple[tuple[int, int], ...]], tuple[AffineMap, ...]] = {}


def signature_maps(signature: str, steps: Sequence[tuple[int, int]] = ()) -> Sequence[AffineMap]:
    """The maps of a signature. `steps` are the stride and dilation of each window, 1 by default."""
    key = (signature, tuple(steps))
    if key not in _MAPS:
        loops, *operands = signature.replace(":", "").replace("->", "").split()
        plain: dict[str, AffineExpr] = {letter: AffineDim(i) for i, letter in enumerate(loops)}
        sliding = dict(plain)
        for index, window in enumerate(filter(str.isupper, loops)):
            stride, dilation = steps[index] if steps else (1, 1)
            sliding[window.lower()] = plain[window.lower()] * stride + plain[window] * dilation
        maps: list[AffineMap] = []
        for letters in operands:
            exprs = plain if maps else sliding
            maps.append(AffineMap(len(loops), 0, [exprs[letter] for letter in letters.strip(".")]))
        _MAPS[key] = tuple([map.simplified() for map in maps])
    return _MAPS[key]


class Named(Structured):
    """A structured op that is constructed, and parsed, with its body in place."""

    inputs: Sequence[Value] = variadic(any_type)
    outputs: Sequence[Value] = variadic(any_shaped)
    result_tensors: Sequence[Value] = results(ranked_tensor)
    region: Region = region()

    signature: ClassVar[str] = ""

    @property
    def maps(self) -> Sequence[AffineMap]:
        return signature_maps(self.signature)

    @property
    def arity(self) -> int:
        """How many operands the op takes."""
        return len(self.signature.split()) - 2

    @property
    def is_unsigned(self) -> bool:
        """Whether the body's casts treat integers as unsigned."""
        cast = self.attr("cast")
        return cast is not None and cast is CAST_KIND.to_attribute("cast_unsigned")

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        """Builds the new element of the init from an element of each operand."""
        raise NotImplementedError

    def after_construction(self) -> None:
        body = self.add_body()
        body.append(Yield([self.compute(Scalars(body, self.is_unsigned), body.arguments)]))


class FixedMaps(Named):
    """A named op whose maps cannot be chosen. Its generic form shows them all the same."""

    @property
    def stated_maps(self) -> Sequence[AffineMap]:
        """The maps that the op was written with, or else those that it should have been."""
        stated = self.attr(MEMOIZED_MAPS)
        if not isinstance(stated, ArrayAttr):
            return self.maps
        return tuple([item.value for item in stated.items if isinstance(item, AffineMapAttr)])

    def verify_regions(self) -> None:
        maps = self.maps
        if MEMOIZED_MAPS in self.attr_table and self.stated_maps != maps:
            raise self.error(f"has '{MEMOIZED_MAPS}' that differ from its indexing maps")
        self.set_attr(MEMOIZED_MAPS, attrs.affine_map_array.to_attribute(maps))


def named_op(mnemonic: str) -> type[Named]:
    """The class of an op that is a row of a table."""
    kind = definition_named(f"linalg.{mnemonic}").op_class
    assert issubclass(kind, Named)
    return kind


def declare_named(mnemonic: str, family: type[Named], **settings: object) -> None:
    """Declares a row of a table as the op `linalg.<mnemonic>`."""
    class_name = mnemonic.title().replace("_", "")
    op_subclass(class_name, (family,), settings, name=f"linalg.{mnemonic}")
