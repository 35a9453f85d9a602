"""What a tile is in LLVM IR."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.amx.types import TileType
from pyopt.ir import Type
from pyopt.llvmir.tables import late_types, type_conversions

late_types.add(TileType)


@type_conversions.on(TileType)
def convert_tile(type: TileType) -> Type:
    return llvm.X86AMXType()
