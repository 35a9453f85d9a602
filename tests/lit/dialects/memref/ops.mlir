// RUN: pyopt %s | filecheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | filecheck %s

// CHECK: memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16 : i64}
memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16}
// CHECK: memref.global @scratch : memref<f32> = uninitialized
memref.global @scratch : memref<f32> = uninitialized
// CHECK: memref.global @elsewhere : memref<2xi8>{{$}}
memref.global @elsewhere : memref<2xi8>

// CHECK-LABEL: @buffers
func.func @buffers(%n: index) {
  // CHECK: %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?xf32>
  %heap = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  // CHECK: %alloca = memref.alloca()[%arg0] : memref<3xf32, strided<[?]>>
  %stack = memref.alloca()[%n] : memref<3xf32, strided<[?]>>
  // CHECK: %0 = memref.realloc %alloc(%arg0) : memref<?xf32> to memref<?xf32>
  %grown = memref.realloc %heap(%n) : memref<?xf32> to memref<?xf32>
  // CHECK: memref.dealloc %0 : memref<?xf32>
  memref.dealloc %grown : memref<?xf32>
  // CHECK: memref.get_global @primes : memref<3xi32>
  %primes = memref.get_global @primes : memref<3xi32>
  // CHECK: memref.alloca_scope -> (index) {
  // CHECK-NEXT: memref.alloca_scope.return %arg0 : index
  %same = memref.alloca_scope -> index { memref.alloca_scope.return %n : index }
  // CHECK: %alloc_0 = memref.alloc() : memref<i1>
  %bare = "memref.alloc"() : () -> memref<i1>
  return
}

// CHECK-LABEL: @access
func.func @access(%m: memref<5xi32>, %i: index) {
  // CHECK: %0 = memref.load %arg0[%arg1] {nontemporal = true} : memref<5xi32>
  %x = memref.load %m[%i] {nontemporal = true} : memref<5xi32>
  // CHECK: memref.store %0, %arg0[%arg1] : memref<5xi32>
  memref.store %x, %m[%i] : memref<5xi32>
  // CHECK: memref.atomic_rmw maxu %0, %arg0[%arg1] : (i32, memref<5xi32>) -> i32
  %old = memref.atomic_rmw maxu %x, %m[%i] : (i32, memref<5xi32>) -> i32
  // CHECK: memref.generic_atomic_rmw %arg0[%arg1] : memref<5xi32> {
  // CHECK-NEXT: ^bb0(%arg2: i32):
  // CHECK-NEXT: memref.atomic_yield %arg2 : i32
  %seen = memref.generic_atomic_rmw %m[%i] : memref<5xi32> {
  ^bb0(%current: i32):
    memref.atomic_yield %current : i32
  }
  // CHECK: memref.prefetch %arg0[%arg1], write, locality<2>, instr {note} : memref<5xi32>
  memref.prefetch %m[%i], write, locality<2>, instr {note} : memref<5xi32>
  // CHECK: memref.dma_start %arg0[%arg1], %arg0[%arg1], %arg1, %arg0[%arg1], %arg1, %arg1 : memref<5xi32>, memref<5xi32>, memref<5xi32>
  memref.dma_start %m[%i], %m[%i], %i, %m[%i], %i, %i : memref<5xi32>, memref<5xi32>, memref<5xi32>
  // CHECK: memref.dma_wait %arg0[%arg1], %arg1 : memref<5xi32>
  memref.dma_wait %m[%i], %i : memref<5xi32>
  return
}

// CHECK-LABEL: @views
func.func @views(%m: memref<6x4xf32>, %bytes: memref<?xi8>, %i: index) {
  // CHECK: %subview = memref.subview %arg0[%arg2, 0] [1, 2] [1, 2] : memref<6x4xf32> to memref<2xf32, strided<[2], offset: ?>>
  %0 = memref.subview %m[%i, 0] [1, 2] [1, 2] : memref<6x4xf32> to memref<2xf32, strided<[2], offset: ?>>
  // CHECK: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg2], strides: [1] : memref<6x4xf32> to memref<?xf32, strided<[1]>>
  %1 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<6x4xf32> to memref<?xf32, strided<[1]>>
  // CHECK: %expand_shape = memref.expand_shape %reinterpret_cast {{\[\[}}0, 1]] output_shape [%arg2, 3] : memref<?xf32, strided<[1]>> into memref<?x3xf32>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [%i, 3] : memref<?xf32, strided<[1]>> into memref<?x3xf32>
  // CHECK: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<6x4xf32> into memref<24xf32>
  %3 = memref.collapse_shape %m [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  // CHECK: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<6x4xf32> to memref<4x6xf32, strided<[1, 4]>>
  %4 = memref.transpose %m (i, j) -> (j, i) : memref<6x4xf32> to memref<4x6xf32, strided<[1, 4]>>
  // CHECK: %view = memref.view %arg1[%arg2][%arg2] : memref<?xi8> to memref<?xf64>
  %5 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?xf64>
  // CHECK: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0
  %6:6 = memref.extract_strided_metadata %m : memref<6x4xf32> -> memref<f32>, index, index, index, index, index
  // CHECK: %memspacecast = memref.memory_space_cast %arg1 : memref<?xi8> to memref<?xi8, 3>
  %7 = memref.memory_space_cast %bytes : memref<?xi8> to memref<?xi8, 3>
  // CHECK: %0:2 = memref.distinct_objects %arg0, %arg1 : memref<6x4xf32>, memref<?xi8>
  %8:2 = memref.distinct_objects %m, %bytes : memref<6x4xf32>, memref<?xi8>
  return
}
