"""Short, fixed runs of the fuzzers. `make fuzz` runs them for as long as asked."""

import pytest

from tests.fuzz import bytecode, differential, mutation
from tests.fuzz.profile import PRINTING
from tests.fuzz.profiles import PROFILES, heap
from tests.fuzz.tools import Toolchain, pyopt_tools, reference_tools

SEEDS = range(8)
CHECKS = (
    *("runs", "round_trip", "result_after_passes", "result_in_place", "heap", "result_at_o3"),
    *("reference_result", "reference_text"),
)

each_profile = pytest.mark.parametrize("profile", PROFILES)


@pytest.fixture
def reference(require_tool):
    require_tool("mlir-opt-22")
    require_tool("mlir-runner-22")
    return reference_tools()


def assert_none(findings):
    assert not findings, "\n\n".join(map(str, findings))


@each_profile
def test_passes_keep_results_and_match_mlir(profile, require_tool):
    """The checks share one lowering and one run of each batch."""
    setup = differential.Setup(pyopt_tools(), reference_tools())
    assert_none(differential.check_batch(setup, profile, SEEDS, CHECKS))
    require_tool("mlir-runner-22")  # without it, the last two have checked nothing


def test_simplified_text_matches_mlir(reference):
    setup = differential.Setup(pyopt_tools(), reference, passes=("canonicalize", "cse"))
    checks = ("result_after_passes", "reference_text_after_passes")
    assert_none(differential.check_batch(setup, "scalar", SEEDS, checks))


def test_programs_written_as_c_keep_results(require_tool):
    require_tool("cc")
    setup = differential.Setup(pyopt_tools())
    assert_none(differential.check_batch(setup, "plain", SEEDS, ["result_in_c"]))


def test_mutated_inputs_parse_or_get_a_located_error():
    assert_none(mutation.check_inputs(range(1500)))


def test_damaged_bytecode_is_read_or_refused():
    assert_none(bytecode.check_inputs(range(500)))


@each_profile
def test_a_seed_determines_its_program(profile):
    program = PROFILES[profile].program
    assert program(1) == program(1) != program(2).replace(f"{profile}2", f"{profile}1")


def test_a_miscompiled_program_is_found_in_its_batch(reference):
    class DropsACall(Toolchain):
        def optimize(self, text, passes=()):
            if "cse" in passes:
                text = text.replace("  call @scalar5() : () -> ()\n", "")
            return super().optimize(text, passes)

    setup = differential.Setup(DropsACall(reference.opt, reference.runner), passes=("cse",))
    [failure] = differential.check_batch(setup, "scalar", SEEDS, ["result_after_passes"])
    assert failure.seeds == range(5, 6)


@pytest.mark.parametrize(("frees", "report"), [(0, "1\n0\n"), (1, "0\n0\n"), (2, "0\n1\n")])
def test_leaks_and_double_frees_show_in_the_output(frees, report, reference):
    body = "%m = memref.alloc() : memref<4xf32>\n" + "memref.dealloc %m : memref<4xf32>\n" * frees
    text = f"func.func @main() {{\n{body}{heap.HEAP_REPORT}return\n}}\n{PRINTING}{heap.ALLOCATOR}"
    passes = ["finalize-memref-to-llvm{use-generic-functions}", "convert-to-llvm"]
    assert reference.execute(reference.optimize(text, passes)) == report
