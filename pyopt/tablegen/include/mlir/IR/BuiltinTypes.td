// The builtin types, as constraints. The summaries are those of diagnostics.

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

def ValueSemantics : NativeTypeTrait<"ValueSemantics">;
def Builtin_Complex : _Builtin<"ComplexType", "Complex number with a parameterized element type">;
def Builtin_Function : _Builtin<"FunctionType", "Map from a list of inputs to a list of results">;
def Builtin_Integer
    : _Builtin<"IntegerType", "Integer type with arbitrary precision up to a fixed limit">;
def Builtin_MemRef : _Builtin<"MemRefType", "Shaped reference to a region of memory">;
def Builtin_Opaque : _Builtin<"OpaqueType", "Type of a non-registered dialect">;
def Builtin_RankedTensor
    : _Builtin<"RankedTensorType", "Multi-dimensional array with a fixed number of dimensions">;
def Builtin_Tuple : _Builtin<"TupleType", "Fixed-sized collection of other types">;
def Builtin_UnrankedMemRef
    : _Builtin<"UnrankedMemRefType", "Shaped reference, with unknown rank, to a region of memory">;
def Builtin_UnrankedTensor
    : _Builtin<"UnrankedTensorType", "Multi-dimensional array with unknown dimensions">;
def Builtin_Vector : _Builtin<"VectorType", "Multi-dimensional SIMD vector type">;
def Builtin_Index
    : _Exactly<"index", "Integer-like type with unknown platform-dependent bit width", "IndexType">;
def Builtin_None : _Exactly<"none", "A unit type", "NoneType">;
def Builtin_BFloat16 : _Exactly<"bf16", "bfloat16 floating-point type", "BFloat16Type">;
def Builtin_Float16 : _Exactly<"f16", "16-bit floating-point type", "Float16Type">;
def Builtin_Float32 : _Exactly<"f32", "32-bit floating-point type", "Float32Type">;
def Builtin_Float64 : _Exactly<"f64", "64-bit floating-point type", "Float64Type">;
