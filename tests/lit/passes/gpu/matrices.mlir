// RUN: not pyrun %s --entry-point-result=void 2>&1 | FileCheck %s

!a = !gpu.mma_matrix<16x16xui8, "AOp">
!b = !gpu.mma_matrix<16x16xsi8, "BOp">
!c = !gpu.mma_matrix<16x16xi32, "COp">
func.func @product(%bytes: memref<256xi8>, %sums: memref<16x16xi32>, %row: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%x, %y, %z) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %five = arith.constant 5 : i32
    %a = gpu.subgroup_mma_load_matrix %bytes[%c0] {leadDimension = 16 : index} : memref<256xi8> -> !a
    %b = gpu.subgroup_mma_load_matrix %bytes[%c0] {leadDimension = 0 : index} : memref<256xi8> -> !b
    %c = gpu.subgroup_mma_constant_matrix %five : !c
    %d = gpu.subgroup_mma_compute %a, %b, %c : !a, !b -> !c
    %e = gpu.subgroup_mma_elementwise negates %d : (!c) -> !c
    %f = gpu.subgroup_mma_elementwise addi %e, %e : (!c, !c) -> !c
    gpu.subgroup_mma_store_matrix %f, %sums[%row, %c0] {leadDimension = 16 : index} : !c, memref<16x16xi32>
    gpu.terminator
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant -1 : i8
  %bytes = memref.alloc() : memref<256xi8>
  %sums = memref.alloc() : memref<16x16xi32>
  %task, %done = async.execute -> !async.value<!gpu.async.token> {
    %set = gpu.memset async %bytes, %ones : memref<256xi8>, i8
    async.yield %set : !gpu.async.token
  }
  %token = async.await %done : !async.value<!gpu.async.token>
  gpu.wait [%token]
  call @product(%bytes, %sums, %c0) : (memref<256xi8>, memref<16x16xi32>, index) -> ()
  // -2 * (16 * 255 * -1 + 5)
  // CHECK: 8150
  %sum = memref.load %sums[%c1, %c1] : memref<16x16xi32>
  vector.print %sum : i32
  // CHECK: matrices.mlir:19:5: error: index 256 is out of bounds for size 256{{.*}} in thread (28, 0, 0)
  call @product(%bytes, %sums, %c1) : (memref<256xi8>, memref<16x16xi32>, index) -> ()
  return
}
