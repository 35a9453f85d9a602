// RUN: pyopt %s | pyopt --transform-interpreter | FileCheck %s

!v = vector<8xf32>

// CHECK-LABEL: @products(
// CHECK-NEXT: vector.load {{.*}} {first}
// CHECK-NEXT: vector.fma
// CHECK-NEXT: vector.store
// CHECK-NEXT: vector.transfer_read {{.*}} {second}
// CHECK-NEXT: vector.load {{.*}} {third}
// CHECK-NEXT: vector.fma
func.func @products(%m: memref<16xf32>, %t: tensor<16xf32>, %out: memref<16xf32>, %x: !v, %i: index, %pad: f32) -> !v {
  %0 = vector.load %m[%i] {first} : memref<16xf32>, !v
  %1 = vector.transfer_read %t[%i], %pad {second} : tensor<16xf32>, !v
  %2 = vector.load %m[%i] {third} : memref<16xf32>, !v
  %3 = vector.fma %0, %x, %x : !v
  vector.store %3, %out[%i] : memref<16xf32>, !v
  %4 = vector.fma %1, %2, %3 : !v
  return %4 : !v
}

// CHECK-LABEL: @overwritten(
// CHECK-NEXT: vector.load
// CHECK-NEXT: vector.store
func.func @overwritten(%m: memref<16xf32>, %x: !v, %i: index) -> !v {
  %0 = vector.load %m[%i] : memref<16xf32>, !v
  vector.store %x, %m[%i] : memref<16xf32>, !v
  return %0 : !v
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %0 {
      transform.apply_patterns.x86vector.sink_vector_producer_ops
    } : !transform.any_op
    transform.yield
  }
}
