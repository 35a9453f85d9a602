// Interfaces of the builtin types.

include "mlir/IR/OpBase.td"

def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;
def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]>;
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface">;
def ShapedTypeInterface : TypeInterface<"ShapedType">;
