"""AMX's instructions as LLVM IR on ordinary vectors. A tile is 16 rows of 16 words."""

from __future__ import annotations

TILE = "<256 x i32>"

_ZERO = f"""define internal {TILE} @pyopt.x86.tilezero.internal(i16 %rows, i16 %bytes) {{
  ret {TILE} zeroinitializer
}}"""

_TRANSFER = """define internal {result} @pyopt.x86.{name}(
    i16 %rows, i16 %bytes, ptr %base, i64 %stride{parameter}) noinline {{
entry:
  %tile = alloca <256 x i32>, align 64
  store <256 x i32> {start}, ptr %tile, align 64
  %count = zext i16 %rows to i64
  %size = zext i16 %bytes to i64
  br label %rows.left
rows.left:
  %m = phi i64 [ 0, %entry ], [ %m.next, %copy ]
  %is_left = icmp ult i64 %m, %count
  br i1 %is_left, label %copy, label %done
copy:
  %row = getelementptr <16 x i32>, ptr %tile, i64 %m
  %offset = mul i64 %m, %stride
  %memory = getelementptr i8, ptr %base, i64 %offset
  call void @llvm.memcpy.p0.p0.i64({direction}, i64 %size, i1 false)
  %m.next = add i64 %m, 1
  br label %rows.left
done:
  %filled = load <256 x i32>, ptr %tile, align 64
  ret {returned}
}}"""

# Each element of a word has its own running sum, and `finish` adds those to the accumulator.
_PRODUCT = """define internal <256 x i32> @pyopt.x86.{name}(i16 %rows, i16 %bytes, i16 %depth,
    <256 x i32> %acc, <256 x i32> %lhs, <256 x i32> %rhs) noinline {{
entry:
  %c = alloca <256 x i32>, align 64
  %a = alloca <256 x i32>, align 64
  %b = alloca <256 x i32>, align 64
  store <256 x i32> %acc, ptr %c, align 64
  store <256 x i32> %lhs, ptr %a, align 64
  store <256 x i32> %rhs, ptr %b, align 64
  %words = lshr i16 %depth, 2
  br label %rows.left
rows.left:
  %m = phi i16 [ 0, %entry ], [ %m.next, %finish ]
  %is_row = icmp ult i16 %m, %rows
  br i1 %is_row, label %words.left, label %done
words.left:
  %k = phi i16 [ 0, %rows.left ], [ %k.next, %step ]
  %sums = phi {wide} [ zeroinitializer, %rows.left ], [ %sums.next, %step ]
  %is_word = icmp ult i16 %k, %words
  br i1 %is_word, label %step, label %finish
step:
  %a.at = getelementptr [16 x i32], ptr %a, i16 %m, i16 %k
  %a.word = load <1 x i32>, ptr %a.at
  %a.row = shufflevector <1 x i32> %a.word, <1 x i32> poison, <16 x i32> zeroinitializer
  %x.narrow = bitcast <16 x i32> %a.row to {narrow}
  %b.at = getelementptr <16 x i32>, ptr %b, i16 %k
  %y.narrow = load {narrow}, ptr %b.at, align 64
  %x = {widen_lhs} {narrow} %x.narrow to {wide}
  %y = {widen_rhs} {narrow} %y.narrow to {wide}
{step}
  %k.next = add i16 %k, 1
  br label %words.left
finish:
  %c.at = getelementptr <16 x i32>, ptr %c, i16 %m
{finish}
  %m.next = add i16 %m, 1
  br label %rows.left
done:
  %result = load <256 x i32>, ptr %c, align 64
  ret <256 x i32> %result
}}"""
_PAIRS, _FLOATS, _QUADS, _WORDS = "<32 x float>", "<16 x float>", "<64 x i32>", "<16 x i32>"


def define_tile_function(name: str) -> str | None:
    """The definition of `@pyopt.x86.<name>`, which does what `@llvm.x86.<name>` would."""
    match name.split("."):
        case ["tilezero", "internal"]:
            return _ZERO
        case ["tileloadd64" | "tileloaddt164", "internal"]:
            return _transfer(name, is_load=True)
        case ["tilestored64", "internal"]:
            return _transfer(name, is_load=False)
        case ["tdpbssd" | "tdpbsud" | "tdpbusd" | "tdpbuud", "internal"]:
            return _integer_product(name)
        case ["tdpbf16ps" | "tdpfp16ps" as kind, "internal"]:
            return _float_product(name, "bfloat" if kind == "tdpbf16ps" else "half")
    return None


