// Symbols, their tables and their users.

include "mlir/IR/OpBase.td"

def Symbol : OpInterface<"Symbol">;
def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">;
def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">;
def SymbolTable : NativeOpTrait<"SymbolTable">;
