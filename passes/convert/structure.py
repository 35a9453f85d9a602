"""Carries converted types through the regions of scf, for conversions of other ops."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Operation
from pyopt.rewrite import Converter, PatternSet, Replacement, Target, TypeConverter
from pyopt.rewrite.retyping import retype

_STRUCTURAL = scf.For, scf.If, scf.While, scf.IndexSwitch, scf.Yield, scf.Condition

scf_retypings = PatternSet()
scf_retypings.on(scf.For, scf.If, scf.While, scf.Yield, scf.Condition)(retype)


@scf_retypings.on(scf.IndexSwitch)
def retype_switch(op: scf.IndexSwitch, new: Converter) -> Replacement:
    """Its operand stays an index."""
    return new.insert_like(op, op.operands, new.types(op.types))


def require_retyped_scf(target: Target, types: TypeConverter) -> None:
    def is_legal(each: Operation) -> bool:
        return not isinstance(each.parent_op, _STRUCTURAL) or types.is_legal(each)

    def has_legal_results(op: Operation) -> bool:
        return all(types.convert(type) is type for type in op.types)

    target.legal_if(has_legal_results, scf.For, scf.If, scf.IndexSwitch)
    target.legal_if(types.is_legal, scf.While, scf.Condition).legal_if(is_legal, scf.Yield)
