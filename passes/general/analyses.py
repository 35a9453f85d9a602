"""Passes that print what an analysis has found, in the words of MLIR's test passes."""

from __future__ import annotations

import sys
from itertools import product

from pyopt.analysis.call_graph import CallGraph, ops_of
from pyopt.analysis.graphs import depth_first, reachable, strong_components
from pyopt.analysis.liveness import live_in
from pyopt.hints import Iterable, Iterator, Sequence
from pyopt.interfaces.functions import Call
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import Block, DictionaryAttr, Operation, Region, Value
from pyopt.ir.dominance import is_graph_region
from pyopt.pipeline import Pass

_END = "// -------------------"


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


class _SymbolPass(Pass):
    read_only = True

    def can_run_on(self, op: Operation) -> bool:
        return isinstance(op, Symbol) and bool(op.symbol) and op.parent is not None


class PrintCallGraph(Pass, name="test-print-callgraph"):
    """Print which functions call which, and the groups that call each other."""

    anchor = "builtin.module"
    display_name = "(anonymous namespace)::TestCallGraphPass"
    read_only = True

    def run(self, op: Operation) -> None:
        graph, unknown, outside = CallGraph(op), "<Unknown-Callee-Node>", "<External-Caller-Node>"
        edges: dict[Operation | str, list[Operation | str]] = {outside: [*graph.functions]}
        for function in graph.functions:
            callees = [c.resolve(graph.symbols) for c in ops_of(function) if isinstance(c, Call)]
            known = (each if each and not each.is_declaration else unknown for each in callees)
            edges[function] = list(dict.fromkeys(known))
        order = dict.fromkeys(node for f in graph.functions for node in (f, *edges[f]))
        edges[outside] = [node for node in order if node != unknown]
        lines = [
            f"Testing : {op.attr('test.name') or '<<NULL ATTRIBUTE>>'}",
            "// ---- CallGraph ----",
        ]
        for node in edges[outside]:
            calls = [f"// -- Call-Edge : {_node_name(callee)}" for callee in edges[node]]
            lines += [f"// - Node : {_node_name(node)}", *calls, "//"]
        lines.append("// -- SCCs --")
        for group in strong_components(edges | ({unknown: []} if unknown in order else {})):
            lines += ["// - SCC : ", *(f"// -- Node :{_node_name(node)}" for node in group), ""]
        sys.stderr.write(_lines([*lines, _END]))


def _node_name(node: Operation | str) -> str:
    if isinstance(node, str):
        return node
    return f"'{node.name}' - Region #0 : {DictionaryAttr(node.attrs)}"


class PrintDominance(_SymbolPass, name="test-print-dominance"):
    """Print how each two blocks of a symbol dominate and post-dominate each other."""

    display_name = "(anonymous namespace)::TestDominancePass"

    def run(self, op: Operation) -> None:
        assert isinstance(op, Symbol)
        blocks = list(dict.fromkeys(nested.block for nested in op.walk(post_order=True)))
        nests = {block: _nest(block) for block in blocks}
        pairs = list(product(enumerate(blocks), repeat=2))
        nearest, relations = [], []
        for title, verb in ("Dominance", "dominates"), ("PostDominance", "postdominates"):
            above: dict[Block, list[Block]] = {}
            for region in {outer.region for block in blocks for outer in nests[block]}:
                above |= _dominators(region, is_post=verb != "dominates")
            nearest.append(f"--- {title}Info ---")
            relations.append(f"--- Block {title} relationship ---")
            for (i, one), (j, other) in pairs:
                peers = product(nests[one], nests[other])
                left, right = next((a, b) for a, b in peers if a.region is b.region)
                common = (blocks.index(block) for block in above[left] if block in above[right])
                nearest.append(f"Nearest({i}, {j}) = {next(common, '<no dom>')}")
                holds = left is one and one in above[right]
                properly = holds and (i != j or is_graph_region(one.region))
                relations.append(f"{verb}({i}, {j}) = {holds:d} (properly = {properly:d})")
        sys.stdout.write(_lines([f"Testing : {op.symbol}", *nearest, *relations]))


