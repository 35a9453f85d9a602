"""Targets, code generation, the JIT and the runner, on LLVM IR text."""

import ctypes
import platform
import re

import pytest

from pyopt.native import Library, NativeError, Target, emit, run_entry_point

ARCHITECTURES = {"host": "", "aarch64": "aarch64"}

SCALE = """
define void @scale(ptr noalias %data, i64 %count) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr float, ptr %data, i64 %i
  %value = load float, ptr %address
  %scaled = fmul float %value, 3.0
  store float %scaled, ptr %address
  %next = add nuw i64 %i, 1
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret void
}
"""
SCALE_MAIN = """
#include <stdio.h>
void scale(float *, long);
int main(void) {
  float data[37];
  for (int i = 0; i < 37; i++) data[i] = i;
  scale(data, 36);
  printf("%g %g %g", data[1], data[35], data[36]);
}
"""
PRINT_VSCALE = """
declare void @printI64(i64)
define i32 @main() {
  %vscale = call i64 @llvm.vscale.i64()
  call void @printI64(i64 %vscale)
  ret i32 0
}
"""
PUTS = """
@hello = private constant [6 x i8] c"hello\\00"
declare i32 @puts(ptr)
"""


def void_main(body, declarations=""):
    return f"{declarations}\ndefine void @main() {{\n{body}\nret void\n}}"


@pytest.mark.parametrize(
    ("given", "triple"),
    [
        ("aarch64", "aarch64-unknown-linux-gnu"),
        ("arm64", "aarch64-unknown-linux-gnu"),
        ("x86_64", "x86_64-unknown-linux-gnu"),
        ("aarch64-linux-gnu", "aarch64-unknown-linux-gnu"),
        ("arm64-apple-macos14.1", "arm64-apple-macos14.1"),
        ("aarch64-linux-android21", "aarch64-unknown-linux-android21"),
        ("aarch64-none-elf", "aarch64-unknown-unknown-elf"),
        ("x86_64-darwin", "x86_64-unknown-darwin"),
        ("x86_64-windows-msvc", "x86_64-unknown-windows-msvc"),
        ("x86_64-w64-mingw32", "x86_64-unknown-windows-gnu"),
    ],
)
def test_triples(given, triple):
    assert Target(given).triple == triple


def test_requested_features_override_the_native_ones():
    feature = "avx2" if platform.machine() == "x86_64" else "sve"
    target = Target(cpu="native", features=f"-{feature}")
    assert target.cpu != "native"
    assert target.features.endswith(f",-{feature}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sparc"], "unsupported target 'sparc'"),
        (["x86_64", "skylak"], "unknown x86_64 CPU 'skylak'; did you mean 'skylake'?"),
        (["aarch64", "neoverse_v1"], "did you mean 'neoverse-v1'?"),
        (["x86_64", "", "+sse2,avx22"], "unknown x86_64 feature '+avx22'; did you mean '+avx2'?"),
        (["aarch64" if platform.machine() == "x86_64" else "x86_64", "native"], "this machine's"),
    ],
)
def test_bad_targets(arguments, message):
    with pytest.raises(NativeError, match=re.escape(message)):
        Target(*arguments)


@pytest.mark.parametrize("opt_level", [None, 0, 3])
@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_objects_link_and_run(arch, opt_level, link_and_run, tmp_path):
    (tmp_path / "main.c").write_text(SCALE_MAIN)
    (tmp_path / "k.o").write_bytes(emit(SCALE, "object", Target(ARCHITECTURES[arch]), opt_level))
    assert link_and_run(tmp_path / "main.c", tmp_path / "k.o", arch=arch) == "3 105 36"


@pytest.mark.parametrize(
    ("target", "register"),
    [
        (["x86_64", "haswell"], r"%ymm\d"),
        (["aarch64"], r"v\d+\.4s"),
        (["aarch64", "neoverse-v1"], r"z\d+\.s"),
    ],
)
def test_loops_are_vectorised_only_on_request(target, register):
    assert re.search(register, emit(SCALE, "asm", Target(*target), 2).decode())
    assert not re.search(register, emit(SCALE, "asm", Target(*target), 0).decode())


def test_bitcode():
    assert emit(SCALE, "bitcode", Target()).startswith(b"BC\xc0\xde")


