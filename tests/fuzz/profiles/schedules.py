"""Short chains of linalg ops on integers, each with a random transform script.

An op of a chain has its role as a unit attribute: `first`, `init`, `core` or `last`. A script makes
only requests that are valid, so a refusal counts as a fault.
"""

from __future__ import annotations

from dataclasses import dataclass

from tests.fuzz.builder import Builder, Type, affine_map, joined, listed
from tests.fuzz.profile import PRINTING, Profile, digest_function

ANY = Type("i32", "tensor", (0, 0), dynamic=True)
OP = "!transform.any_op"
LARGEST_VECTOR = 4  # in each dimension, since vectors are lowered by unrolling

SUPPORT = f"""\
func.func private @numbers(%rows: index, %columns: index) -> {ANY} attributes {{no_inline}} {{
  %all = tensor.generate %rows, %columns {{
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j)[r, c] -> ((i * 7 + j * 3 + r + c * 5) mod 23 - 11)>(%i, %j)[%rows, %columns]
    %element = arith.index_cast %n : index to i32
    tensor.yield %element : i32
  }} : {ANY}
  return %all : {ANY}
}}
{digest_function("digest", ANY, "tensor.extract")}"""  # noqa: E501


class Chain:
    """Writes the ops. `sizes` and `kinds` describe the loops of the core op."""

    def __init__(self, b):
        self.b, self.is_dynamic, self.roles = b, b.chance(0.4), []
        self.form = b.choose("matmul matmul reduction pointwise convolution")
        self.combiner = b.choose("addi maxsi xori") if self.form == "reduction" else "addi"
        m, n = b.between(1, 12), b.between(1, 12)
        inner = {"pointwise": [], "convolution": [b.between(1, 3), b.between(1, 3)]}
        self.sizes = [m, n, *inner.get(self.form, [b.between(1, 12)])]
        self.kinds = ["parallel"] * 2 + ["reduction"] * (len(self.sizes) - 2)
        result = self.core(*self.sizes)
        if b.chance(0.5):
            result = self.pointwise("last", result, self.numbers(m, n))
        b.line(f"call @digest({self.cast(result, ANY)}) : ({ANY}) -> ()")

    def type(self, *shape):
        return Type("i32", "tensor", shape, self.is_dynamic)

    def cast(self, value, type):
        return self.b.temporary(f"tensor.cast {value} : {value.type} to {type}", type)

    def numbers(self, *shape):
        sizes = [self.b.temporary(f"arith.constant {n} : index", Type("index")) for n in shape]
        made = self.b.temporary(f"call @numbers({joined(sizes)}) : (index, index) -> {ANY}", ANY)
        return self.cast(made, self.type(*shape))

    def named(self, role, name, inputs, init):
        self.roles.append(role)
        ins = f"ins({joined(inputs)} : {joined(value.type for value in inputs)})"
        text = f"linalg.{name} {{{role}}} {ins} outs({init} : {init.type}) -> {init.type}"
        return self.b.temporary(text, init.type)

    def generic(self, role, inputs, init, maps, kinds, body):
        self.roles.append(role)
        maps = listed(affine_map(len(kinds), [f"d{n}" for n in loops]) for loops in maps)
        iterators = listed(f'"{kind}"' for kind in kinds)
        text = f"""linalg.generic {{indexing_maps = {maps}, iterator_types = {iterators}}}
    ins({joined(inputs)} : {joined(value.type for value in inputs)}) outs({init} : {init.type})
    attrs = {{{role}}} {{
  ^bb0({joined(f"%in{n}: i32" for n in range(len(inputs)))}, %out: i32):
    {body}
    linalg.yield %new : i32
  }} -> {init.type}"""
        return self.b.temporary(text, init.type)

    def pointwise(self, role, source, init):
        """Adds an index or the init to `source`, which is transposed if it has to be."""
        is_transposed = source.type.shape != init.type.shape
        body = "%new = arith.subi %in0, %out : i32"
        if self.b.chance(0.5):
            body = f"""%index = linalg.index {self.b.between(0, 1)} : index
    %number = arith.index_cast %index : index to i32
    %new = arith.addi %in0, %number : i32"""
        maps = [(1, 0) if is_transposed else (0, 1), (0, 1)]
        return self.generic(role, [source], init, maps, ["parallel"] * 2, body)

    def first(self, rows, columns):
        b, type = self.b, self.type(rows, columns)
        kind = b.choose("none pointwise pointwise pad unpack")
        if kind == "pointwise":
            source = self.numbers(*b.choose([(rows, columns), (columns, rows)]))
            return self.pointwise("first", source, self.numbers(rows, columns))
        if kind == "none":
            return self.numbers(rows, columns)
        self.roles.append("first")
        border = b.temporary("arith.constant 5 : i32", Type("i32"))
        if kind == "pad":
            lows, highs = [[b.between(0, (n - 1) // 2) for n in type.shape] for _ in range(2)]
            source = self.numbers(
                *[n - low - high for n, low, high in zip(type.shape, lows, highs)]
            )
            text = f"""tensor.pad {source} low{listed(lows)} high{listed(highs)} {{
  ^bb0(%i: index, %j: index):
    tensor.yield {border} : i32
  }} {{first}} : {source.type} to {type}"""
            return b.temporary(text, type)
        tile, source = b.between(2, 4), self.numbers(rows, columns)
        packed = Type("i32", "tensor", (-(-rows // tile), columns, tile))
        layout = f"inner_dims_pos = [0] inner_tiles = [{tile}]"
        empty = b.temporary(f"tensor.empty() : {packed}", packed)
        text = f"linalg.pack {source} padding_value({border} : i32) {layout} into {empty}"
        tiles = b.temporary(f"{text} : {type} -> {packed}", packed)
        text = f"linalg.unpack {tiles} {layout} into {self.numbers(rows, columns)} {{first}}"
        return b.temporary(f"{text} : {packed} -> {type}", type)

    def core(self, m, n, *inner):
        init = self.numbers(m, n)
        if self.b.chance(0.5):
            start = self.b.temporary("arith.constant 3 : i32", Type("i32"))
            init = self.named("init", "fill", [start], init)
        if self.form == "pointwise":
            return self.pointwise("core", self.first(m, n), init)
        if self.form == "convolution":
            image = self.first(m + inner[0] - 1, n + inner[1] - 1)
            return self.named("core", "conv_2d", [image, self.numbers(*inner)], init)
        inputs = [self.first(m, *inner), self.numbers(*inner, n)]
        if self.form == "matmul":
            return self.named("core", "matmul", inputs, init)
        body = f"""%term = arith.subi %in0, %in1 : i32
    %new = arith.{self.combiner} %out, %term : i32"""
        return self.generic("core", inputs, init, [(0, 2), (2, 1), (0, 1)], self.kinds, body)


class Script:
    """Writes the steps. `op` is the handle of the core op, whose loops have `sizes` at most."""

    def __init__(self, b, chain):
        self.b, self.chain, self.lines = b, chain, []
        self.sizes, self.kinds = list(chain.sizes), chain.kinds
        self.is_whole = True
        self.scope = self.match(f'sym_name = "{b.name}"', "%root")
        self.op = self.match("core", self.scope)
        if "last" in chain.roles and b.chance(0.2):
            self.fuse_consumer()
        elif b.chance(0.6):
            self.fuse()
        for step in b.random.sample(
            [self.tile, self.tile, self.share, self.split], b.between(0, 2)
        ):
            step()
        b.choose(self.endings())()

    def step(self, text, operands=1, results=1):
        names = [self.b.fresh(f"%{self.b.name}_") for _ in range(results)]
        type = f"({joined([OP] * operands)}) -> " + (
            f"({joined([OP] * results)})" if names[1:] else OP
        )
        self.lines.append(f"{joined(names)} = transform.structured.{text} : {type}")
        return names

    def match(self, attribute, scope):
        return self.step(f"match attributes {{{attribute}}} in {scope}")[0]

    def draw(self, kind=None, most=7):
        """Tile sizes, not all 0, for the loops of one kind or of any."""
        loops = [loop for loop, each in enumerate(self.kinds) if kind in (None, each)]
        chosen = self.b.random.sample(loops, self.b.between(1, len(loops)))
        return [self.b.between(1, most) * (loop in chosen) for loop in range(len(self.kinds))]

    def narrow(self, tiles):
        self.sizes = [min(size, tile or size) for size, tile in zip(self.sizes, tiles)]
        self.is_whole = False

    def fuse(self):
        has_last = "last" in self.chain.roles
        root = self.match("last", self.scope) if has_last else self.op
        if self.b.chance(0.5):
            is_parallel = self.b.chance(0.3)
            tiles = self.draw("parallel" if has_last or is_parallel else None)
            given = listed(tiles[:2] if has_last else tiles)
            count = 1 if is_parallel else len(tiles) - tiles.count(0)
            text = f"fuse {root} tile_sizes {given} {'{use_forall}' * is_parallel}"
            loop = self.step(text, results=1 + count)[1]
        else:
            tiles = self.draw("parallel")
            loop = self.step(f"tile_using_forall {root} tile_sizes {listed(tiles[:2])}", results=2)[
                1
            ]
            for role in [role for role in ("core", "first", "init") if role in self.chain.roles]:
                if role != "core" or has_last:
                    producer = self.op if role == "core" else self.match(role, self.scope)
                    loop = self.step(f"fuse_into_containing_op {producer} into {loop}", 2, 2)[1]
        self.op = self.match("core", loop)
        self.narrow(tiles)

    def fuse_consumer(self):
        tiles, kind = self.draw("parallel"), self.b.choose("for forall")
        count = len(tiles) - tiles.count(0) if kind == "for" else 1
        text = f"tile_using_{kind} {self.op} tile_sizes {listed(tiles)}"
        self.op, loop, *_ = self.step(text, results=1 + count)
        self.step(f"fuse_consumer {self.match('last', self.scope)} into {loop}", operands=2)
        self.narrow(tiles)

    def tile(self, tiles=None):
        tiles, order = tiles or self.draw(), self.b.permutation(len(self.kinds))
        text = f"tile_using_for {self.op} tile_sizes {listed(tiles)} interchange = {listed(order)}"
        self.op = self.step(text, results=1 + len(tiles) - tiles.count(0))[0]
        self.narrow(tiles)

    def share(self):
        tiles = self.draw("parallel")
        self.op = self.step(f"tile_using_forall {self.op} tile_sizes {listed(tiles)}", results=2)[0]
        self.narrow(tiles)

    def split(self):
        loop, point, name = (
            self.b.choose(range(len(self.kinds))),
            self.b.between(1, 6),
            self.b.fresh(f"%{self.b.name}_"),
        )
        text = f"transform.structured.split {self.op} after {point} {{dimension = {loop}}} : {OP}"
        self.lines.append(f"{name} = {text}")
        self.op, self.is_whole = name, False

    def endings(self):
        endings = [self.count_threads, self.scalarize]
        if "reduction" in self.kinds:
            endings += [self.reduce_in_parts] * 2
        if len(self.kinds) == 3 and self.is_whole and not self.chain.is_dynamic:
            endings += [self.split_reduction] * 3 * (self.sizes[2] % 2 == 0)
        if self.chain.form != "convolution":
            endings += [self.pad] * 2 + [self.vectorize] * 3
        return endings

    def count_threads(self):
        self.step(
            f"tile_using_forall {self.op} num_threads {listed(self.draw('parallel'))}", results=2
        )

    def scalarize(self):
        generic = self.step(f"generalize {self.op}")[0]
        order = listed(self.b.permutation(len(self.kinds)))
        self.step(
            f"scalarize {self.step(f'interchange {generic} iterator_interchange = {order}')[0]}"
        )

    def reduce_in_parts(self):
        how = self.b.choose(
            ["for {} by tile_sizes", "forall {} by tile_sizes", "forall {} by num_threads"]
        )
        self.step(
            f"tile_reduction_using_{how.format(self.op)} = {listed(self.draw('reduction'))}",
            results=4,
        )

    def split_reduction(self):
        method = self.b.choose(["", ", inner_parallel", ", use_scaling_algorithm", ", use_alloc"])
        options = f"split_factor = 2, insert_split_dimension = {self.b.between(0, 2)}{method}"
        self.step(f"split_reduction {self.op} {{{options}}}", results=4)

    def pad(self):
        """Zeros are harmless in a reduction loop only for a sum of products."""
        self.tile([self.b.between(1, 5) for _ in self.kinds])
        loops = range(len(self.kinds) if self.chain.form == "matmul" else 2)
        zeros = listed(["0 : i32"] * max(len(self.kinds), 2))
        multiples = listed(self.b.between(1, 3) for _ in loops)
        options = f"padding_values = {zeros}, padding_dimensions = {listed(loops)}"
        self.step(f"pad {self.op} pad_to_multiple_of {multiples} {{{options}}}", results=3)

    def vectorize(self):
        if max(self.sizes) > LARGEST_VECTOR:
            self.tile([self.b.between(1, LARGEST_VECTOR) for _ in self.kinds])
        lanes = listed(self.b.between(size, LARGEST_VECTOR) for size in self.sizes)
        self.lines.append(f"transform.structured.vectorize {self.op} vector_sizes {lanes} : {OP}")


def write_program(b):
    b.script = Script(b, Chain(b)).lines


@dataclass(frozen=True)
class ScheduledProfile(Profile):
    def module(self, seeds):
        lines = []
        for seed in seeds:
            write_program(b := Builder(f"{self.name}{seed}"))
            lines += b.script
        steps = "".join(f"    {line}\n" for line in lines)
        return f"""module attributes {{transform.with_named_sequence}} {{
{super().module(seeds)}
  transform.named_sequence @__transform_main(%root: {OP}) {{
{steps}    transform.yield
  }}
}}
"""


PROFILE = ScheduledProfile(
    "schedules",
    write_program,
    stages=("transform-interpreter",),
    lowering=(  # few passes, since they cost far more than the script
        "test-transform-dialect-erase-schedule",
        "decompose-tensor-ops",
        "cse",
        "func.func(lower-vector-mask,lower-vector-multi-reduction)",
        "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops}",
        "convert-linalg-to-loops",
        "convert-vector-to-scf{full-unroll}",
        "fold-memref-alias-ops",
        "cse",
        "expand-strided-metadata",
        "lower-affine",
        "convert-scf-to-cf",
        "convert-vector-to-llvm",
        "convert-to-llvm",
        "reconcile-unrealized-casts",
    ),
    support=PRINTING + SUPPORT,
    runs_on_reference=False,
)
