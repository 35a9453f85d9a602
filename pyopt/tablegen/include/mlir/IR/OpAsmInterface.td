// Names and aliases in printed IR.

include "mlir/IR/OpBase.td"

def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">;
def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">;
class ResourceHandleParameter<string handleType, string desc = "">
    : AttrOrTypeParameter<handleType, desc>;
