"""--optimize, and the bufferization in the middle of it."""

from __future__ import annotations

from pyopt.hints import Iterator
from pyopt.ir import Operation
from pyopt.passes.lowering import LowerToLLVMPipeline
from pyopt.passes.optimize.targets import TargetedPass, find_target
from pyopt.pipeline import CompositePass, Pass, PassManager, Pipeline, create_pass

_ON_TENSORS = (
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
    "group-integer-products",
    "pack-weights",
    "evaluate-constants",
    "linalg-fuse-chains on-buffers=false",
    "fuse-attention",
    "fuse-contractions",
    "place-results",
    "convert-tensor-to-linalg",
    "canonicalize",
)
_ON_BUFFERS = (
    "canonicalize",
    "cse",
    "version-on-overlap",
    "linalg-decompose-softmax",
    "linalg-fuse-chains",
    "tile-contractions",
    "tile-convolutions",
    "tile-poolings",
    "linalg-fuse-rows",
    "linalg-vectorize-loops",
    "approximate-vector-math",
    "canonicalize",
    "cse",
    "parallel-loops-to-threads",
)


class Optimize(CompositePass, TargetedPass, name="optimize"):
    """Tile, pack, fuse and vectorise linalg for one CPU."""

    def expand(self) -> Iterator[Pass]:
        for flag in (*_ON_TENSORS, "lower-to-buffers", *_ON_BUFFERS):
            step = create_pass(*flag.split(maxsplit=1))
            if isinstance(step, TargetedPass):
                for name in TargetedPass.options:
                    setattr(step, name, getattr(self, name))
            yield step


class LowerToBuffers(LowerToLLVMPipeline, name="lower-to-buffers"):
    """Run --lower-to-llvm as far as buffers that are freed."""

    stops_at_buffers = True


def optimize(
    module: Operation, threads: int, triple: str = "", cpu: str = "native", features: str = ""
) -> None:
    """Runs --optimize on the way to machine code."""
    find_target(triple, cpu, features)  # refuses a wrong name
    steps = [Optimize(threads=threads, triple=triple, cpu=cpu, features=features)]
    PassManager(verify_each=False).run(Pipeline(module.name, steps), module)
