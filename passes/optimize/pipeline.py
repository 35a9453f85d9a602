"""--optimize, and the bufferization in the middle of it."""

from __future__ import annotations

from pyopt.hints import Iterator
from pyopt.ir import Operation
from pyopt.passes.lowering import LowerToLLVMPipeline
from pyopt.passes.optimize.outlining import OutlineKernels
from pyopt.passes.optimize.targets import TargetedPass, find_target
from pyopt.pipeline import CompositePass, Pass, PassManager, Pipeline, create_pass, option

_ON_TENSORS = (
    "apply-schedule",
    "lower-front-ends",
    "convert-elementwise-to-linalg",
    "canonicalize",
    "resolve-sizes",
    "split-transposed-convolutions",
    "simplify-tensors",
    "expand-contractions",
    "choose-layouts",
    "fuse-casts",
    "fold-scales",
    "winograd-convolutions",
    "block-channels",
    "group-integer-products",
    "pack-weights",
    "evaluate-constants",
    "linalg-fuse-chains on-buffers=false",
    "fuse-attention",
    "fuse-contractions",
    "place-results",
    "tile-for-threads on-buffers=false",
    "convert-tensor-to-linalg",
    "canonicalize",
)
_ON_BUFFERS = (
    "canonicalize",
    "cse",
    "version-on-overlap",
    "tile-for-threads",
    "linalg-decompose-softmax",
    "linalg-fuse-chains",
    "outline-kernels",
    "tile-contractions",
    "tile-convolutions",
    "tile-poolings",
    "linalg-fuse-rows",
    "linalg-vectorize-loops",
    "expand-slow-vector-ops",
    "approximate-vector-math",
    "optimize-allocation-liveness",  # only now, since a dealloc between two ops keeps them apart
    "canonicalize",
    "cse",
    "parallel-loops-to-threads",
    "plan-memory",
)


class Optimize(CompositePass, TargetedPass, name="optimize"):
    """Tile, pack, fuse and vectorise linalg for one CPU."""

    profile: bool = option(default=False, help="Make each call print the time of each kernel.")

    def expand(self) -> Iterator[Pass]:
        for flag in (*_ON_TENSORS, "lower-to-buffers", *_ON_BUFFERS):
            step = create_pass(*flag.split(maxsplit=1))
            if isinstance(step, TargetedPass):
                for name in TargetedPass.options:
                    setattr(step, name, getattr(self, name))
            elif isinstance(step, OutlineKernels):
                step.profile = self.profile
            yield step


class LowerToBuffers(LowerToLLVMPipeline, name="lower-to-buffers"):
    """Run --lower-to-llvm as far as buffers that are freed."""

    stops_at_buffers = True


def optimize(
    module: Operation,
    threads: int,
    triple: str = "",
    cpu: str = "native",
    features: str = "",
    profile: bool = False,
) -> None:
    """Runs --optimize on the way to machine code."""
    find_target(triple, cpu, features)  # refuses a wrong name
    steps = [Optimize(threads=threads, triple=triple, cpu=cpu, features=features, profile=profile)]
    PassManager(verify_each=False).run(Pipeline(module.name, steps), module)
