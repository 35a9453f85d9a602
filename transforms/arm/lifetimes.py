"""Where each tile of a function is live, and which values can share a tile."""

from __future__ import annotations

from pyopt.analysis.liveness import live_in
from pyopt.dialects import arm_sme, cf
from pyopt.dialects.arm_sme import is_tile
from pyopt.ir import Block, Operation, Value
from pyopt.ir.symbols import symbol_name
from pyopt.rewrite import Rewriter


class Lifetime:
    """Values that share a tile, and the half-open spans of op numbers in which one is live."""

    def __init__(self, value: Value) -> None:
        self.values = [value]
        self.spans: list[tuple[int, int]] = []
        self.tile_count = value.type.element_type.width // 8
        """How many tiles of this type ZA has."""
        self.tile = -1

    @property
    def start(self) -> int:
        return min(start for start, _ in self.spans)

    @property
    def end(self) -> int:
        return max(end for _, end in self.spans)

    def covers(self, point: int) -> bool:
        return any(start <= point < end for start, end in self.spans)

    def mark_at(self, point: int) -> str:
        is_live, was_live = self.covers(point), self.covers(point - 1)
        return ("|" if was_live else "S") if is_live else ("E" if was_live else " ")

    def overlaps(self, other: Lifetime) -> bool:
        return any(a < d and c < b for a, b in self.spans for c, d in other.spans)


def copy_at_branches(function: Operation, rw: Rewriter) -> None:
    """Gives each edge its own copy of the tiles that it passes, so that they can be coalesced."""
    for branch in list(function.find(cf.CondBranch)):
        if not any(is_tile(type) for type in branch.operand_types):
            continue
        edges = [rw.split_block(branch.block, None) for _ in branch.successors]
        for side, edge in enumerate(edges):
            with rw.at_end(edge), rw.located(branch.location):
                rw.insert(
                    cf.Branch(
                        dest=branch.successors[side], dest_operands=branch.successor_operands(side)
                    )
                )
            branch.set_successor_operands(side, [])
            branch.set_successor(side, edge)
    for jump in list(function.find(cf.Branch)):
        for position, value in enumerate(jump.operands):
            if is_tile(value.type):
                with rw.before(jump), rw.located(jump.location):
                    jump.set_operand(position, rw.emit(arm_sme.CopyTile(value)))


def incoming(argument: Value) -> list[Value]:
    """What the predecessors of its block pass for an argument."""
    position = argument.block.arguments.index(argument)
    branches = [block.terminator for block in argument.block.predecessors]
    return [
        branch.successor_operands(side)[position]
        for branch in branches
        if branch is not None
        for side, successor in enumerate(branch.successors)
        if successor is argument.block
    ]


def _in_flow_order(blocks: list[Block]) -> list[Block]:
    """Reverse post-order from the entry, and then from each block that it does not reach."""
    ordered: list[Block] = []
    seen: set[Block] = set()
    for root in blocks:
        path = [] if root in seen else [(root, iter(root.successors))]
        seen.add(root)
        finished = []
        while path:
            block = next((each for each in path[-1][1] if each not in seen), None)
            if block is None:
                finished.append(path.pop()[0])
            else:
                seen.add(block)
                path.append((block, iter(block.successors)))
        ordered += reversed(finished)
    return ordered


def _numbers_in(function: Operation) -> dict[Block | Operation, int]:
    points: list[Block | Operation] = []
    for block in _in_flow_order(list(function.regions[0].blocks)):
        points += [block, *block.ops]
    return {point: number for number, point in enumerate(points)}


def _separate_lifetimes(function: Operation) -> dict[Value, Lifetime]:
    numbers = _numbers_in(function)
    blocks = [point for point in numbers if isinstance(point, Block)]
    defined: dict[Block, dict[Value, int]] = {}
    for block in blocks:
        defined[block] = {value: numbers[block] for value in block.arguments if is_tile(value.type)}
        for op in block.ops:
            defined[block].update(
                (value, numbers[op]) for value in op.results if is_tile(value.type)
            )
    lifetimes = {value: Lifetime(value) for block in blocks for value in defined[block]}
    entering = live_in(function, lifetimes)
    for block in blocks:
        leaving = {value for after in block.successors for value in entering.get(after, ())}
        starts = dict.fromkeys(entering.get(block, ()), numbers[block]) | defined[block]
        for value, start in starts.items():
            users = [block.terminator] if value in leaving else map(block.ancestor_of, value.users)
            end = max([start, *[numbers[user] for user in users if user is not None]])
            if end > start:
                lifetimes[value].spans.append((start, end))
    return lifetimes


def lifetimes_in(function: Operation) -> list[Lifetime]:
    """In order of their start. A tile shares its lifetime with its sources where it can."""
    lifetimes = _separate_lifetimes(function)

    def merge(value: Value, source: Value) -> None:
        kept, other = lifetimes[value], lifetimes[source]
        if kept is not other and not kept.overlaps(other):
            kept.spans += other.spans
            kept.values += other.values
            lifetimes.update(dict.fromkeys(other.values, kept))

    for value in lifetimes:
        for source in [] if value.producer else incoming(value):
            merge(value, source)
    for value in lifetimes:
        if isinstance(value.producer, arm_sme.TileOp) and value.producer.tile_operand:
            merge(value, value.producer.tile_operand)
    return _in_order(lifetimes)


def _in_order(lifetimes: dict[Value, Lifetime]) -> list[Lifetime]:
    used = [lifetime for lifetime in dict.fromkeys(lifetimes.values()) if lifetime.spans]
    return sorted(used, key=lambda lifetime: lifetime.start)


def chart_lifetimes(function: Operation) -> str:
    """A column for each lifetime beside the ops: first one for each value, and then as shared."""
    separate, numbers, lines = _separate_lifetimes(function), _numbers_in(function), list[str]()
    stages = {"Initial": _in_order(separate), "Coalesced": lifetimes_in(function)}
    for stage, lifetimes in stages.items() if separate else ():
        lines += ["", f"========== {stage} Live Ranges:"]
        lines += [f"SME Tile Liveness: @{symbol_name(function)}", "Key:"]
        lines += ["S - Start", "E - End", "| - Live"]
        for position, block in enumerate(function.regions[0].blocks):
            lines.append(f"^bb{position}:")
            for op in block.ops:
                lines.append("".join([x.mark_at(numbers[op]) for x in lifetimes]) + f" {op.name}")
        lines.append("==========")
    return "".join([line + "\n" for line in lines])