def _transfer(name: str, is_load: bool) -> str:
    return _TRANSFER.format(
        name=name,
        result=TILE if is_load else "void",
        parameter="" if is_load else f", {TILE} %given",
        start="zeroinitializer" if is_load else "%given",
        direction="ptr %row, ptr %memory" if is_load else "ptr %memory, ptr %row",
        returned=f"{TILE} %filled" if is_load else "void",
    )


def _integer_product(name: str) -> str:
    widen_lhs, widen_rhs = ["sext" if sign == "s" else "zext" for sign in name[4:6]]
    step = [f"%products = mul {_QUADS} %x, %y", f"%sums.next = add {_QUADS} %sums, %products"]
    finish = [*_parts(_QUADS, 4), f"%total0 = load {_WORDS}, ptr %c.at, align 64"]
    finish += [f"%total{i + 1} = add {_WORDS} %total{i}, %part{i}" for i in range(4)]
    finish += [f"store {_WORDS} %total4, ptr %c.at, align 64"]
    return _product(name, "<64 x i8>", _QUADS, (widen_lhs, widen_rhs), step, finish)


def _float_product(name: str, element: str) -> str:
    """The unit takes subnormal f32 and bf16 as zero, both going in and coming out."""
    factors = f"{_PAIRS} %x.normal, {_PAIRS} %y.normal"
    step = [
        *_flush("%x.normal", "%x", 32),
        *_flush("%y.normal", "%y", 32),
        f"%fused = call {_PAIRS} @llvm.fma.v32f32({factors}, {_PAIRS} %sums)",
        *_flush("%sums.next", "%fused", 32),
    ]
    finish = [
        *_parts(_PAIRS, 2),
        f"%both = fadd {_FLOATS} %part0, %part1",
        f"%old = load {_FLOATS}, ptr %c.at, align 64",
        *_flush("%both.normal", "%both", 16),
        *_flush("%old.normal", "%old", 16),
        f"%total = fadd {_FLOATS} %old.normal, %both.normal",
        *_flush("%total.normal", "%total", 16),
        f"store {_FLOATS} %total.normal, ptr %c.at, align 64",
    ]
    return _product(name, f"<32 x {element}>", _PAIRS, ("fpext", "fpext"), step, finish)


def _product(
    name: str, narrow: str, wide: str, widen: tuple[str, str], step: list[str], finish: list[str]
) -> str:
    bodies = {"step": "\n".join(step), "finish": "\n".join(finish)}
    return _PRODUCT.format(
        name=name, narrow=narrow, wide=wide, widen_lhs=widen[0], widen_rhs=widen[1], **bodies
    )


def _parts(type: str, count: int) -> list[str]:
    """Defines `%part0` and so on: the sums for each of the `count` elements of a word."""
    lanes = [", ".join(f"i32 {n * count + i}" for n in range(16)) for i in range(count)]
    return [
        f"%part{i} = shufflevector {type} %sums, {type} poison, {_WORDS} <{lanes[i]}>"
        for i in range(count)
    ]


def _flush(result: str, value: str, lanes: int) -> list[str]:
    """Defines `result` as the floats of `value`, with only the sign of those that are subnormal."""
    floats, words = f"<{lanes} x float>", f"<{lanes} x i32>"
    return [
        f"{value}.bits = bitcast {floats} {value} to {words}",
        f"{value}.exponent = and {words} {value}.bits, splat (i32 u0x7F800000)",
        f"{value}.sign = and {words} {value}.bits, splat (i32 u0x80000000)",
        f"{value}.is_tiny = icmp eq {words} {value}.exponent, zeroinitializer",
        f"{value}.kept = select <{lanes} x i1> {value}.is_tiny, {words} {value}.sign,",
        f"    {words} {value}.bits",
        f"{result} = bitcast {words} {value}.kept to {floats}",
    ]