def _dominators(region: Region, is_post: bool) -> dict[Block, list[Block]]:
    """Those of each block, the nearest first: the blocks without which it cannot be reached."""
    blocks = region.blocks
    starts = [block for block in blocks if not block.successors] if is_post else blocks[:1]

    def reached(barrier: Block | None) -> set[Block]:
        def onward(block: Block) -> Sequence[Block]:
            return () if block is barrier else block.predecessors if is_post else block.successors

        return set(reachable(starts, onward)) - {barrier}

    for block in blocks if is_post else ():
        if block not in reached(None):  # an endless loop is taken to end as late as it can
            last = depth_first(block, lambda each: each.successors)[-1]
            before = reachable([last], lambda each: each.predecessors)
            starts[:] = [*(start for start in starts if start not in before), last]
    spared = {block: reached(block) for block in blocks}
    nearest_first = sorted(blocks, key=lambda block: -len(spared[block]))
    return {
        block: [each for each in nearest_first if block not in spared[each]] for block in blocks
    }


def _nest(block: Block) -> list[Block]:
    """`block`, and the blocks around it."""
    return [block, *(op.block for op in block.ops[0].ancestors if op.parent is not None)]


class PrintLiveness(_SymbolPass, name="test-print-liveness"):
    """Print where each value of a symbol is live."""

    display_name = "(anonymous namespace)::TestLivenessPass"

    def run(self, op: Operation) -> None:
        assert isinstance(op, Symbol)
        report = _Liveness(op)
        lines = [line for block in report.blocks for line in report.describe(block)]
        sys.stderr.write(_lines([f"Testing : {op.symbol}", "// ---- Liveness -----", *lines, _END]))


def _blocks_in(op: Operation) -> list[Block]:
    blocks = [block for region in op.regions for block in region.blocks]
    return [b for block in blocks for b in (block, *(i for o in block.ops for i in _blocks_in(o)))]


class _Liveness:
    def __init__(self, root: Operation) -> None:
        self.blocks = _blocks_in(root)
        self.names: dict[Value, str] = {}
        for number, block in enumerate(self.blocks):
            self.names |= {value: f"arg{value.index}@{number}" for value in block.arguments}
            for result in (result for op in block.ops for result in op.results):
                self.names[result] = f"val_{len(self.names)}"
        self.inputs = live_in(root, self.names)
        self.outputs = {
            block: {value for to in block.successors for value in self.inputs[to]}
            for block in self.blocks
        }
        self.live: dict[Operation, list[Value]] = {op: [] for b in self.blocks for op in b.ops}
        for value in self.names:
            for block in self.blocks:
                for op in self._span(value, block):
                    self.live[op].append(value)

    def _span(self, value: Value, block: Block) -> list[Operation]:
        """The ops of `block` at which `value` is live."""
        ops = block.ops
        if not ops or (value.block is not block and value not in self.inputs[block]):
            return []
        start = ops.index(value.producer) if value.producer in ops else 0
        users = [ops.index(op) for op in map(block.ancestor_of, value.users) if op]
        end = len(ops) if value in self.outputs[block] else max([start, *users]) + 1
        return ops[start:end]

    def _interval(self, value: Value) -> list[Operation]:
        """The spans in the blocks that define and use `value`, and in those between them."""
        blocks = reachable(
            [value.block, *(user.block for user in value.users)],
            lambda block: [to for to in block.successors if value in self.inputs[to]],
        )
        return [op for block in self.blocks if block in blocks for op in self._span(value, block)]

    def _listed(self, values: Iterable[Value]) -> str:
        chosen = set(values)
        return "".join(f"{name} " for value, name in self.names.items() if value in chosen)

    def describe(self, block: Block) -> Iterator[str]:
        yield f"// - Block: {self.blocks.index(block)}"
        yield f"// --- LiveIn: {self._listed(self.inputs[block])}"
        yield f"// --- LiveOut: {self._listed(self.outputs[block])}"
        yield "// --- BeginLivenessIntervals"
        for op in block.ops:
            spans = [[f"{self.names[value]} :", *self._interval(value)] for value in op.results]
            if spans:
                yield "".join("// " + "\n//     ".join(map(str, span)) for span in spans)
        yield "// --- EndLivenessIntervals"
        yield "// --- BeginCurrentlyLive"
        for op in block.ops:
            if self.live[op]:
                yield f"//     {op} [{self._listed(self.live[op])}\b]"
        yield "// --- EndCurrentlyLive"
