// RUN: pyopt %s --map-memref-spirv-storage-class --convert-memref-to-spirv --convert-vector-to-spirv --convert-scf-to-spirv | FileCheck %s

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Addresses], []>, #spirv.resource_limits<>>} {
  // CHECK: spirv.GlobalVariable @__workgroup_mem__0 : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32>)>, Workgroup>
  // CHECK: spirv.func @f(%arg0: !spirv.ptr<!spirv.struct<(!spirv.array<3 x i32, stride=4> [0])>, StorageBuffer>
  func.func @f(%bytes: memref<9xi8>, %i: index, %x: f32) {
    %shared = memref.alloc() : memref<4xf32, 3>
    // CHECK: spirv.Variable : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32>)>, Function>
    %own = memref.alloca() : memref<2xf32, 6>
    %same = memref.cast %own : memref<2xf32, 6> to memref<2xf32, strided<[1]>, 6>
    // CHECK: spirv.ConvertPtrToU
    %address = memref.extract_aligned_pointer_as_index %shared : memref<4xf32, 3> -> index
    // CHECK: spirv.ShiftRightArithmetic
    %byte = memref.load %bytes[%i] : memref<9xi8>
    // CHECK: spirv.AtomicAnd <Device>
    // CHECK-NEXT: spirv.AtomicOr <Device>
    memref.store %byte, %bytes[%i] : memref<9xi8>
    // CHECK: spirv.Load "Workgroup" %{{.*}} : vector<2xf32>
    %pair = vector.load %shared[%i] : memref<4xf32, 3>, vector<2xf32>
    // A loop that does not run gives its initial value.
    // CHECK: spirv.Store "Function" %{{.*}}, %arg2 : f32
    // CHECK-NEXT: spirv.mlir.loop
    %sum = scf.for %j = %i to %address step %i iter_args(%s = %x) -> f32 {
      %t = arith.addf %s, %x : f32
      scf.yield %t : f32
    }
    memref.store %sum, %shared[%i] : memref<4xf32, 3>
    memref.dealloc %shared : memref<4xf32, 3>
    return
  }
}
