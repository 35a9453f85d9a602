"""Replaces constructs by blocks of the llvm dialect, from the outside in."""

from __future__ import annotations

from pyopt.dialects import llvm, omp
from pyopt.hints import Any, Callable, Sequence, TypeVar
from pyopt.ir import (
    I8,
    I32,
    I64,
    Block,
    Operation,
    OpTable,
    Region,
    StringAttr,
    SymbolTable,
    Type,
    Value,
)
from pyopt.ir.operation import clone_region
from pyopt.rewrite import Rewriter

T = TypeVar("T", bound=Operation)

expansions: OpTable[Callable[[Any, Expander], None]] = OpTable()
"""Each writes what stands for its op, starting and ending in a block that is still open."""

_UNSUPPORTED = {
    "allocate_vars": "allocate",
    "event_handle": "detach",
    "in_reduction_vars": "in_reduction",
    "linear_vars": "linear",
    "num_teams_upper": "num_teams",
    "task_reduction_vars": "task_reduction",
    "thread_limit": "thread_limit",
}
_UNKNOWN_PLACE = ";unknown;unknown;0;0;;\0"


def expanded(root: Operation) -> Operation:
    for offloading in root.find(omp.Offloading):
        raise offloading.error("cannot be translated: offloading is not supported")
    module = root.clone()
    e = Expander(module)
    declarations = [op for op in module.regions[0].ops if op.dialect_name == "omp"]
    pending = [op for op in module.walk() if op.dialect_name == "omp" and op.enclosing(llvm.Func)]
    for op in pending:
        if isinstance(op, omp.NewCli):
            declarations.append(op)
        elif not op.is_erased:
            e.expand(op)
    for op in declarations:
        op.erase()
    for op in module.walk():
        if op.dialect_name == "omp":
            raise op.error("cannot be translated here, outside an llvm.func or in a recipe")
    return module


def unsupported(op: Operation, what: str) -> Exception:
    return op.plain_error(f"not yet implemented: Unhandled clause {what} in {op.name} operation")


def check_clauses(op: Operation) -> None:
    for field, clause in _UNSUPPORTED.items():
        if getattr(op, field, None):
            raise unsupported(op, clause)


