"""--buffer-deallocation-pipeline."""

from __future__ import annotations

from pyopt.pipeline import CompositePass, Pass, create_pass, option

CLEANUP = (
    "canonicalize",
    "buffer-deallocation-simplification",
    "bufferization-lower-deallocations",
    "cse",
    "canonicalize",
)
"""The passes that take `bufferization.dealloc` ops to `memref.dealloc`."""


class BufferDeallocationPipeline(CompositePass, name="buffer-deallocation-pipeline"):
    """Free every buffer once it is no longer needed.

    Inserts deallocations, simplifies them and lowers them to `memref.dealloc`.
    """

    private_function_dynamic_ownership: bool = option(
        default=False, help="Let private functions return buffers that they do not own."
    )

    def expand(self) -> list[Pass]:
        return [
            create_pass("expand-realloc", "emit-deallocs=false"),
            create_pass("canonicalize"),
            create_pass("ownership-based-buffer-deallocation", self.format_options()),
            *map(create_pass, CLEANUP),
        ]
