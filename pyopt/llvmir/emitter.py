"""The inner loop of a translation: ops with the same signature share the text around operands."""

from __future__ import annotations

from pyopt.hints import Callable, Final, final
from pyopt.ir.operation import Operation
from pyopt.ir.signature import Signature, signature_of
from pyopt.ir.value import Value

LOCAL: Final = "\0"
"""Encloses the key of a local value or block, whose number is known once its function is whole."""


@final
class _Template:
    def __init__(self, text: str) -> None:
        self.pieces = text.split(LOCAL)
        self.operands = [int(piece) for piece in self.pieces[1::2]]


@final
class Emitter:
    """`values` holds the text of each value: a plain `str`, or a subclass of it for a constant."""

    def __init__(self) -> None:
        self.values: dict[Value, str] = {}
        self._constants: dict[Signature, str] = {}
        self._templates: dict[Signature, _Template] = {}
        self._key_count = 0

    def new_key(self) -> str:
        self._key_count += 1
        return str(self._key_count)

    def define(self, value: Value) -> str:
        """Makes `value` a new local value, and returns its key."""
        key = self.new_key()
        self.values[value] = f"%{LOCAL}{key}{LOCAL}"
        return key

    def remember(self, signature: Signature, text: str) -> None:
        """Keeps the text for ops with this signature. `LOCAL` encloses each operand's index."""
        if signature.inputs:
            self._templates[signature] = _Template(text)
        else:
            self._constants[signature] = text

    def emit(
        self,
        ops: list[Operation],
        lines: list[str],
        definitions: list[str],
        translate: Callable[[Operation], str | None],
        finish: Callable[[str, Operation], str] | None,
    ) -> None:
        """Adds to `lines` the instructions for `ops`, and to `definitions` their results' keys.

        `translate` is asked about an op whose text is not known, and `finish` may amend each line.
        """
        for op in ops:
            text = self._recall(op)
            if text is None:
                text = translate(op)
            if text is None:
                continue
            if type(text) is not str:
                self.values[op.results[0]] = text
                continue
            for result in op.results:
                definitions.append(self.define(result))
                text = f"{self.values[result]} = {text}"
            lines.append(text if finish is None else finish(text, op))

    def _recall(self, op: Operation) -> str | None:
        if not op.uses:
            return self._constants.get(signature_of(op))
        template = self._templates.get(signature_of(op))
        if template is None or self._may_fold(op):
            return None
        pieces, position = template.pieces, 1
        for index in template.operands:
            pieces[position] = self.values[op.uses[index].value]
            position += 2
        return "".join(pieces)

    def _may_fold(self, op: Operation) -> bool:
        for use in op.uses:  # noqa: SIM110
            if type(self.values[use.value]) is str:
                return False
        return True
