"""The variables that a thread has to itself during a construct."""

from __future__ import annotations

from pyopt.dialects import llvm, omp
from pyopt.dialects.omp.translate.expander import Expander, unsupported
from pyopt.hints import Callable, Sequence
from pyopt.ir import ALLOCATION_SCOPE, Value


def with_own_variables(
    op: omp.Construct,
    originals: Sequence[Value],
    e: Expander,
    body: Callable[[list[Value]], object],
) -> None:
    """Gives `body` a copy of each of `op.bound_values`, and then reduces or frees those."""
    privates: list[omp.Private] = []
    reductions: list[tuple[omp.DeclareReduction, bool]] = []
    if isinstance(op, omp.WithPrivate):
        privates = [e.recipe(op, name, omp.Private) for name in op.private_syms]
    if isinstance(op, omp.WithReduction):
        if op.reduction_mod not in (None, "defaultmod"):
            raise unsupported(op, "reduction with modifier")
        recipes = [e.recipe(op, name, omp.DeclareReduction) for name in op.reduction_syms]
        reductions = list(zip(recipes, op.reduction_byref or [False] * len(recipes)))
    if len(privates) + len(reductions) != len(originals):
        raise op.error("needs a declaration for each of its private variables")

    is_scope = op.has_trait(ALLOCATION_SCOPE) and not isinstance(op, omp.Parallel)  # a function
    uses_stack = is_scope or any(by_reference for _, by_reference in reductions)
    top = e.emit(llvm.StackSave(type=llvm.PTR)) if uses_stack else None
    copies = [_private_copy(*each, e) for each in zip(privates, originals)]
    if isinstance(op, omp.WithPrivate) and op.private_needs_barrier:
        e.tell("barrier")
    totals = originals[len(privates) :]
    parts = [_neutral_part(*how, total, e) for how, total in zip(reductions, totals)]

    def reduce() -> None:
        for (recipe, by_reference), total, part in zip(reductions, totals, parts):
            pair = [x if by_reference else e.load(x, recipe.element) for x in (total, part)]
            combined = e.splice(recipe.combiner, pair)
            if not by_reference:
                e.insert(llvm.Store(combined[0], total))
            e.splice(recipe.cleanup, pair[1:])

    body(copies + parts)
    if reductions:
        e.exclusively(".reduction", reduce)
    for private, copy in zip(privates, copies):
        e.splice(private.dealloc_region, [copy])
    if top is not None:
        e.insert(llvm.StackRestore(top))


def _neutral_part(
    recipe: omp.DeclareReduction, by_reference: bool, total: Value, e: Expander
) -> Value:
    """By reference, the regions take addresses and make the variable themselves."""
    if by_reference:
        room = e.splice(recipe.alloc)
        made = e.splice(recipe.initializer, [total, *room])
        return (room or made)[0]
    mold = e.emit(llvm.Freeze(e.load(total, recipe.element)))  # others may be adding to it
    part = e.slot(recipe.element)
    e.insert(llvm.Store(e.splice(recipe.initializer, [mold])[0], part))
    return part


def _private_copy(recipe: omp.Private, original: Value, e: Expander) -> Value:
    copy = e.slot(recipe.element)
    for region in (recipe.init_region, recipe.copy_region):
        if not region.is_empty:
            copy = e.splice(region, [original, copy])[0]
    return copy