@pytest.mark.parametrize("bits", [128, 512, 2048])
def test_sve_objects_see_the_vector_length(bits, link_and_run, tmp_path):
    (tmp_path / "k.o").write_bytes(emit(PRINT_VSCALE, "object", Target("aarch64", "", "+sve")))
    assert link_and_run(tmp_path / "k.o", arch="aarch64", sve_bits=bits) == str(bits // 128)


@pytest.mark.parametrize("triple", ["x86_64", "aarch64"])
def test_scalable_vectors_need_sve(triple):
    with pytest.raises(NativeError, match=re.escape("--mtriple=aarch64 --mattr=+sve")):
        emit(PRINT_VSCALE, "object", Target(triple))


def test_a_string_is_not_a_scalable_vector():
    assert b"vscale" in emit('@text = constant [10 x i8] c"<vscale x "', "asm", Target("x86_64"))


@pytest.mark.parametrize(
    ("ir", "message"),
    [
        ("define oops", "invalid LLVM IR: 1:8"),
        (
            void_main("%a = add i32 %b, 1\n%b = add i32 %a, 1")
            + '!llvm.module.flags = !{!0}\n!0 = !{i32 2, !"Debug Info Version", i32 3}',
            "does not dominate",
        ),
        (void_main("call void @llvm.aarch64.isb(i32 15)"), "Cannot select"),
        (void_main('call void asm sideeffect "nonsense", ""()'), "LLVM cannot compile"),
        ('declare void @"\\FF"()', "valid UTF-8"),
    ],
    ids=["syntax", "verifier", "foreign-intrinsic", "inline-assembly", "encoding"],
)
def test_llvm_never_aborts_this_process(ir, message, capfd):
    with pytest.raises(NativeError, match=message):
        emit(ir, "object", Target("x86_64"))
    assert capfd.readouterr() == ("", "")


def test_matrix_intrinsics_are_lowered():
    ir = """
    define <4 x float> @transpose(<4 x float> %matrix) {
      %result = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %matrix, i32 2, i32 2)
      ret <4 x float> %result
    }"""
    assert b"transpose:" in emit(ir, "asm", Target())


def test_library_functions_and_globals():
    library = Library(SCALE + "@answer = hidden global i32 42", opt_level=2)
    data = (ctypes.c_float * 3)(1, 2, 3)
    ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64)(library.address("scale"))(data, 2)
    assert list(data) == [3, 6, 3]
    assert ctypes.c_int32.from_address(library.address("answer")).value == 42
    with pytest.raises(NativeError, match="no public symbol 'other'"):
        library.address("other")
    library.close()
    with pytest.raises(NativeError, match="closed"):
        library.address("scale")


def test_library_without_symbols():
    assert "main" not in Library("")


def test_thread_locals_are_refused_by_the_jit():
    with pytest.raises(NativeError, match="thread-local global 'counter'"):
        Library("@counter = thread_local global i32 0")


def test_only_undefined_symbols_that_are_used_are_errors():
    declarations = "declare void @absent()\ndeclare void @unused()"
    with pytest.raises(NativeError, match="undefined symbol 'absent':"):
        Library(void_main("call void @absent()", declarations))


def test_weak_symbols_may_be_absent(capfd):
    ir = """
    declare extern_weak void @absent()
    define i64 @main() {
      %address = ptrtoint ptr @absent to i64
      ret i64 %address
    }"""
    run_entry_point(ir, result="i64")
    assert capfd.readouterr().out == "0\n"


def test_support_libraries_are_found(capfd):
    ir = """
    @wide = global i128 1267650600228229401496703205376
    @divisor = global i128 158456325028528675187087900672
    define float @main() {
      %wide = load i128, ptr @wide
      %divisor = load i128, ptr @divisor
      %eight = sdiv i128 %wide, %divisor
      %half = sitofp i128 %eight to half
      %float = fpext half %half to float
      %three = call float @llvm.log2.f32(float %float)
      ret float %three
    }"""
    run_entry_point(ir)
    assert capfd.readouterr().out == "3.000000e+00\n"


