"""Where kernels can run: the choices of `pyrun --gpu` and `pyopt.jit(gpu=)`."""

from __future__ import annotations

from pyopt.hints import Callable
from pyopt.ir import Operation
from pyopt.passes.lowering.routes import has_kernels
from pyopt.passes.transform.schedule import apply_schedule
from pyopt.pipeline import PassManager, parse_pipeline


class Device:
    """`passes` take a module's gpu ops to what --lower-to-llvm can finish.

    `symbols` gives the addresses of the functions that the code then calls. It runs in the process
    that loads the code, and raises `NativeError` if the device is not there.
    """

    def __init__(self, passes: str, symbols: Callable[[], dict[str, int]] = dict) -> None:
        self.passes = passes
        self.symbols = symbols


def _cuda_symbols() -> dict[str, int]:
    from pyopt.native.cuda import runtime_symbols

    return runtime_symbols()


def _vulkan_symbols() -> dict[str, int]:
    from pyopt.native import vulkan

    return vulkan.symbols()


DEVICES = {
    "cpu": Device("run-kernels-on-cpu"),
    "cuda": Device("run-kernels-on-cuda", _cuda_symbols),
    "vulkan": Device("run-kernels-on-vulkan", _vulkan_symbols),
}


def lower_kernels(module: Operation, name: str) -> Device | None:
    """Returns the device, if `module` has a use for one. A schedule may make kernels."""
    apply_schedule(module)
    if not has_kernels(module):
        is_compiled = any(op.name == "gpu.binary" for op in module.regions[0].ops)
        return DEVICES[name] if is_compiled and name == "cuda" else None
    PassManager().run(parse_pipeline(DEVICES[name].passes, module.name), module)
    return DEVICES[name]
