"""What a tile is in LLVM IR."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.amx.types import TileType
from pyopt.ir import Type
from pyopt.llvmir.tables import type_conversions


@type_conversions.on(TileType)
def convert_tile(type: TileType) -> Type:
    return llvm.X86AMXType()
