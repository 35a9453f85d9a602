"""Programs that depend on when an op runs and how long a buffer lives.

They have loops that never run around ops that would trap, long loops that allocate on the stack,
and buffers that are stored in others. MLIR 22 gets many of them wrong.
"""

from __future__ import annotations

from tests.fuzz import arithmetic
from tests.fuzz.arithmetic import operand, show_scalar, with_constant
from tests.fuzz.builder import I32, I64, INDEX, Type, typed
from tests.fuzz.profile import GENERAL_PASSES, PRINTING, VECTOR_LOWERING, Profile
from tests.fuzz.profiles import scalar

TABLE = Type("i64", "tensor", (4,))
CELL = Type("i64", "memref", ())
SHELF = f"memref<{CELL}>"
LONG = 6_000  # times 2 KiB, more than the stack holds

SUPPORT = """\
func.func @unseen(%value: index) -> index attributes {no_inline} {
  return %value : index
}
"""


def unseen(b, number):
    return b.temporary(f"func.call @unseen({b.index(number)}) : (index) -> index", INDEX)


def sum_over(b, count, term, kinds="for while blocks"):
    """Prints the sum of `term(index)`, which a loop of some kind computes `count` times."""
    zero, one, start = b.index(0), b.index(1), arithmetic.constant(b, I64)
    i, sum, total = b.value(INDEX), b.value(I64), b.value(I64)
    kind = b.choose(kinds)

    def step():
        return arithmetic.binary(b, "addi", sum, term(i))

    if kind == "for":
        header = f"scf.for {i} = {zero} to {count} step {one} iter_args({sum} = {start}) -> i64"
        with b.region(f"{total} = {header}"):
            b.line(f"scf.yield {step()} : i64")
    elif kind == "while":
        at, so_far = b.value(INDEX), b.value(I64)
        types = "(index, i64) -> (index, i64)"
        header = f"scf.while ({at} = {zero}, {so_far} = {start}) : {types}"
        with b.region(f"{b.value(INDEX)}, {total} = {header}"):
            more = arithmetic.compare(b, at, count, "slt")
            b.line(f"scf.condition({more}) {typed([at, so_far])}")
        with b.region("do"):
            b.line(f"^bb0({i}: index, {sum}: i64):")
            b.line(f"scf.yield {typed([with_constant(b, 'addi', i, 1), step()])}")
    else:
        head, body, exit = (b.fresh("^b") for _ in range(3))
        b.line(f"cf.br {head}({typed([zero, start])})")
        b.line(f"{head}({i}: index, {sum}: i64):")
        b.line(f"cf.cond_br {arithmetic.compare(b, i, count, 'slt')}, {body}, {exit}")
        b.line(f"{body}:")
        with b.scope():
            b.line(f"cf.br {head}({typed([with_constant(b, 'addi', i, 1), step()])})")
        b.line(f"{exit}:")
        total = sum
    show_scalar(b, total)


def empty_loop(b):
    """The invariant op of this loop is defined only if the loop runs, which it may."""
    runs = b.chance(0.3)
    count, divisor = unseen(b, 2 * runs), unseen(b, 3 * runs)
    position, table = unseen(b, 1 if runs else 1 << 40), arithmetic.dense(b, TABLE)
    value, kind = operand(b, I64), b.choose("extract insert slice read divide")

    def term(i):
        source = table
        if kind == "divide":
            map = f"affine_map<(d0)[s0] -> (d0 {b.choose('floordiv ceildiv mod')} s0)>"
            result = b.temporary(f"affine.apply {map}({position})[{divisor}]", INDEX)
            return arithmetic.convert(b, result, "i64")
        if kind == "read":
            read = f"vector.transfer_read {table}[{position}], {value} {{in_bounds = [true]}}"
            row = b.temporary(f"{read} : {TABLE}, vector<2xi64>", INDEX)
            return b.temporary(f"vector.extract {row}[1] : i64 from vector<2xi64>", I64)
        if kind == "insert":
            source = b.temporary(f"tensor.insert {value} into {table}[{position}] : {TABLE}", TABLE)
        elif kind == "slice":
            part = TABLE.shaped([2])
            text = f"tensor.extract_slice {table}[{position}] [2] [1] : {TABLE} to {part}"
            source = b.temporary(text, part)
        index = position if kind == "extract" else b.index(1)
        return b.temporary(f"tensor.extract {source}[{index}] : {source.type}", I64)

    sum_over(b, count, term, "for while")


