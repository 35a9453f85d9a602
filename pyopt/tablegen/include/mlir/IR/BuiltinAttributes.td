// The builtin attributes, as constraints. The summaries are those of diagnostics.

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

def Builtin_AffineMapAttr
    : _BuiltinAttr<"AffineMapAttr", "An Attribute containing an AffineMap object">;
def Builtin_ArrayAttr : _BuiltinAttr<"ArrayAttr", "A collection of other Attribute values">;
def Builtin_DenseArray
    : _BuiltinAttr<"DenseArrayAttr", "A dense array of integer or floating point elements.">;
def Builtin_DenseIntOrFPElementsAttr
    : _BuiltinAttr<"DenseIntOrFPElementsAttr",
      "An Attribute containing a dense multi-dimensional "
      "array of integer or floating-point values">;
def Builtin_DenseStringElementsAttr
    : _BuiltinAttr<"DenseStringElementsAttr",
      "An Attribute containing a dense multi-dimensional "
      "array of strings">;
def Builtin_DenseResourceElementsAttr
    : _BuiltinAttr<"DenseResourceElementsAttr",
      "An Attribute containing a dense multi-dimensional "
      "array backed by a resource">;
def Builtin_DictionaryAttr
    : _BuiltinAttr<"DictionaryAttr", "An dictionary of named Attribute values">;
def Builtin_FloatAttr : _BuiltinAttr<"FloatAttr", "An Attribute containing a floating-point value">;
def Builtin_IntegerAttr : _BuiltinAttr<"IntegerAttr", "An Attribute containing a integer value">;
def Builtin_IntegerSetAttr
    : _BuiltinAttr<"IntegerSetAttr", "An Attribute containing an IntegerSet object">;
def Builtin_OpaqueAttr
    : _BuiltinAttr<"OpaqueAttr", "An opaque representation of another Attribute">;
def Builtin_SparseElementsAttr
    : _BuiltinAttr<"SparseElementsAttr", "An opaque representation of a multi-dimensional array">;
def StridedLayoutAttr
    : _BuiltinAttr<"StridedLayoutAttr",
      "An Attribute representing a strided layout of a shaped type">;
def Builtin_StringAttr : _BuiltinAttr<"StringAttr", "An Attribute containing a string">;
def Builtin_SymbolRefAttr
    : _BuiltinAttr<"SymbolRefAttr", "An Attribute containing a symbolic reference to an Operation">;
def Builtin_TypeAttr : _BuiltinAttr<"TypeAttr", "An Attribute containing a Type">;
def Builtin_UnitAttr : _BuiltinAttr<"UnitAttr", "An Attribute value of `unit` type">;
