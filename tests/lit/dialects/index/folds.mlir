// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @casts(
// CHECK-NEXT: %idx259 = index.constant 259
// CHECK-NEXT: %idx-2 = index.constant -2
// CHECK-NEXT: %idx254 = index.constant 254
// CHECK-NEXT: %0 = index.castu %idx259 : index to i8
// CHECK-NEXT: return %idx-2, %idx254, %0 : index, index, i8
func.func @casts() -> (index, index, i8) {
  %byte = arith.constant -2 : i8
  %wide = index.constant 259
  %0 = index.casts %byte : i8 to index
  %1 = index.castu %byte : i8 to index
  %2 = index.castu %wide : index to i8
  return %0, %1, %2 : index, index, i8
}

// CHECK-LABEL: @chained_constants(
// CHECK-NEXT: %idx3 = index.constant 3
// CHECK-NEXT: %idx15 = index.constant 15
// CHECK-NEXT: %0 = index.mul %arg0, %idx15
// CHECK-NEXT: %1 = index.minu %arg0, %idx3
// CHECK-NEXT: return %0, %1 : index, index
func.func @chained_constants(%x: index) -> (index, index) {
  %three = index.constant 3
  %five = index.constant 5
  %product = index.mul %x, %three
  %least = index.minu %x, %three
  %0 = index.mul %product, %five
  %1 = index.minu %least, %five
  return %0, %1 : index, index
}
