"""Starting a grid of threads."""

from __future__ import annotations

from pyopt.define import (
    Op,
    Same,
    attribute,
    attrs,
    operand,
    optional,
    optional_attribute,
    optional_result,
    region,
    variadic,
)
from pyopt.define.types import any_of, any_type, i32, i64, index
from pyopt.dialects.gpu.discardable import CONTAINER, KERNEL
from pyopt.dialects.gpu.ops.host import ASYNC, Async
from pyopt.dialects.gpu.ops.kernels import Attributed, Binary, Func, Module
from pyopt.dialects.gpu.types import token
from pyopt.hints import Sequence
from pyopt.interfaces.concurrency import Concurrent
from pyopt.interfaces.functions import Function
from pyopt.ir import (
    AFFINE_SCOPE,
    ALLOCATION_SCOPE,
    INDEX,
    PURE,
    RECURSIVE_EFFECTS,
    TERMINATOR,
    UNIT,
    Region,
    SymbolRefAttr,
    SymbolTables,
    Value,
)

_SIZE = any_of(index, i32, i64)
_T = Same(_SIZE)


class Launcher(Async):
    """An op whose operands after the dependencies are the sizes of the grid and of a block."""

    @property
    def grid_size(self) -> list[Value]:
        return self.operands[len(self.dependencies) :][:3]

    @property
    def block_size(self) -> list[Value]:
        return self.operands[len(self.dependencies) :][3:6]

    @property
    def cluster_size(self) -> list[Value]:
        """Empty if the blocks form no clusters."""
        return [use.value for axis in "xyz" for use in self.uses_of(f"cluster_{axis}")]

    def verify_types(self) -> None:
        if len(self.cluster_size) not in (0, 3):
            raise self.error("cluster size must be all present")


class Launch(
    Launcher,
    Attributed,
    Concurrent,
    name="gpu.launch",
    traits=AFFINE_SCOPE | ALLOCATION_SCOPE | RECURSIVE_EFFECTS,
):
    """Runs its body in each thread of a grid. `module` and `function` name it once outlined.

    The body's arguments, three of each, are the ids of the block and of the thread, the sizes of
    the grid and of a block, and perhaps the id and size of the cluster.
    """

    grid_x: Value = operand(index)
    grid_y: Value = operand(index)
    grid_z: Value = operand(index)
    block_x: Value = operand(index)
    block_y: Value = operand(index)
    block_z: Value = operand(index)
    cluster_x: Value | None = optional(index)
    cluster_y: Value | None = optional(index)
    cluster_z: Value | None = optional(index)
    shared_bytes: Value | None = optional(i32, name="dynamicSharedMemorySize")
    module: str | None = optional_attribute(attrs.flat_symbol_ref)
    function: str | None = optional_attribute(attrs.flat_symbol_ref)
    token: Value | None = optional_result(token)
    body: Region = region()

    @classmethod
    def over(cls, grid: Sequence[Value], block: Sequence[Value]) -> Launch:
        """A launch whose body is an empty block."""
        launch = cls((), grid[0], grid[1], grid[2], block[0], block[1], block[2], types=[])
        launch.body.add_block([INDEX] * launch.leading_count)
        launch.add_buffers()
        return launch

    @property
    def leading_count(self) -> int:
        return 18 if self.cluster_size else 12

    @property
    def ids(self) -> list[Value]:
        """Of the block and then of the thread."""
        return self.body.arguments[:6]

    def verify_regions(self) -> None:
        if self.body.is_empty or len(self.body.arguments) < (
            self.leading_count + self.workgroup_count
        ):
            raise self.error("unexpected number of region arguments")
        self.verify_buffers()
        for last in [block.last for block in self.body.blocks]:
            if last is not None and not last.successors and not isinstance(last, Terminator):
                error = last.plain_error(
                    "expected 'gpu.terminator' or a terminator with successors"
                )
                raise error.note("in 'gpu.launch' body region", self.location)


class Terminator(Op, name="gpu.terminator", traits=PURE | TERMINATOR):
    """Ends a thread of a `gpu.launch`."""

    syntax = "attr-dict"
    parents = ("gpu.launch",)


class LaunchFunc(Launcher, name="gpu.launch_func"):
    """Runs a kernel, named `@module::@function`, in each thread of a grid."""

    kernel: SymbolRefAttr = attribute(attrs.symbol_ref)
    grid_x: Value = operand(_T, name="gridSizeX")
    grid_y: Value = operand(_T, name="gridSizeY")
    grid_z: Value = operand(_T, name="gridSizeZ")
    block_x: Value = operand(_T, name="blockSizeX")
    block_y: Value = operand(_T, name="blockSizeY")
    block_z: Value = operand(_T, name="blockSizeZ")
    cluster_x: Value | None = optional(_SIZE)
    cluster_y: Value | None = optional(_SIZE)
    cluster_z: Value | None = optional(_SIZE)
    shared_bytes: Value | None = optional(i32, name="dynamicSharedMemorySize")
    arguments: Sequence[Value] = variadic(any_type, name="kernelOperands", default=())
    stream: Value | None = optional(any_type, name="asyncObject")
    token: Value | None = optional_result(token)
    syntax = f"""{ASYNC} (`<` $stream^ `:` type($stream) `>`)? $kernel
        (`clusters` `in` ` ` `(` $cluster_x^ `,` $cluster_y `,` $cluster_z `)`)?
        `blocks` `in` ` ` `(` $grid_x `,` $grid_y `,` $grid_z `)`
        `threads` `in` ` ` `(` $block_x `,` $block_y `,` $block_z `)`
        custom<size_type>(type($grid_x), ref($cluster_x),
            type($cluster_x), type($cluster_y), type($cluster_z))
        (`dynamic_shared_memory_size` $shared_bytes^)?
        custom<kernel_arguments>($arguments, type($arguments)) attr-dict"""

    def verify(self) -> None:
        module = next((op for op in self.ancestors if op.name == "builtin.module"), None)
        if module is None:
            raise self.error("expected to belong to a module")
        if module.attr(CONTAINER) is not UNIT:
            raise self.error(
                f"expected the closest surrounding module to have the '{CONTAINER}' attribute"
            )
        if len({size.type for size in self.cluster_size}) > 1:
            raise self.error("expects types of the cluster dimensions must be the same")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if [op.name for op in self.ancestors[1:2]] != ["builtin.module"]:
            return  # MLIR checks only the launches that are directly in a function
        container = symbols.lookup(self, self.kernel.root)
        if isinstance(container, Binary):
            return
        if not isinstance(container, Module):
            what = "container" if container is None else "module"
            raise self.error(f"kernel {what} '{self.kernel.root}' is undefined")
        kernel = symbols.lookup(self, self.kernel)
        if kernel is None:
            raise self.error(f"kernel function '{self.kernel}' is undefined")
        if not isinstance(kernel, Function):
            error = self.error(f"referenced kernel '{self.kernel}' is not a function")
            raise error.note("see the kernel definition here", kernel.location)
        if kernel.attr(KERNEL) is not UNIT:
            raise self.error(f"kernel function is missing the '{KERNEL}' attribute")
        if isinstance(kernel, Func):
            given, due = self.arguments, kernel.argument_types
            if len(given) != len(due):
                raise self.error(f"got {len(given)} kernel operands but expected {len(due)}")
            for number, (value, type) in enumerate(zip(given, due)):
                if value.type is not type:
                    raise self.error(f"type of function argument {number} does not match")