def through_scratch(b, i, allocation):
    """`i` as an i64, after a stay in a buffer of its own."""
    type = Type("i64", "memref", (256,), dynamic=allocation == "alloca" and b.chance(0.3))
    size = unseen(b, 256) if type.dynamic else ""
    scratch = b.temporary(f"memref.{allocation}({size}) : {type}", type)
    slot = with_constant(b, "remui", i, 256)
    b.line(f"memref.store {arithmetic.convert(b, i, 'i64')}, {scratch}[{slot}] : {type}")
    return b.temporary(f"memref.load {scratch}[{slot}] : {type}", I64)


def long_loop(b):
    count = b.choose([b.index, lambda number: unseen(b, number)])(LONG)
    if b.chance(0.5):
        sum_over(b, count, lambda i: through_scratch(b, i, "alloca"), "for while")
        return
    name, parameter = b.fresh(f"{b.name}_f"), b.value(INDEX)
    with b.function(name, [parameter], [I64]):
        b.line(f"return {through_scratch(b, parameter, b.choose('alloca alloca alloc'))} : i64")
    sum_over(b, count, lambda i: b.temporary(f"func.call @{name}({i}) : (index) -> i64", I64))


def stored_buffer(b):
    """Each iteration reads the cell that the one before it has put on a shelf."""
    shelf = b.temporary(f"memref.alloca() : {SHELF}", INDEX)
    put = b.fresh(f"{b.name}_put")
    cell_parameter, shelf_parameter = b.value(CELL), b.value(SHELF)
    with b.function(put, [cell_parameter, shelf_parameter]):
        b.line(f"memref.store {cell_parameter}, {shelf_parameter}[] : {SHELF}")
        b.line("return")

    def new_cell(value):
        cell = b.temporary(f"memref.alloc() : {CELL}", CELL)
        b.line(f"memref.store {value}, {cell}[] : {CELL}")
        return cell

    def shelve(cell):
        call = f"func.call @{put}({cell}, {shelf}) : ({CELL}, {SHELF}) -> ()"
        b.line(call if b.chance(0.4) else f"memref.store {cell}, {shelf}[] : {SHELF}")

    def term(i):
        cell = new_cell(arithmetic.convert(b, i, "i64"))
        previous = b.temporary(f"memref.load {shelf}[] : {SHELF}", CELL)
        shelve(cell)
        return b.temporary(f"memref.load {previous}[] : {CELL}", I64)

    shelve(new_cell(operand(b, I64)))
    sum_over(b, b.index(b.between(2, 4)), term)


def write_program(b):
    b.publish(arithmetic.constant(b, I32))
    steps = {empty_loop: 4, long_loop: 2, stored_buffer: 3, scalar.compute: 3}
    b.run_steps(steps, b.between(3, 5))
    scalar.show(b)


BUFFERIZATION = ("one-shot-bufferize",)
PASSES = (
    *GENERAL_PASSES,
    *("loop-invariant-code-motion", "inline") * 2,
    *("func.func(buffer-loop-hoisting)", "func.func(promote-buffers-to-stack)") * 2,
    *("func.func(buffer-hoisting)", "scf-for-to-while", "scf-for-loop-peeling"),
)

PROFILE = Profile(
    "lifetimes",
    write_program,
    stages=(PASSES, PASSES),
    lowering=(*BUFFERIZATION, *VECTOR_LOWERING),
    support=PRINTING + SUPPORT,
)
