// Interfaces of the builtin attributes.

include "mlir/IR/OpBase.td"

def TypedAttrInterface : AttrInterface<"TypedAttr">;
def BlobAttrInterface : AttrInterface<"BlobAttr">;
def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]>;
def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface">;