def test_shared_libraries_come_before_the_runtime(require_tool, run, tmp_path, capfd):
    source = '#include <stdio.h>\nvoid printI64(long n) { printf("<%ld>", n); }'
    run(require_tool("cc"), "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / "l.so", input=source)
    ir = void_main("call void @printI64(i64 7)", "declare void @printI64(i64)")
    libraries = [str(tmp_path / "libmlir_c_runner_utils.so"), str(tmp_path / "l.so")]
    run_entry_point(ir, result="void", shared_libs=libraries)
    assert capfd.readouterr().out == "<7>"
    with pytest.raises(NativeError, match=r"cannot load shared library: .*absent\.so"):
        run_entry_point(ir, result="void", shared_libs=[str(tmp_path / "absent.so")])


def test_shared_libraries_find_each_other_and_leave_libc_alone(require_tool, run, tmp_path, capfd):
    sources = {
        "user": "int provider(void); int user(void) { return provider(); }",
        "provider": "int provider(void) { return 7; } int toupper(int c) { return 0; }",
    }
    for name, source in sources.items():
        flags = "-fno-builtin", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / f"{name}.so"
        run(require_tool("cc"), *flags, input=source)
    ir = """
    declare i32 @user()
    declare i32 @toupper(i32)
    define i32 @main() {
      %seven = call i32 @user()
      %same = call i32 @toupper(i32 %seven)
      ret i32 %same
    }"""
    libraries = [str(tmp_path / f"{name}.so") for name in sources]
    run_entry_point(ir, result="i32", shared_libs=libraries)
    assert capfd.readouterr().out == "7\n"
    library = Library(ir, shared_libs=libraries)
    assert ctypes.CFUNCTYPE(ctypes.c_int)(library.address("main"))() == 7


@pytest.mark.parametrize("ending", ["", "call void @exit(i32 0)"])
def test_exit_handlers_run(ending, capfd):
    declarations = """
    declare i32 @atexit(ptr)
    declare void @exit(i32)
    define void @leave() { call i32 @puts(ptr @hello) ret void }"""
    ir = void_main(f"call i32 @atexit(ptr @leave)\n{ending}", PUTS + declarations)
    assert run_entry_point(ir, result="void") == 0
    assert capfd.readouterr().out == "hello\n"


@pytest.mark.parametrize("opt_level", [None, 2])
def test_an_ifunc_forwards_its_arguments(opt_level, capfd):
    ir = """
@scale = ifunc float (i32, float), ptr @choose
    define ptr @choose() { ret ptr @multiply }
    define float @multiply(i32 %n, float %x) {
      %y = sitofp i32 %n to float
      %product = fmul float %x, %y
      ret float %product
    }
    define float @main() {
      %first = call float @scale(i32 3, float 0.5)
      %second = call float @scale(i32 2, float %first)
      ret float %second
    }"""
    run_entry_point(ir, opt_level=opt_level)
    assert capfd.readouterr().out == "3.000000e+00\n"


@pytest.mark.parametrize("opt_level", [None, 2])
def test_constructors_and_destructors_run_by_priority(opt_level, capfd):
    def table(name, first, second):
        entry = "{ i32, ptr, ptr }"
        return (
            f"@llvm.{name} = appending global [2 x {entry}] [{entry} {{ i32 200, ptr @{first}, "
            f"ptr null }}, {entry} {{ i32 100, ptr @{second}, ptr null }}]\n"
        )

    ir = "declare i32 @putchar(i32)\n" + table("global_ctors", "b", "a")
    ir += table("global_dtors", "d", "e")
    for name in "abcde":
        ir += f"define internal void @{name}() {{ call i32 @putchar(i32 {ord(name)}) ret void }}\n"
    run_entry_point(ir, "c", result="void", opt_level=opt_level)
    assert capfd.readouterr().out == "abcde"


@pytest.mark.parametrize(
    ("result", "value", "printed"),
    [
        ("i32", "i32 -3", "-3"),
        ("i64", "i64 5000000000", "5000000000"),
        ("f32", "float 0.25", "2.500000e-01"),
        ("f32", "float 0xFFF0000000000000", "-INF"),
    ],
)
def test_results_are_printed(result, value, printed, capfd):
    ir = f"define {value.split()[0]} @f() {{ ret {value} }}"
    assert run_entry_point(ir, "f", result=result) == 0
    assert capfd.readouterr().out == f"{printed}\n"


@pytest.mark.parametrize(
    ("entry", "result", "message"),
    [
        ("absent", "void", "entry point not found"),
        ("puts", "i32", "entry point not found"),
        ("scale", "void", "expecting arguments"),
        ("main", "f32", "only single f32 function result supported.*--entry-point-result=void"),
        ("main", "f64", "unsupported function type"),
    ],
)
def test_bad_entry_points(entry, result, message):
    with pytest.raises(NativeError, match=message):
        run_entry_point(void_main("", PUTS + SCALE), entry, result=result)


@pytest.mark.parametrize(
    ("crash", "reason"),
    [("store volatile i32 0, ptr null", "segmentation fault"), ("call void @abort()", "aborted")],
)
def test_a_crash_is_an_error_and_loses_no_lines(crash, reason, capfd):
    ir = void_main(f"call i32 @puts(ptr @hello)\n{crash}", PUTS + "declare void @abort()")
    with pytest.raises(NativeError, match=f"^the program crashed: {reason}$"):
        run_entry_point(ir, result="void")
    assert capfd.readouterr() == ("hello\n", "")


@pytest.mark.parametrize("status", [0, 3])
def test_a_program_may_exit(status):
    ir = void_main(f"call void @exit(i32 {status})", "declare void @exit(i32)")
    assert run_entry_point(ir, result="void") == status
