"""--outline-kernels: a function for each different kernel, so that identical layers compile once.

A kernel is what the later passes may fuse: a contraction with its neighbours, a run of other linalg
ops, or a loop that holds some.
"""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases, buffers_among, is_allocation, may_be_written
from pyopt.dialects import cf, func, linalg, memref
from pyopt.hints import Iterator
from pyopt.interfaces.views import View
from pyopt.ir import (
    CONSTANT,
    UNIT,
    Block,
    FunctionType,
    Operation,
    SymbolTable,
    SymbolTables,
    Value,
)
from pyopt.ir.effects import is_effect_free
from pyopt.ir.equivalence import region_key
from pyopt.passes.optimize.contractions.neighbours import epilogue_of, prologue_of
from pyopt.passes.optimize.contractions.recognition import kind_of
from pyopt.passes.optimize.profile import describe, time_kernels
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder

_LONGEST_RUN = 32  # so that LLVM gets no huge function
_FEW_ELEMENTS = 256  # for which LLVM does better to see the caller


class OutlineKernels(Pass, name="outline-kernels"):
    """Move the linalg kernels of long functions into functions, which identical ones share."""

    anchor = "builtin.module"
    min_kernels: int = option(default=4, minimum=1, help="How many make a function long.")
    profile: bool = option(default=False, help="Make each call print the time of each kernel.")

    def run(self, op: Operation) -> None:
        aliases, least = Aliases(distinct_arguments=False), 1 if self.profile else self.min_kernels
        work = {}
        for function in op.regions[0].ops:
            if isinstance(function, func.Func):
                for block in function.body.blocks:
                    if len(groups := list(_groups_in(block, aliases))) >= least:
                        work[function, block] = [_Kernel(group, aliases) for group in groups]
        symbols, known = SymbolTable(op), dict[object, str]()
        for (function, block), kernels in work.items():
            calls = {kernel.outline(function, symbols, known): kernel.label for kernel in kernels}
            if self.profile:
                time_kernels(function, block, calls)


def _groups_in(block: Block, aliases: Aliases) -> Iterator[list[Operation]]:
    nests = [op for op in block.ops if isinstance(op, linalg.Structured) and op.is_on_buffers]
    owners: dict[Operation | None, Operation] = {}
    for nest in filter(kind_of, nests):
        for member in (nest, prologue_of(nest, aliases), epilogue_of(nest, aliases)):
            owners.setdefault(member, nest)
    group: list[Operation] = []
    for op in block.ops:
        is_nest = isinstance(op, linalg.Structured) and op.is_on_buffers
        if (
            not is_nest
            and (is_effect_free(op) or isinstance(op, memref.Alloc))
            and not op.successors
        ):
            continue
        is_apart = group and owners.get(op) is not owners.get(group[-1])
        if group and (not is_nest or is_apart or len(group) == _LONGEST_RUN):
            yield group
            group = []
        if is_nest:
            group.append(op)
        elif not op.results and op.find(linalg.Structured):
            yield [op]
    if group:
        yield group


class _Kernel:
    """All questions about aliases are asked here, before any op has moved."""

    def __init__(self, ops: list[Operation], aliases: Aliases) -> None:
        self.ops = ops
        main = next(
            (op for op in ops if isinstance(op, linalg.Structured) and kind_of(op)), ops[-1]
        )
        self.location, self.label = main.location, describe(main, len(ops))
        inner = [each for op in ops for each in op.walk()]
        members, made = set(inner), [result for op in inner for result in op.results]
        used = dict.fromkeys(
            value
            for op in ops
            for value in [*op.operands, *[v for r in op.regions for v in r.captured_values()]]
        )
        self.constants = [v.producer for v in used if v.producer and v.producer.has_trait(CONSTANT)]
        self.temporaries = [value for value in used if _is_temporary(value, members, ops[0].block)]
        sizes = [size for value in self.temporaries for size in _allocation(value).operands]
        local = {*self.temporaries, *[op.result for op in self.constants]}
        self.inputs = [value for value in dict.fromkeys([*used, *sizes]) if value not in local]

        buffers = buffers_among(self.inputs)
        sees_all = not any(isinstance(op, func.Call | func.CallIndirect) for op in inner) and all(
            is_allocation(each) or isinstance(each.producer, View) for each in buffers_among(made)
        )
        self.alone = {
            buffer
            for buffer in buffers
            if sees_all
            and not any(aliases.may_alias(buffer, x) for x in buffers if x is not buffer)
        }
        self.is_small = all(
            b.type.has_static_shape and b.type.num_elements <= _FEW_ELEMENTS for b in buffers
        )
        self.assertions = tuple([op.location for op in inner if isinstance(op, cf.Assert)])

    def outline(
        self, caller: func.Func, symbols: SymbolTable, known: dict[object, str]
    ) -> func.Call:
        b = Builder(self.ops[-1], self.location)
        type = FunctionType([value.type for value in self.inputs], [])
        function = func.Func(f"{caller.sym_name}_kernel", type, "private")
        function.no_inline = not self.is_small
        with b.at_end(function.add_entry_block()):
            mapping = dict(zip(self.inputs, function.body.arguments))
            for op in [*self.constants, *map(_allocation, self.temporaries), *self.ops]:
                b.clone(op, mapping)
            for buffer in self.temporaries:
                b.insert(memref.Dealloc(mapping[buffer]))
            b.insert(func.Return([]))
        written = [v for v in self.alone if may_be_written(mapping[v], SymbolTables())]
        function.set_argument_attrs(
            [{"llvm.noalias": UNIT} if v in written else {} for v in self.inputs]
        )

        key = region_key(function.body), function.attr("arg_attrs"), self.assertions
        if key in known:
            function.erase()
        else:
            with b.before(caller):
                known[key] = symbols.add(b.insert(function))
        call = b.insert(func.Call(known[key], self.inputs, types=[]))
        for op in self.ops:
            op.erase()
        for buffer in self.temporaries:
            for op in [*buffer.users, _allocation(buffer)]:
                op.erase()
        return call


def _allocation(buffer: Value) -> Operation:
    assert buffer.producer is not None
    return buffer.producer


def _is_temporary(value: Value, members: set[Operation], block: Block) -> bool:
    """Whether nothing but `members` uses a buffer between its allocation and its end."""
    if not isinstance(value.producer, memref.Alloc) or value.block is not block:
        return False
    others = [user for user in value.users if user not in members]
    return len(others) == 1 and isinstance(others[0], memref.Dealloc) and others[0].parent is block
