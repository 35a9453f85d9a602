"""The options of one-shot-bufferize."""

from __future__ import annotations

from pyopt.ir import UNKNOWN, CompileError, Operation
from pyopt.pipeline.options import Configurable, option

INFERRED = "infer-layout-map"
IDENTITY = "identity-layout-map"
FULLY_DYNAMIC = "fully-dynamic-layout-map"
_LAYOUTS = (INFERRED, IDENTITY, FULLY_DYNAMIC)


class Options(Configurable):
    """What to bufferize, how to decide on copies, and which types the buffers get."""

    allow_return_allocs_from_loops: bool = option(
        default=False, help="Let a loop yield a buffer other than the one that it received."
    )
    allow_unknown_ops: bool = option(
        default=False, help="Leave ops that cannot be bufferized on tensors instead of failing."
    )
    analysis_fuzzer_seed: int = option(default=0, minimum=0, help="The seed of the fuzzer order.")
    analysis_heuristic: str = option(
        default="bottom-up",
        choices=("bottom-up", "top-down", "bottom-up-from-terminators", "fuzzer"),
        help="The order in which ops get to work in place.",
    )
    buffer_alignment: int = option(default=64, minimum=0, help="Align new buffers, in bytes.")
    bufferize_function_boundaries: bool = option(
        default=False, help="Also bufferize signatures, calls and returns."
    )
    check_parallel_regions: bool = option(
        default=True, help="Give each thread of a parallel loop its own copy of what it writes."
    )
    copy_before_write: bool = option(default=False, help="Analyze nothing and copy at each write.")
    dialect_filter: list[str] = option(default=[], help="Bufferize only these dialects.")
    dump_alias_sets: bool = option(default=False, help="Annotate which tensors share buffers.")
    function_boundary_type_conversion: str = option(
        default=INFERRED, choices=_LAYOUTS, help="The layout of buffers in signatures."
    )
    must_infer_memory_space: bool = option(
        default=False, help="Fail rather than put a buffer in the default memory space."
    )
    no_analysis_func_filter: list[str] = option(
        default=[], help="Copy at each write in the functions with these names."
    )
    print_conflicts: bool = option(default=False, help="Annotate the ops behind each conflict.")
    test_analysis_only: bool = option(
        default=False, help="Annotate which operands are in place, and bufferize nothing."
    )
    unknown_type_conversion: str = option(
        default=FULLY_DYNAMIC, choices=_LAYOUTS, help="The layout of buffers of unknown origin."
    )
    use_encoding_for_memory_space: bool = option(
        default=False, help="Take the encoding of a tensor as the memory space of its buffer."
    )

    def allows(self, dialect: str) -> bool:
        """Whether the ops of `dialect` are to be bufferized."""
        if dialect == "func" and not self.bufferize_function_boundaries:
            return False
        return not self.dialect_filter or dialect in self.dialect_filter

    def is_contiguous(self, at_boundary: bool) -> bool:
        """Whether a buffer in a signature, or else one of unknown origin, is taken to be so."""
        if at_boundary:
            return self.function_boundary_type_conversion == IDENTITY
        return self.unknown_type_conversion == IDENTITY

    def check(self, root: Operation) -> None:
        """Refuses options that do not go together."""
        if self.must_infer_memory_space and self.use_encoding_for_memory_space:
            raise CompileError(
                root.location,
                "only one of 'must-infer-memory-space' and 'use-encoding-for-memory-space' are "
                "allowed in one-shot-bufferize",
            )
        annotates = self.test_analysis_only
        problems = {
            f"'{INFERRED}' is not a valid value for 'unknown-type-conversion'": (
                self.unknown_type_conversion == INFERRED
            ),
            "'copy-before-write' cannot be used with 'test-analysis-only'": (
                self.copy_before_write and annotates
            ),
            "'print-conflicts' requires 'test-analysis-only'": (
                self.print_conflicts and not annotates
            ),
            "'dump-alias-sets' requires 'test-analysis-only'": (
                self.dump_alias_sets and not annotates
            ),
            "'no-analysis-func-filter' requires 'bufferize-function-boundaries'": (
                self.no_analysis_func_filter and not self.bufferize_function_boundaries
            ),
            "'buffer-alignment' must be 0 or a power of two": self.buffer_alignment.bit_count() > 1,
        }
        for problem, is_present in problems.items():
            if is_present:
                raise CompileError(UNKNOWN, f"Invalid option: {problem}")
