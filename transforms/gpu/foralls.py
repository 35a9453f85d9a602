"""Giving the iterations of an `scf.forall` to blocks, warps or threads."""

from __future__ import annotations

from math import prod

from pyopt.dialects import affine, arith, gpu, math, scf
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import I64, INDEX, Operation, Value, signed
from pyopt.ir.affine import AffineDim, AffineExpr, AffineSymbol
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal

_TOO_FEW = (
    "Trying to map to fewer GPU threads than loop iterations but overprovisioning is not yet "
    "supported. Try additional tiling before mapping or map to more threads."
)


def _mappings(loop: scf.Forall) -> list[gpu.ProcessorMapping]:
    items = loop.mapping.items if loop.mapping else ()
    return [item for item in items if isinstance(item, gpu.ProcessorMapping)]


def _mask(loop: scf.Forall) -> gpu.MaskAttr | None:
    items = loop.mapping.items if loop.mapping else ()
    return next((item for item in items if isinstance(item, gpu.MaskAttr)), None)


def _problem(loop: scf.Forall, to_blocks: bool) -> str | None:
    mappings = _mappings(loop)
    if not mappings:
        return "scf.forall op requires a mapping attribute"
    if len(set(map(type, mappings))) > 1:
        return "cannot mix different mapping types, use nesting"
    if isinstance(mappings[0], gpu.BlockMapping) != to_blocks:
        kinds = "'block'" if to_blocks else "'thread' or 'warp'"
        return f"scf.forall op requires a mapping attribute of kind {kinds}"
    if len(set(mappings)) < len(mappings):
        return "duplicate attribute, cannot map different loops to the same mapping id"
    if len({mapping.is_linear for mapping in mappings}) > 1:
        return "cannot mix linear and non-linear mapping modes"
    if _mask(loop) and not mappings[0].is_linear:
        return "device masking is only available in linear mapping mode"
    if any((constant_int(low), constant_int(step)) != (0, 1) for low, _, step in loop.bounds):
        return "unsupported non-normalized loops"
    if loop.results:
        return "only bufferized scf.forall can be mapped"
    if any(constant_int(upper) is None for _, upper, _ in loop.bounds):
        return "requires statically sized, normalized forall op"
    return None


