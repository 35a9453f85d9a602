"""Input that is small to write and would be huge to hold or slow to compute."""

WIDE = "i8000000"
WIDE_ARITHMETIC = f"""
func.func @f() -> {WIDE} {{
  %one = arith.constant 1 : {WIDE}
  %ones = arith.constant -1 : {WIDE}
  %far = arith.constant 4000000 : {WIDE}
  %half = arith.shli %one, %far : {WIDE}
  %odd = arith.addi %half, %one : {WIDE}
  %quotient = arith.divui %ones, %odd : {WIDE}
  return %quotient : {WIDE}
}}
"""


def test_absurd_widths_are_not_folded(pyopt, pytranslate):
    assert "arith.divui" in pyopt("--canonicalize", "--sccp", input=WIDE_ARITHMETIC).stdout
    lowered = pyopt("--convert-to-llvm", input=WIDE_ARITHMETIC).stdout
    assert f"udiv {WIDE} -1" in pytranslate("--mlir-to-llvmir", input=lowered).stdout


def test_absurd_widths_are_not_given_to_the_code_generator(pytranslate):
    for type, unit in ((WIDE, "bits"), ("vector<65536xi32>", "elements")):
        text = f"func.func @f(%a: {type}) {{\n %b = arith.muli %a, %a : {type} return }}"
        complaint = pytranslate("--mlir-to-asm", input=text, status=1).stderr
        assert complaint.startswith(
            f"<stdin>:2:7: error: cannot compile '{type}': machine code is limited to 16384 {unit}"
        )


def test_long_literals_work_or_are_refused(pyopt, pytranslate):
    def returning(digits):
        constant = f"%0 = llvm.mlir.constant({digits} : {WIDE}) : {WIDE}"
        return f"llvm.func @f() -> {WIDE} {{\n {constant}\n llvm.return %0 : {WIDE} }}"

    long = "7" * 30_000
    assert long in pyopt(input=returning(long)).stdout
    assert long in pytranslate("--mlir-to-llvmir", input=returning(long)).stdout
    complaint = pyopt(input=returning(long * 100), status=1).stderr
    assert complaint.startswith("<stdin>:2:26: error: integer literals are limited to 131072 bits")


def test_an_absurd_rank_is_refused(pyopt):
    pyopt(input=f"func.func private @f(tensor<{'1x' * 1000}i8>)")
    complaint = pyopt(input=f"func.func private @f(tensor<{'1x' * 1001}i8>)", status=1).stderr
    assert "a shape is limited to 1000 dimensions" in complaint


def test_a_huge_splat_stays_a_splat(pyopt):
    type = "tensor<1000000x1000000xi32>"
    source = f"""
    func.func @f() -> {type} {{
      %a = arith.constant dense<3> : {type}
      %b = arith.muli %a, %a : {type}
      return %b : {type}
    }}"""
    assert f"dense<9> : {type}" in pyopt("--canonicalize", input=source).stdout


def test_long_chains_of_values_and_blocks(pyopt):
    count = 5_000  # beyond the depth that recursion may reach
    steps = [
        f"^b{i}:\n %v{i + 1} = arith.xori %v{i}, %x : i8\n cf.br ^b{i + 1}" for i in range(count)
    ]
    source = (
        "func.func @f(%v0: i8, %x: i8) -> i8 {\n cf.br ^b0\n"
        + "\n".join(steps)
        + f"\n^b{count}:\n return %v{count} : i8 }}"
    )
    assert "return %arg0" in pyopt("--cse", "--sccp", "--canonicalize", input=source).stdout


def test_a_long_chain_of_affine_indices_is_verified(pyopt):
    count = 20_000  # too many to follow each of them back to the loop
    steps = [f"%v{i + 1} = affine.apply #next(%v{i})" for i in range(count)]
    source = (
        "#next = affine_map<(i) -> (i + 1)>\nfunc.func @f() { affine.for %v0 = 0 to 9 {\n"
        + "\n".join(steps)
        + "\n} return }"
    )
    assert pyopt(input=source).stdout.count("affine.apply") == count


