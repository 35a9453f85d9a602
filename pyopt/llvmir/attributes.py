"""The attributes of functions, parameters and calls."""

from __future__ import annotations

from pyopt.hints import Iterable

# LLVM prints attributes in this order, followed by those in quotes.
_ORDER = """
    allocalign allocptr alwaysinline builtin cold convergent coro_only_destroy_when_complete
    coro_elide_safe dead_on_return dead_on_unwind disable_sanitizer_instrumentation
    fn_ret_thunk_extern hot hybrid_patchable immarg inreg inlinehint jumptable minsize mustprogress
    naked nest noalias nobuiltin nocallback nocf_check nocreateundeforpoison nodivergencesource
    noduplicate noext nofree noimplicitfloat noinline nomerge noprofile norecurse noredzone noreturn
    nosanitize_bounds nosanitize_coverage nosync noundef nounwind nonlazybind nonnull
    null_pointer_is_valid optdebug optforfuzzing optsize optnone presplitcoroutine readnone readonly
    returned returns_twice signext safestack sanitize_address sanitize_alloc_token
    sanitize_hwaddress sanitize_memtag sanitize_memory sanitize_numerical_stability
    sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack
    skipprofile speculatable speculative_load_hardening ssp sspreq sspstrong strictfp swiftasync
    swifterror swiftself willreturn writable writeonly zeroext
    byref byval elementtype inalloca preallocated sret
    align allockind allocsize captures dereferenceable dereferenceable_or_null memory nofpclass
    alignstack uwtable vscale_range range initializes
"""
KEYWORDS = {keyword: rank for rank, keyword in enumerate(_ORDER.split())}
TAKE_NUMBERS = ("align", "alignstack", "dereferenceable", "dereferenceable_or_null")


def _rank(attribute: str) -> tuple[int, str]:
    keyword = attribute.replace(" ", "(").replace("=", "(").partition("(")[0]
    return (
        (len(KEYWORDS), attribute.split('"')[1]) if attribute[0] == '"' else (KEYWORDS[keyword], "")
    )


def ordered(attributes: Iterable[str]) -> list[str]:
    """Each attribute once, the last of its name, in LLVM's order."""
    by_rank = {_rank(attribute): attribute for attribute in attributes}
    return [by_rank[rank] for rank in sorted(by_rank)]


def memory_attribute(other: str, locations: dict[str, str]) -> str:
    """`memory(...)`, from the kind of access to other memory and to each named location."""
    special = [f"{name}: {access}" for name, access in locations.items() if access != other]
    return f"memory({', '.join(special if special and other == 'none' else [other, *special])})"
