// RUN: pyopt %s --convert-func-to-llvm | FileCheck %s --check-prefix=FUNC
// RUN: pyopt %s --lower-to-llvm | FileCheck %s
// RUN: pyopt %s --convert-to-llvm=dynamic | FileCheck %s

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>, llvm.data_layout = "p:16:16"} {
  // FUNC: @element(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i32, %arg3: i32, %arg4: i32, %arg5: i32)
  // CHECK-LABEL: @element
  // CHECK: llvm.add %arg5, %arg5 : i32
  // CHECK: llvm.getelementptr {{.*}} : (!llvm.ptr, i32)
  func.func @element(%m: memref<?xf32>, %i: index) -> f32 {
    %j = arith.addi %i, %i : index
    %0 = memref.load %m[%j] : memref<?xf32>
    return %0 : f32
  }

  // A descriptor has indices of 4 bytes and pointers of 2.
  // FUNC-LABEL: @unranked
  // FUNC: llvm.mlir.constant(4 : index) : i32
  // FUNC-NEXT: llvm.mlir.constant(2 : index) : i32
  func.func @unranked(%m: memref<*xf32>) -> memref<*xf32> {
    return %m : memref<*xf32>
  }
}
