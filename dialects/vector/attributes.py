"""The enumerations of the vector dialect."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.ir import FloatType, IndexType, IntegerType, Type

COMBINING_KIND = Enum(
    "::mlir::vector::CombiningKind",
    "add mul minui minsi minnumf maxui maxsi maxnumf and or xor maximumf minimumf",
)
ITERATOR_TYPE = Enum("::mlir::vector::IteratorType", "parallel reduction")
PUNCTUATION = Enum("::mlir::vector::PrintPunctuation", "no_punctuation newline comma open close")

combining_kind = COMBINING_KIND.as_attribute(
    "vector.kind", "Kind of combining function for contractions and reductions"
)
iterator_type = ITERATOR_TYPE.as_attribute("vector.iterator_type", "Iterator type")
print_punctuation = PUNCTUATION.as_attribute(
    "vector.punctuation", "Punctuation for separating vectors or vector elements"
)


def can_combine(kind: str, element: Type) -> bool:
    """Whether a combining kind is defined on numbers of type `element`."""
    if isinstance(element, FloatType):
        return kind in ("add", "mul") or kind.endswith("f")
    return isinstance(element, IntegerType | IndexType) and not kind.endswith("f")
