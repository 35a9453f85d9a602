// RUN: pyopt %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --cse --canonicalize | FileCheck %s

!t = tensor<4xf32>

// CHECK-LABEL: func @read_then_write
// CHECK-NEXT: memref.load %arg0
// CHECK-NEXT: memref.store %{{.*}}, %arg0
// CHECK-NEXT: return %arg0
func.func @read_then_write(%t: !t, %i: index, %j: index) -> !t {
  %0 = tensor.extract %t[%i] : !t
  %1 = tensor.insert %0 into %t[%j] : !t
  return %1 : !t
}

// CHECK-LABEL: func @old_value_returned
// CHECK-NEXT: %alloc = memref.alloc()
// CHECK-NEXT: memref.copy %arg0, %alloc
// CHECK-NEXT: memref.store %arg1, %alloc
// CHECK-NEXT: return %arg0, %alloc
func.func @old_value_returned(%t: !t, %x: f32, %i: index) -> (!t, !t) {
  %0 = tensor.insert %x into %t[%i] : !t
  return %t, %0 : !t, !t
}

// A buffer that is overwritten in full needs no copy.
// CHECK-LABEL: func @not_writable
// CHECK-NEXT: %alloc = memref.alloc()
// CHECK-NEXT: linalg.fill {{.*}} outs(%alloc
func.func @not_writable(%t: !t {bufferization.writable = false}, %x: f32) -> !t {
  %0 = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @elementwise_onto_input
// CHECK-NEXT: linalg.exp ins(%arg0 {{.*}} outs(%arg0
func.func @elementwise_onto_input(%t: !t) -> !t {
  %0 = linalg.exp ins(%t : !t) outs(%t : !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @transpose_onto_input
// CHECK: linalg.transpose ins(%arg0 {{.*}} outs(%alloc
func.func @transpose_onto_input(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) permutation = [1, 0]
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func @tiles
// CHECK-NEXT: scf.for
// CHECK-NEXT: %subview = memref.subview %arg0
// CHECK-NEXT: linalg.fill {{.*}} outs(%subview
// CHECK-NEXT: }
func.func @tiles(%t: !t, %x: f32, %from: index, %to: index, %step: index) -> !t {
  %r = scf.for %i = %from to %to step %step iter_args(%a = %t) -> !t {
    %0 = tensor.extract_slice %a[%i][2][1] : !t to tensor<2xf32>
    %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
    %2 = tensor.insert_slice %1 into %a[%i][2][1] : tensor<2xf32> into !t
    scf.yield %2 : !t
  }
  return %r : !t
}

// CHECK-LABEL: func @exclusive_branches
// CHECK-NOT: memref.alloc
// CHECK: return
func.func @exclusive_branches(%t: !t, %c: i1, %x: f32, %i: index) -> f32 {
  %r = scf.if %c -> f32 {
    %0 = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
    %1 = tensor.extract %0[%i] : !t
    scf.yield %1 : f32
  } else {
    %0 = tensor.extract %t[%i] : !t
    scf.yield %0 : f32
  }
  return %r : f32
}

// CHECK-LABEL: func @callee_writes
// CHECK: memref.copy %arg0, %alloc
// CHECK-NEXT: call @read_then_write(%alloc,
// CHECK-NEXT: call @not_writable(%arg0,
func.func @callee_writes(%t: !t, %x: f32, %i: index) -> (!t, !t, !t) {
  %0 = call @read_then_write(%t, %i, %i) : (!t, index, index) -> !t
  %1 = call @not_writable(%t, %x) : (!t, f32) -> !t
  return %t, %0, %1 : !t, !t, !t
}
