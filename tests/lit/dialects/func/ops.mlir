// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK: func.func private @external(i32 {my.argument}) -> (f32 {my.result = 1 : i64})
func.func private @external(i32 {my.argument}) -> (f32 {my.result = 1})

// CHECK: func.func nested @higher_order(() -> ()) -> (() -> i1)
func.func nested @higher_order(() -> ()) -> (() -> i1)

// CHECK: func.func @calls(%arg0: i32) -> (f32, f32) attributes {no_inline} {
// CHECK-NEXT: %0 = call @external(%arg0) : (i32) -> f32
// CHECK-NEXT: %f = constant @external : (i32) -> f32
// CHECK-NEXT: %1 = call_indirect %f(%arg0) : (i32) -> f32
// CHECK-NEXT: return %0, %1 : f32, f32
func.func @calls(%x: i32) -> (f32, f32) attributes {no_inline} {
  %direct = func.call @external(%x) : (i32) -> f32
  %address = func.constant @external : (i32) -> f32
  %indirect = func.call_indirect %address(%x) : (i32) -> f32
  func.return %direct, %indirect : f32, f32
}
