"""Moving the body of a launch into a kernel."""

from __future__ import annotations

from itertools import product

from pyopt.dialects import arith, gpu, memref
from pyopt.hints import Callable, Sequence
from pyopt.ir import CONSTANT, UNIT, Operation, SymbolRefAttr, SymbolTable, Use, Value, signed
from pyopt.ir.symbols import ops_in_scope, symbol_name, symbol_references
from pyopt.rewrite import Builder, Rewriter

# What gives the arguments of a launch's body, three each.
_QUERIES = (gpu.BlockId, gpu.ThreadId, gpu.GridDim, gpu.BlockDim, gpu.ClusterId, gpu.ClusterDim)


def sink_index_computations(launch: gpu.Launch) -> None:
    """Copies constants, sizes and choices into `launch`, where that needs no further arguments."""
    captured = dict.fromkeys(launch.body.captured_values())
    sunk: dict[Operation, None] = {}

    def sink(op: Operation | None) -> bool:
        if op is None or op in sunk:
            return op is not None
        is_cheap = op.has_trait(CONSTANT) or isinstance(op, memref.Dim | arith.Select | arith.CmpI)
        if is_cheap and all(sink(value.producer) or value in captured for value in op.operands):
            sunk[op] = None
        return op in sunk

    for value in captured:
        sink(value.producer)
    b, mapping = Builder(launch.body.entry.first), dict[Value, Value]()
    for op in sunk:
        op.result.replace_uses(b.clone(op, mapping).result, _inside(launch))


def outline_launches(module: Operation) -> list[gpu.Module]:
    """Turns each `gpu.launch` into a `gpu.launch_func`. Returns the modules of the kernels."""
    symbols, homes = SymbolTable(module), []
    for function in module.regions[0].ops:
        following = function.next
        for launch in function.find(gpu.Launch, post_order=True) if symbol_name(function) else ():
            owner = next(filter(None, map(symbol_name, launch.ancestors)))
            name = launch.function or f"{owner}_kernel"
            home = symbols.get(launch.module) if launch.module else None
            if not isinstance(home, gpu.Module):
                home = gpu.Module(launch.module or name)
                home.location = launch.location
                function.block.insert(home, following)
                symbols.add(home)
            _copy_symbols(outline(launch, name, home), home, symbols)
            homes.append(home)
            module.set_attr(gpu.CONTAINER, UNIT)
    return homes


def outline(launch: gpu.Launch, name: str, home: gpu.Module) -> gpu.Func:
    """Replaces `launch` by the launch of a new kernel in `home`."""
    captured, rw = launch.body.captured_values(), Rewriter(launch)
    kernel = gpu.Func.kernel(name, [value.type for value in captured])
    kernel.location = launch.location
    kernel.known_block_size = _constants(launch.block_size)
    kernel.known_grid_size = _constants(launch.grid_size)
    entry, buffers = kernel.add_entry_block(), (launch.workgroup_buffers, launch.private_buffers)
    kernel.add_buffers(*[[buffer.type for buffer in group] for group in buffers])
    for value, argument in zip(captured, entry.arguments):
        value.replace_uses(argument, _inside(launch))
    with rw.at_end(entry):
        leading = launch.body.arguments[: launch.leading_count]
        places = [
            # MLIR gives the number of clusters for their size, so that stays only if it is unused.
            rw.emit(
                (gpu.ClusterDimBlocks if query is gpu.ClusterDim and a.is_used else query)(axis)
            )
            for (query, axis), a in zip(product(_QUERIES, gpu.AXES), leading)
        ]
    rw.inline_block(launch.body.entry, entry, places + entry.arguments[len(captured) :])
    kernel.body.take_blocks(launch.body)
    for last in kernel.body.ops:
        if isinstance(last, gpu.Terminator):
            Rewriter(last).replace(last, gpu.Return())

    reference = SymbolRefAttr(home.sym_name, (SymbolTable(home).add(kernel),))
    sizes = [*launch.grid_size, *launch.block_size, *launch.cluster_size, None, None, None][:9]
    fields = [launch.dependencies, reference, *sizes, launch.shared_bytes, captured]
    rw.replace(launch, gpu.LaunchFunc(*fields, types=launch.types))  # type: ignore[arg-type]
    return kernel


def _constants(sizes: Sequence[Value]) -> list[int] | None:
    known = [size.const for size in sizes if isinstance(size.const, int)]
    is_known = len(known) == 3 and all(0 <= size < 1 << 32 for size in known)
    return [signed(size, 32) for size in known] if is_known else None


def _copy_symbols(kernel: gpu.Func, home: gpu.Module, outside: SymbolTable) -> None:
    """Gives `home` a copy of all that `kernel` refers to."""
    inside = SymbolTable(home)
    pending: list[Operation] = [kernel]
    while pending:
        for op in ops_in_scope(pending.pop()):
            for name in [reference.leaf for reference in symbol_references(op)]:
                if inside.get(name) is None and (original := outside.get(name)) is not None:
                    pending.append(original.clone())
                    inside.add(pending[-1])


def _inside(launch: gpu.Launch) -> Callable[[Use], bool]:
    return lambda use: use.op is not launch and launch.encloses(use.op)
