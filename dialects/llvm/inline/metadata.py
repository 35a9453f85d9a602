"""Keeps what is known about aliasing and loops true of an inlined body."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.attributes.memory import AliasScopeAttr, AliasScopeDomainAttr
from pyopt.dialects.llvm.inline.provenance import Provenance
from pyopt.hints import Sequence
from pyopt.ir import ArrayAttr, Attribute, CallSiteLocation, FusedLocation, Operation, Value
from pyopt.ir.attributes import DistinctAttr
from pyopt.ir.term import Term, as_attribute, replace_terms
from pyopt.rewrite import Builder

_SCOPE_LISTS = ("alias_scopes", "noalias_scopes")


def _append(op: Operation, name: str, items: Sequence[Attribute]) -> None:
    if items:
        old = op.attr(name)
        op.set_attr(name, ArrayAttr([*(old.items if isinstance(old, ArrayAttr) else ()), *items]))


def renew_alias_scopes(ops: list[Operation]) -> None:
    """A scope speaks of one call of its function, so each inlined copy gets new ones."""
    domains: dict[AliasScopeDomainAttr, AliasScopeDomainAttr] = {}
    scopes: dict[Term, Term] = {}

    def renewed(term: Term) -> Term | None:
        if isinstance(term, AliasScopeAttr) and term not in scopes:
            old = term.domain
            domain = domains.setdefault(old, AliasScopeDomainAttr(DistinctAttr(), old.description))
            scopes[term] = AliasScopeAttr(DistinctAttr(), domain, term.description)
        return scopes.get(term)

    for op in ops:
        for name in (*_SCOPE_LISTS, "scope"):
            attribute = op.attr(name)
            if attribute is not None:
                op.set_attr(name, as_attribute(replace_terms(attribute, renewed)))


def declare_noalias_parameters(
    call: llvm.Call, callee: llvm.Func, parameters: list[Value]
) -> dict[Value, Attribute]:
    """A new scope for each `noalias` parameter, declared before `call`."""
    domain = AliasScopeDomainAttr(DistinctAttr(), callee.sym_name)
    scopes: dict[Value, Attribute] = {}
    for parameter, attrs in zip(parameters, callee.argument_attrs()):
        if "llvm.noalias" in attrs and "llvm.byval" not in attrs:
            scopes[parameter] = AliasScopeAttr(DistinctAttr(), domain)
            Builder(call).insert(llvm.NoAliasScopeDecl(scopes[parameter]))
    return scopes


def scope_accesses(
    ops: list[Operation], parameters: list[Value], scopes: dict[Value, Attribute]
) -> None:
    """Records on each access which of the `noalias` parameters it can and cannot go through."""
    if not scopes:
        return
    provenance = Provenance(parameters)
    for op in ops:
        objects = provenance.of_access(op) if isinstance(op, llvm.MemoryAccess) else None
        if objects is None:
            continue
        _append(op, "noalias_scopes", [scopes[base] for base in scopes if base not in objects])
        # A scope must cover all that the op touches, and a call may touch anything.
        if objects <= scopes.keys() and not isinstance(op, llvm.Call):
            _append(op, "alias_scopes", [scopes[base] for base in scopes if base in objects])


def inherit_from_call(call: llvm.Call, ops: list[Operation]) -> None:
    """What was said of the accesses of the call holds for each of them."""
    for name in (*_SCOPE_LISTS, "access_groups"):
        inherited = call.attr(name)
        if isinstance(inherited, ArrayAttr):
            for op in ops:
                if isinstance(op, llvm.MemoryAccess):
                    _append(op, name, inherited.items)


def locate_loops(call: llvm.Call, ops: list[Operation]) -> None:
    """Makes the source ranges in loop annotations ones within the caller."""
    caller = call.enclosing(llvm.Func)
    subprogram = None if caller is None else llvm.subprogram_of(caller)
    if subprogram is None:
        return

    def at_call_site(part: Term) -> Term:
        if not isinstance(part, FusedLocation):
            return part
        return FusedLocation([CallSiteLocation(part, call.location.resolved())], subprogram)

    for op in ops:
        for name, hints in op.attr_table.items():
            if isinstance(hints, llvm.LoopAnnotationAttr):
                op.set_attr(
                    name, as_attribute(hints.with_parts([*map(at_call_site, hints.parts())]))
                )