class Distribution:
    """How the processors of a grid or of a block, whose sizes are `basis`, share a loop."""

    def __init__(self, loop: scf.Forall, basis: Sequence[int], warp_size: int) -> None:
        self.loop, self.mappings, self.mask = loop, _mappings(loop), _mask(loop)
        self.kind, self.warp_size = self.mappings[0], warp_size
        counts = {m.position: constant_int(b[1]) or 0 for m, b in zip(self.mappings, loop.bounds)}
        rank = max(counts) + 1 if self.kind.is_linear else 3
        self.sizes = [counts.get(position, 1) for position in range(rank)]
        self.basis = list(basis) or [*self.sizes[:2], 1, 1][:2] + [prod(self.sizes[2:])]
        self.is_guarded = bool(basis)
        groups = {gpu.WarpMapping: warp_size, gpu.WarpgroupMapping: 4 * warp_size}
        self.group = groups.get(type(self.kind), 1)  # how many threads share an iteration

    @classmethod
    def of(
        cls, loop: scf.Forall, basis: Sequence[int], warp_size: int | None = None
    ) -> Distribution | Refusal:
        """Over blocks if there is no `warp_size`. Without a `basis`, over as many as it takes."""
        if problem := _problem(loop, to_blocks=warp_size is None):
            return Refusal(problem)
        made = cls(loop, basis, warp_size or 1)
        problem = made._shortage()
        return Refusal(problem) if problem else made

    def _shortage(self) -> str | None:
        needed, available = prod(self.sizes) * self.group, prod(self.basis)
        if not self.kind.is_linear and self.basis[0] % self.group:
            return f"3-D mapping: size of threadIdx.x must be a multiple of {self.group}"
        if needed > available and not isinstance(self.kind, gpu.BlockMapping):
            return (
                f"the number of required parallel resources (blocks or threads) {needed} "
                f"overflows the number of available resources {available}"
            )
        if self.mask and available > 64 * self.group:
            return (
                "mask representation too short to capture all physical ids: "
                f"64 vs {available // self.group}"
            )
        if isinstance(self.kind, gpu.LaneMapping):
            available = self.warp_size
        elif not self.kind.is_linear:
            wanted = [self.sizes[0] * self.group, *self.sizes[1:]]
            return _TOO_FEW if any(map(int.__gt__, wanted, self.basis)) else None
        return _TOO_FEW if needed > available else None

    def apply(self, rw: Rewriter) -> None:
        """Replaces the loop by its body, which the processors that are left over skip."""
        rw.before(self.loop)
        query = gpu.BlockId if isinstance(self.kind, gpu.BlockMapping) else gpu.ThreadId
        physical = [rw.emit(query(axis)) for axis in gpu.AXES]
        is_flat = self.kind.is_linear or isinstance(self.kind, gpu.LaneMapping)
        ids, tests = (self._digits if is_flat else self._axes)(rw, physical)
        anchor: Operation = self.loop
        if tests and self.is_guarded:
            for test in tests[1:]:
                tests[0] = rw.emit(arith.AndI(tests[0], test))
            anchor = rw.insert(scf.If(tests[0], types=())).then_block.terminator
        rw.inline_body(self.loop.body, anchor, [ids[each.position] for each in self.mappings])
        rw.after(self.loop)
        rw.erase(self.loop)

    def _axes(self, b: Builder, physical: list[Value]) -> tuple[list[Value], list[Value]]:
        ids = [_apply(b, AffineDim(0) // self.group, physical[:1]), *physical[1:]]
        wanted = [self.sizes[0] * self.group, *self.sizes[1:]]
        limits = [(id, size) for id, size, all in zip(physical, wanted, self.basis) if size < all]
        return ids, [_is_below(b, id, size) for id, size in limits]

    def _digits(self, b: Builder, physical: list[Value]) -> tuple[list[Value], list[Value]]:
        (x, y, z), width, height = map(AffineDim, range(3)), AffineSymbol(0), AffineSymbol(1)
        tested = _apply(b, x + y * width + z * width * height, [*physical, *self.basis[:2]])
        if isinstance(self.kind, gpu.LaneMapping):
            tested = number = _apply(b, x % self.warp_size, [tested])
        else:
            number = _apply(b, x // self.group, [tested])
        if self.mask:
            wide = b.emit(arith.IndexCastUI(number, type=I64))
            mask, one, bit = self._bit(b, wide)
            below = b.emit(arith.AndI(mask, b.emit(arith.SubI(bit, one))))
            number = b.emit(arith.IndexCastUI(b.emit(math.CtPop(below)), type=INDEX))
        rest: AffineExpr = x
        digits = []
        for position in reversed(range(len(self.sizes))):
            stride = max(prod(self.sizes[:position]), 1)
            digits.append(rest // stride)
            rest %= stride
        ids = [affine.composed_apply(b, digit, [number]) for digit in reversed(digits)]
        if self.mask:
            mask, _, bit = self._bit(b, wide)
            tests = [
                b.emit(arith.CmpI("ne", b.emit(arith.AndI(mask, bit)), arith.constant(b, 0, I64)))
            ]
            if self.mask.bits.bit_count() > prod(self.sizes):
                tests.append(_is_below(b, number, prod(self.sizes)))
            return ids, tests
        needed = prod(self.sizes) * self.group
        return ids, [_is_below(b, tested, needed)] if needed < prod(self.basis) else []

    def _bit(self, b: Builder, number: Value) -> tuple[Value, Value, Value]:
        """The mask, 1, and the bit of this processor."""
        mask = arith.constant(b, signed(self.mask.bits if self.mask else 0, 64), I64)
        one = arith.constant(b, 1, I64)
        return mask, one, b.emit(arith.ShLI(one, number))


def _apply(b: Builder, expr: AffineExpr, operands: Sequence[int | Value]) -> Value:
    return arith.value_of(b, affine.folded_apply(b, expr, operands))


def _is_below(b: Builder, id: Value, limit: int) -> Value:
    return b.emit(arith.CmpI("ult", id, arith.index(b, limit)))
