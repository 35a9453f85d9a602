"""Addresses of blocks and of local stand-ins for functions, and the branch to a block's address."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, grouped, operand, result, successors
from pyopt.define.terms import DialectAttribute, parameter
from pyopt.define.types import any_type
from pyopt.dialects.llvm.attributes.base import SYMBOL, UINT32, Record, nested
from pyopt.dialects.llvm.constraints import pointer
from pyopt.dialects.llvm.ops.constants import find_global
from pyopt.dialects.llvm.ops.functions import Func, FunctionWide
from pyopt.dialects.llvm.ops.globals import Alias
from pyopt.hints import Sequence
from pyopt.ir import (
    CONSTANT,
    PURE,
    TERMINATOR,
    Attribute,
    Block,
    SymbolRefAttr,
    SymbolTables,
    Value,
)


class BlockTagAttr(Record, name="llvm.blocktag"):
    """A number that tells a block from the others of its function."""

    id: int = parameter(UINT32)


class BlockAddressAttr(Record, name="llvm.blockaddress"):
    """A block, by its function and its tag."""

    function: SymbolRefAttr = parameter(SYMBOL)
    tag: BlockTagAttr = parameter(nested("blocktag"))


class DSOLocalEquivalentAttr(DialectAttribute, name="llvm.dso_local_equivalent"):
    """The value of `llvm.dso_local_equivalent`."""

    symbol: SymbolRefAttr = parameter(SYMBOL)
    syntax = "$symbol"


class BlockTag(FunctionWide, name="llvm.blocktag"):
    """Names the block that it is in."""

    tag: BlockTagAttr = attribute(BlockTagAttr.constraint(""))
    syntax = "$tag attr-dict"

    def verify_within(self, function: Func, seen: dict[object, object]) -> None:
        if seen.setdefault(self.tag, self) is not self:
            raise self.plain_error(f"duplicate block tag '{self.tag.id}' in the same function: ")


class BlockAddress(Op, name="llvm.blockaddress", traits=PURE | CONSTANT):
    """The address of a tagged block."""

    block_addr: BlockAddressAttr = attribute(BlockAddressAttr.constraint(""))
    result: Value = result(pointer, name="res")
    syntax = "$block_addr attr-dict `:` qualified(type($result))"

    def constant_value(self) -> Attribute:
        return self.block_addr

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        function = find_global(self, self.block_addr.function.root, symbols)
        tags = function.find(BlockTag) if isinstance(function, Func) else []
        if all(op.tag is not self.block_addr.tag for op in tags):
            raise self.error("expects an existing block label target in the referenced function")


class IndirectBr(Op, name="llvm.indirectbr", traits=PURE | TERMINATOR):
    """Jumps to the block at an address, which must be one of those listed."""

    addr: Value = operand(pointer)
    destinations: Sequence[Block] = successors(forwards="destination_operands", default=())
    destination_operands: Sequence[Sequence[Value]] = grouped(
        any_type, "indbr_operand_segments", name="succOperands", default=()
    )
    syntax = """$addr `:` type($addr) `,`
        custom<targets>($destinations, $destination_operands, type($destination_operands))
        attr-dict"""


class DSOLocalEquivalent(Op, name="llvm.dso_local_equivalent", traits=PURE | CONSTANT):
    """The address of a function in this shared object that does what the named one does."""

    function_name: str = attribute(attrs.flat_symbol_ref)
    result: Value = result(pointer, name="res")
    syntax = "$function_name attr-dict `:` qualified(type($result))"

    def constant_value(self) -> Attribute:
        return DSOLocalEquivalentAttr(SymbolRefAttr(self.function_name))

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        target = find_global(self, self.function_name, symbols)
        if not isinstance(target, Func | Alias):
            raise self.error("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'")
        if isinstance(target, Alias) and not isinstance(target.aliasee(symbols), Func):
            raise self.error("must reference an alias to a function")
        if target.linkage == "extern_weak":
            raise self.error("target function with 'extern_weak' linkage not allowed")
