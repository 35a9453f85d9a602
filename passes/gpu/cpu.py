"""--run-kernels-on-cpu."""

from __future__ import annotations

from pyopt.analysis.graphs import nodes_in_cycles
from pyopt.dialects import func, gpu, scf
from pyopt.ir import Operation, Region, StringAttr, SymbolRefAttr, SymbolTable
from pyopt.ir.symbols import rename_references, symbol_name
from pyopt.passes.general.inline.splice import can_inline, inline_call
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder
from pyopt.transforms.checks import insertion  # noqa: F401 (its modules have the rules)
from pyopt.transforms.checks.checker import Checker
from pyopt.transforms.gpu.allocations import share_allocations
from pyopt.transforms.gpu.emulation import host
from pyopt.transforms.gpu.emulation.collectives import expand_collectives
from pyopt.transforms.gpu.emulation.grids import grid_function
from pyopt.transforms.gpu.emulation.libc import Library, ThreadFailures
from pyopt.transforms.gpu.emulation.matrices import expand_matrices
from pyopt.transforms.gpu.emulation.resuming import make_resumable
from pyopt.transforms.gpu.emulation.threads import Thread
from pyopt.transforms.gpu.outlining import outline, sink_index_computations


class RunKernelsOnCpu(Pass, name="run-kernels-on-cpu"):
    """Replace the gpu dialect by code that runs each thread of a kernel on the CPU."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        _outline_launches(op)
        kernels = _dissolve_modules(op)
        self._symbols = SymbolTable(op)
        self._library, grids = Library(self._symbols), dict[Operation, str]()
        functions = [each for each in op.regions[0].ops if isinstance(each, func.Func)]
        calls = {f.symbol: [call.callee for call in f.find(func.Call)] for f in functions}
        self._recursive = nodes_in_cycles({f: [c for c in calls[f] if c in calls] for f in calls})
        for launch in op.find(gpu.LaunchFunc):
            kernel = kernels.get(launch)
            if not isinstance(kernel, gpu.Func | func.Func):
                raise launch.error("cannot run on the CPU: its kernel is no gpu.func or func.func")
            if kernel not in grids:
                grids[kernel] = self._emulate(kernel)
            host.call_grid(launch, grids[kernel])
        host.lower_host_ops(op)
        for printf in op.find(gpu.Printf):
            self._library.print(Builder(printf), printf)
            printf.erase()
        for each in op.regions[0].ops:
            is_spent = each in functions and each.attr("sym_visibility") and _gpu_ops(each)
            if isinstance(each, gpu.Func) or each in grids or is_spent:
                each.erase()
        for left in _gpu_ops(op):
            raise left.error("cannot run on the CPU")
        host.drop_device_types(op)
        op.set_attr(gpu.CONTAINER, None)

    def _emulate(self, kernel: gpu.Func | func.Func) -> str:
        """Returns the name of the function that launches it."""
        thread = Thread(kernel, f"{kernel.symbol}.thread")
        function = thread.function
        self._symbols.add(function)
        self._inline_calls(function)
        expand_matrices(function)
        names = {function.symbol: kernel.symbol.rpartition("::")[2]}
        Checker(function, ThreadFailures(self._library), names).check(function.walk())
        thread.take_place()
        expand_collectives(thread)
        if function.find(gpu.Barrier):
            thread.keep_stack_buffers()
            self.run_pipeline("lower-affine,convert-scf-to-cf", function)
            make_resumable(thread)
        for left in _gpu_ops(function):
            if not isinstance(left, gpu.Printf):
                raise left.error("cannot run on the CPU")
        return self._symbols.add(grid_function(thread, f"{kernel.symbol}.grid", self._library))

    def _inline_calls(self, function: func.Func) -> None:
        """So that what the callees do is checked, and they can ask where they are and wait."""
        calls = function.find(func.Call)
        for call in calls:
            callee = self._symbols.get(call.callee)
            if not isinstance(callee, func.Func) or callee.is_declaration:
                continue
            if call.callee not in self._recursive:
                if not callee.body.has_one_block:
                    _wrap_in_region(call)
                if can_inline(call, callee) or _gpu_ops(callee):
                    calls += [op for op in inline_call(call, callee) if isinstance(op, func.Call)]
                    call.erase()
            elif _gpu_ops(callee):
                raise call.error("cannot run on the CPU: a recursive function has gpu ops")


def _gpu_ops(root: Operation) -> list[Operation]:
    return [op for op in root.walk() if op.dialect_name in ("gpu", "nvgpu")]


def _wrap_in_region(call: func.Call) -> None:
    holder = Builder(call).insert(scf.ExecuteRegion(region=Region(), types=call.types))
    call.replace_uses(holder.results)
    block = holder.region.add_block()
    block.append(call)
    block.append(scf.Yield(call.results))


def _outline_launches(module: Operation) -> None:
    """Unlike --gpu-kernel-outlining, this lets kernels use the host's symbols themselves."""
    for launch in module.find(gpu.Launch, post_order=True):
        owner = next(filter(None, map(symbol_name, launch.ancestors)), "")
        sink_index_computations(launch)
        share_allocations(launch)
        SymbolTable(module).add(home := gpu.Module(f"{owner}.launch"))
        outline(launch, f"{home.sym_name}::{launch.function or f'{owner}_kernel'}", home)


def _dissolve_modules(module: Operation) -> dict[Operation, Operation | None]:
    """Moves the device's symbols to the host. Returns the kernel of each launch."""
    outside, found = SymbolTable(module), dict[SymbolRefAttr, Operation]()
    for home in [op for op in module.regions[0].ops if isinstance(op, gpu.Module)]:
        ops = {name: op for op in home.body.ops if (name := symbol_name(op))}
        external = {name for name, op in ops.items() if getattr(op, "is_declaration", False)}
        names = {name: f"{home.sym_name}::{name}" for name in ops if name not in external}
        rename_references(home, names)
        for name, op in ops.items():
            found[SymbolRefAttr(home.sym_name, (name,))] = op
            if name in names or outside.get(name) is None:
                op.set_attr("sym_name", StringAttr(names.get(name, name)))
                if op.dialect_name != "llvm":
                    op.set_attr("sym_visibility", StringAttr("private"))
                op.move_before(home)
                outside.add(op)
        home.erase()
    return {launch: found.get(launch.kernel) for launch in module.find(gpu.LaunchFunc)}
