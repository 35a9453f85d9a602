"""The variables that a thread has to itself during a construct."""

from __future__ import annotations

from pyopt.dialects import llvm, omp
from pyopt.dialects.omp.translate.expander import Expander, unsupported
from pyopt.hints import Callable, Sequence
from pyopt.ir import Value


def with_own_variables(
    op: omp.Construct,
    originals: Sequence[Value],
    e: Expander,
    body: Callable[[list[Value]], object],
) -> None:
    """Gives `body` a copy of each of `op.bound_values`, and then reduces or frees those."""
    privates: list[omp.Private] = []
    reductions: list[omp.DeclareReduction] = []
    if isinstance(op, omp.WithPrivate):
        privates = [e.recipe(op, name, omp.Private) for name in op.private_syms]
    if isinstance(op, omp.WithReduction):
        if any(op.reduction_byref) or op.reduction_mod not in (None, "defaultmod"):
            raise unsupported(op, f"reduction with {op.reduction_mod or 'byref'}")
        reductions = [e.recipe(op, name, omp.DeclareReduction) for name in op.reduction_syms]
    if len(privates) + len(reductions) != len(originals):
        raise op.error("needs a declaration for each of its private variables")

    copies = [_private_copy(*each, e) for each in zip(privates, originals)]
    if isinstance(op, omp.WithPrivate) and op.private_needs_barrier:
        e.tell("barrier")
    totals = originals[len(privates) :]
    parts = [e.slot(recipe.element) for recipe in reductions]
    for recipe, total, part in zip(reductions, totals, parts):
        mold = e.emit(llvm.Freeze(e.load(total, recipe.element)))  # others may be adding to it
        e.insert(llvm.Store(e.splice(recipe.initializer, [mold])[0], part))

    def reduce() -> None:
        for recipe, total, part in zip(reductions, totals, parts):
            pair = [e.load(total, recipe.element), e.load(part, recipe.element)]
            e.insert(llvm.Store(e.splice(recipe.combiner, pair)[0], total))
            e.splice(recipe.cleanup, pair[1:])

    body(copies + parts)
    if reductions:
        e.exclusively(".reduction", reduce)
    for private, copy in zip(privates, copies):
        e.splice(private.dealloc_region, [copy])


def _private_copy(recipe: omp.Private, original: Value, e: Expander) -> Value:
    copy = e.slot(recipe.element)
    for region in (recipe.init_region, recipe.copy_region):
        if not region.is_empty:
            copy = e.splice(region, [original, copy])[0]
    return copy
