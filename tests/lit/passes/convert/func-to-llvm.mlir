// RUN: pyopt %s --convert-func-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts | FileCheck %s
// RUN: pyopt %s --convert-to-llvm --reconcile-unrealized-casts | FileCheck %s
// RUN: pyopt %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s --check-prefix=BARE

// CHECK-DAG: llvm.func @abort()
// CHECK-DAG: llvm.mlir.global private constant @assert_msg(dense<[110, 111, 0]>

// CHECK-LABEL: llvm.func @several(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64 {my.tag})
// CHECK-SAME: -> !llvm.struct<(struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>, i64)>
// CHECK-NOT: unrealized_conversion_cast
// CHECK: llvm.func @_mlir_ciface_several(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64 {my.tag})
// CHECK: %[[RESULTS:.*]] = llvm.call @several(
// CHECK: llvm.store %[[RESULTS]], %arg0
// BARE: llvm.func @several(%arg0: !llvm.ptr, %arg1: i64 {my.tag}) -> !llvm.struct<(ptr, i64)>
func.func @several(%m: memref<4xf32>, %i: index {my.tag}) -> (memref<4xf32>, index) attributes {llvm.emit_c_interface} {
  return %m, %i : memref<4xf32>, index
}

// A declaration gets a body that calls the C function.
// CHECK-LABEL: llvm.func private @external(
// CHECK: llvm.call @_mlir_ciface_external(%{{.*}}) : (!llvm.ptr) -> ()
func.func private @external(memref<f32>) attributes {llvm.emit_c_interface}

// An unranked result's descriptor must outlive the callee's stack. It has no bare form.
// CHECK-LABEL: llvm.func @unranked(%arg0: i64, %arg1: !llvm.ptr)
// CHECK: llvm.call @unranked
// CHECK: llvm.call @free
// CHECK: llvm.call @malloc
// BARE: func.func @unranked
func.func @unranked(%m: memref<*xf32>) -> memref<*xf32> {
  %r = call @unranked(%m) : (memref<*xf32>) -> memref<*xf32>
  return %r : memref<*xf32>
}

// CHECK-LABEL: llvm.func @branches(
// CHECK: llvm.cond_br %arg0, ^[[GO_ON:bb[0-9]]], ^[[FAIL:bb[0-9]]]
// CHECK: ^[[GO_ON]]:
// CHECK: llvm.switch %arg1 : i32, ^[[EXIT:bb[0-9]]](%arg2 : i64)
// CHECK: ^[[EXIT]](%{{.*}}: i64):
// CHECK: ^[[FAIL]]:
// CHECK: llvm.call @abort()
func.func @branches(%ok: i1, %key: i32, %i: index) -> index {
  cf.assert %ok, "no"
  cf.switch %key : i32, [default: ^exit(%i : index), 1: ^exit(%i : index)]
^exit(%r: index):
  return %r : index
}
