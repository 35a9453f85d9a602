"""Explains the allocations and copies that bufferization adds."""

from __future__ import annotations

from pyopt.analysis.in_place.hazards import Hazard
from pyopt.dialects import memref
from pyopt.ir import Diagnostic, Location, Operation, current_context


class Remarks:
    """Collects explanations, to report in source order those whose ops turn out to do work."""

    def __init__(self) -> None:
        self.are_wanted = current_context().remarks
        self._remarks: dict[Operation, Diagnostic] = {}

    def add(self, op: Operation, action: str, why: str, hazard: Hazard | None = None) -> None:
        """Explains `op`, whose first operand or result is what `action` is done to."""
        if not self.are_wanted:
            return
        subject = (op.results or op.operands)[0].type
        remark = self._remarks[op] = Diagnostic(
            "remark", op.location, f"{action} '{subject}' {why}"
        )
        if hazard is not None:
            hazard.explain(remark)

    def discard(self, op: Operation) -> None:
        self._remarks.pop(op, None)

    def report(self) -> None:
        remarks = [remark for op, remark in self._remarks.items() if not _is_self_copy(op)]
        for remark in sorted(remarks, key=lambda remark: _position(remark.location)):
            current_context().report(remark)


def _position(location: Location) -> tuple[int, int]:
    place = location.file_position()
    return (0, 0) if place is None else (place.line, place.column)


def _is_self_copy(op: Operation) -> bool:
    """Whether `op` copies a buffer to where it is, which --cse and --canonicalize remove."""
    if op.is_erased or not isinstance(op, memref.Copy):
        return False
    match op.source.producer, op.target.producer:
        case memref.SubView() as source, memref.SubView() as target:
            return source.source is target.source and source.is_same_slice(target)
    return op.source is op.target