def test_many_assertions_in_one_block_are_lowered(pyopt):
    count = 5_000  # too many to move the rest of the block for each
    source = "func.func @f(%c: i1) {\n" + 'cf.assert %c, "no"\n' * count + "return }"
    assert pyopt("--convert-cf-to-llvm", input=source).stdout.count("llvm.cond_br") == count


def test_many_stores_are_forwarded_past_each_other(pyopt):
    count, type = 3_000, "memref<?xi8>"  # too many to compare each two
    stores = [f"affine.store %x, %m[{i}] : {type}" for i in range(count)]
    loads = [f"%{i} = affine.load %m[{i}] : {type}" for i in range(count)]
    source = "\n".join([f"func.func @f(%m: {type}, %x: i8) {{", *stores, *loads, "return }"])
    assert "affine.load" not in pyopt("--affine-scalrep", input=source).stdout


def test_wide_and_deep_programs_take_linear_time(pyopt):
    count = 3_000  # too many to visit all the others for each
    cases = ", ".join(f"{i}: ^end(%x : i32)" for i in range(count))
    array = f"!llvm.array<{count} x i32>"
    steps = [f"%v{i + 1} = llvm.insertvalue %x, %v{i}[{i}] : {array}" for i in range(count)]
    for i in range(count):
        steps += [
            f"%e{i} = llvm.extractvalue %v{count}[{i}] : {array}",
            f'"test.use"(%e{i}) : (i32) -> ()',
        ]
    loop = "scf.for %i{0} = %n to %n step %n {{ %p{0} = index.mul %n, %n"
    source = f"""
        func.func @switch(%x: i32) -> i32 {{
          cf.switch %x : i32, [default: ^end(%x : i32), {cases}]
        ^end(%r: i32):
          return %r : i32
        }}
        func.func @members(%v0: {array}, %x: i32) {{ {" ".join(steps)} return }}"""
    printed = pyopt("--canonicalize", input=source).stdout
    assert "llvm.extractvalue" not in printed and "cf.switch" not in printed
    nest = " ".join(loop.format(i) + f' "test.use"(%p{i}) : (index) -> ()' for i in range(900))
    source = f"func.func @nest(%n: index) {{ {nest} {'}' * 900} return }}"
    printed = pyopt("--loop-invariant-code-motion", input=source).stdout
    assert printed.partition("scf.for")[0].count("index.mul") == 900


def test_weights_come_back_whole(pyopt, tmp_path):
    digits = (bytes(range(256)) * 400).hex().upper()
    type = f"tensor<{len(digits) // 2}xi8>"
    inline = f'dense<"0x{digits}"> : {type}'
    source = f"""module attributes {{x.a = [{inline}, {inline}],
      x.b = dense_resource<w> : {type}}} {{}}
    {{-# dialect_resources: {{ builtin: {{ w: "0x01000000{digits}" }} }} #-}}"""
    printed = pyopt(input=source).stdout
    assert "".join(printed.split()) == "".join(source.split())
    pyopt("-o", tmp_path / "out.mlir", "--verify-roundtrip", input=source)
    assert (tmp_path / "out.mlir").read_text() == printed
    assert "0x01" not in pyopt("--mlir-elide-resource-strings-if-larger=99", input=source).stdout


def test_text_that_is_held_packed_comes_out_whole(pyopt):
    """With and without aliases among it."""
    ops = [f'  "test.op"() {{a = "{n}{"x" * 3000}"}} : () -> ()\n' for n in range(2500)]
    ops[2000] = '  "test.op"() {a = #map} : () -> ()\n'
    source = "#map = affine_map<(d0) -> (d0)>\nmodule {\n" + "".join(ops) + "}\n"
    assert pyopt(input=source).stdout == source + "\n"