class Expander(Rewriter):
    """A builder that also calls the runtime, and splices regions into the current function."""

    def __init__(self, module: Operation) -> None:
        super().__init__()
        self.symbols = SymbolTable(module)
        self._place_name = ""

    def expand(self, op: Operation) -> None:
        expansion = expansions.get(op)
        if expansion is None:
            raise op.plain_error(f"not yet implemented: {op.name}")
        check_clauses(op)
        before, self.location = op.block, op.location
        rest = self.split_block(before, op)
        self.at_end(before)
        expansion(op, self)
        self.insert(llvm.Br(rest))
        op.erase()

    def recipe(self, user: Operation, name: str, kind: type[T]) -> T:
        found = self.symbols.get(name)
        if not isinstance(found, kind):
            raise user.error(f"refers to @{name}, which is no fitting declaration")
        return found

    # Values

    def number(self, number: int, type: Type = I64) -> Value:
        return llvm.constant(self, number, type)

    def resized(self, value: Value, type: Type, is_signed: bool = True) -> Value:
        return llvm.resize_integer(self, value, type, is_signed)

    def load(self, address: Value, type: Type) -> Value:
        return self.emit(llvm.Load(address, type=type))

    def slot(self, type: Type) -> Value:
        """Stack memory that is allocated once, even if the construct is in a loop."""
        assert self.block is not None
        function = self.block.region.op
        while not isinstance(function, llvm.Func):
            function = function.block.region.op
        with self.at_start(function.body.entry):
            return self.emit(llvm.Alloca(self.number(1), elem_type=type, type=llvm.PTR))

    # Control

    def new_block(self, types: Sequence[Type] = ()) -> Block:
        assert self.block is not None
        with self.guard():
            return self.add_block(self.block.region, types, self.block.next)

    def when(self, condition: Value, body: Callable[[], object]) -> None:
        rest, then = self.new_block(), self.new_block()
        self.insert(llvm.CondBr(condition, then, (), rest))
        self.at_end(then)
        body()
        self.insert(llvm.Br(rest))
        self.at_end(rest)

    def splice(self, region: Region, arguments: Sequence[Value] = ()) -> Sequence[Value]:
        """Runs `region` here, and returns what it yields. That of a recipe is copied."""
        assert self.block is not None
        if region.is_empty:
            return ()
        ends = [op for op in region.ops if isinstance(op, omp.Yield | omp.Terminator)]
        rest = self.new_block(ends[0].operand_types if ends else ())
        if isinstance(region.op, omp.Recipe):
            blocks = clone_region(region, rest.region, rest)
        else:
            blocks = list(region.blocks)
            rest.region.take_blocks(region, rest)
        if blocks[0].argument_types != [value.type for value in arguments]:
            raise region.op.error("has a region whose arguments do not fit its variables")
        self.insert(llvm.Br(blocks[0], arguments))
        for end in [block.terminator for block in blocks]:
            if isinstance(end, omp.Yield | omp.Terminator):
                self.before(end)
                self.replace(end, llvm.Br(rest, end.operands))
        self.at_end(rest)
        return rest.arguments

    # The runtime

    def define(self, symbol: Operation) -> str:
        symbol.location = self.location
        return self.symbols.add(symbol)

    def address(self, name: str) -> Value:
        return self.emit(llvm.AddressOf(name, type=llvm.PTR))

    def _place_in_source(self) -> Value:
        """The `ident_t` that every call starts with."""
        if not self._place_name:
            text = llvm.Global(
                global_type=llvm.ArrayType(I8, len(_UNKNOWN_PLACE)),
                sym_name="omp.source",
                linkage="private",
                constant=True,
                value=StringAttr(_UNKNOWN_PLACE),
            )
            type = llvm.StructType((I32, I32, I32, I32, llvm.PTR))
            place = llvm.Global(global_type=type, sym_name="omp.place", linkage="private")
            source, self._place_name = self.define(text), self.define(place)
            with self.guard():
                self.add_block(place.initializer)
                value = self.emit(llvm.Zero(type=type))
                value = self.emit(llvm.InsertValue(value, self.number(2, I32), (1,)))  # "of kmpc"
                self.insert(
                    llvm.Return(self.emit(llvm.InsertValue(value, self.address(source), (4,))))
                )
        return self.address(self._place_name)

    def call(
        self, name: str, *given: Value, result: Type = llvm.VOID, extra: Sequence[Value] = ()
    ) -> Operation:
        """Calls `__kmpc_name`, which is variadic if there are `extra` arguments."""
        name, arguments = f"__kmpc_{name}", [self._place_in_source(), *given]
        type = llvm.FunctionType(result, tuple([value.type for value in arguments]), bool(extra))
        function = self.symbols.get(name)
        if function is None:
            self.define(function := llvm.Func(name, type))
        if not isinstance(function, llvm.Func) or function.function_type is not type:
            raise function.error(f"has the name of OpenMP's '{name}', but not its type '{type}'")
        return self.insert(llvm.call(function, [*arguments, *extra]))

    def tell(self, name: str, *arguments: Value, result: Type = llvm.VOID) -> Operation:
        """Calls a function that wants to know which thread calls it."""
        thread = self.call("global_thread_num", result=I32).result
        return self.call(name, thread, *arguments, result=result)

    def ask(self, name: str, *arguments: Value) -> Value:
        answer = self.tell(name, *arguments, result=I32).result
        return self.emit(llvm.ICmp("ne", answer, self.number(0, I32)))

    def exclusively(self, lock: str, body: Callable[[], object]) -> None:
        """Locks of one name are one lock in the whole program, clang's included."""
        name, type = f".gomp_critical_user_{lock}.var", llvm.ArrayType(I32, 8)
        if self.symbols.get(name) is None:
            zero = llvm.ZeroAttr()
            self.define(
                llvm.Global(
                    global_type=type, sym_name=name, linkage="common", value=zero, alignment=8
                )
            )
        self.tell("critical", self.address(name))
        body()
        self.tell("end_critical", self.address(name))
