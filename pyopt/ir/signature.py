"""Signatures: all that an op is apart from the values, blocks and regions that it refers to.

A large program has few distinct signatures, so work that depends on nothing else (most checks, most
of the printed text) is done once for each. Of hooks, that is only those declared `pure`.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, Final, Sequence, TypeVar, final, i64
from pyopt.ir.attributes import Attribute
from pyopt.ir.operation import Operation, blank_operation, set_result_types
from pyopt.ir.purity import CACHES
from pyopt.ir.traits import SYMBOL
from pyopt.ir.types import Type
from pyopt.ir.value import Value

if TYPE_CHECKING:
    from pyopt.ir.definition import OpDefinition

T = TypeVar("T")

_HASH_MASK: Final = 2**48 - 1
_SIGNATURES: Final[dict[int, Signature]] = {}  # by hash or, if that is taken, the next free number


@final
class Signature:
    """An op's kind, attributes, operand types and result types. Interned."""

    def __init__(self, op: Operation) -> None:
        self.definition: OpDefinition = op.definition
        self.attr_table: dict[str, Attribute] = op.attr_table
        self.inputs: list[Type] = [use.value.type for use in op.uses]
        self.outputs: list[Type] = [result.type for result in op.results]
        self.is_verified = False
        self.valid_outline: list[object] | None = None  # of the last such op that was verified
        self.has_dialect_attributes = any("." in name for name in op.attr_table)
        self.times_printed = 0
        self.result_names: Sequence[str | None] | None = None

    def is_that_of(self, op: Operation) -> bool:
        if len(op.uses) != len(self.inputs) or len(op.results) != len(self.outputs):
            return False
        for use in op.uses:
            if use.value.type is not self.inputs[use.index]:
                return False
        for result in op.results:
            if result.type is not self.outputs[result.index]:
                return False
        is_alike = op.attr_table is self.attr_table or op.attr_table == self.attr_table
        return is_alike and op.definition is self.definition


def signature_of(op: Operation) -> Signature:
    """The current signature of `op`, which then shares its attribute table.

    Without `CACHES` each answer is new, so nothing that is kept by signature is found again.
    """
    signature = op.known_signature
    if signature is not None:
        return signature
    if not CACHES:
        return Signature(op)
    key = _hash_of(op)
    if key < 0:
        op.known_signature = signature = Signature(op)
        return signature
    signature = _SIGNATURES.get(key)
    while signature is not None and not signature.is_that_of(op):
        key += 1
        signature = _SIGNATURES.get(key)
    if signature is None:
        signature = _SIGNATURES[key] = Signature(op)
    if op.attr_table is not op.definition.layout.defaults:
        op.attr_table = signature.attr_table
    op.known_signature = signature
    return signature


def _hash_of(op: Operation) -> i64:
    """Negative if no other op can have the signature, or if that must not outlive the op."""
    if op.definition.traits & SYMBOL:
        return -1
    key: i64 = op.definition.number
    for use in op.uses:
        key = _mixed(key, use.value.type)
    for result in op.results:
        key = _mixed(key, result.type)
    for name, attribute in op.attr_table.items():
        if attribute.is_bulky:
            return -1
        key = _mixed(key + (i64(hash(name)) & _HASH_MASK), attribute)
    return key


def _mixed(key: i64, term: object) -> i64:
    return ((key * 4093 & _HASH_MASK) + i64(id(term))) & _HASH_MASK


def outline_of(op: Operation) -> list[object]:
    """Of each block of `op`, the types of its arguments and the signature of its last op."""
    parts: list[object] = []
    for region in op.regions:
        parts.append(None)
        block = region.first
        while block is not None:
            for argument in block.arguments:
                parts.append(argument.type)
            parts.append(0 if block.last is None else signature_of(block.last))
            block = block.next
    return parts


def is_familiar(op: Operation) -> bool:
    """Whether an op with this signature has passed the verifier, and so the checks of its types."""
    return signature_of(op).is_verified


def per_signature(ask: Callable[[Any], T]) -> Callable[[Any], T]:
    """A decorator for a function of an op that goes by its signature alone, and is not None."""
    answers: dict[Signature, T] = {}

    def remembered(op: Operation) -> T:
        signature = signature_of(op)
        answer = answers.get(signature)
        if answer is None:
            answer = answers[signature] = ask(op)
        return answer

    return remembered if CACHES else ask


def instantiate(signature: Signature, operands: list[Value]) -> Operation:
    """A detached op with this signature. `operands` must have its types."""
    op = blank_operation(signature.definition, operands, signature.attr_table)
    set_result_types(op, signature.outputs)
    op.known_signature = signature
    return op


def stand_in(op: Operation) -> Operation:
    """A detached op with the signature of `op`, and distinct operands from nowhere."""
    signature = signature_of(op)
    twin = instantiate(signature, [Value(type) for type in signature.inputs])
    twin.attr_table = op.attr_table  # which may be the very table of defaults
    return twin
