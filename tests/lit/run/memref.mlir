// RUN: pyopt %s --expand-realloc --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-to-llvm --reconcile-unrealized-casts -o %t
// RUN: pyrun %t -e cell --entry-point-result=i32 | filecheck %s --check-prefix=CELL
// RUN: pyrun %t -e reversed --entry-point-result=i32 | filecheck %s --check-prefix=REVERSED
// RUN: pyrun %t -e reshaped --entry-point-result=i32 | filecheck %s --check-prefix=RESHAPED
// RUN: pyrun %t -e atomic --entry-point-result=f32 | filecheck %s --check-prefix=ATOMIC

memref.global "private" constant @digits : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" constant @shape : memref<2xi32> = dense<[3, 2]>

// CELL: {{^}}5{{$}}
func.func @cell() -> i32 {
  %digits = memref.get_global @digits : memref<2x3xi32>
  %cell = memref.subview %digits[1, 1] [1, 1] [1, 1] : memref<2x3xi32> to memref<i32, strided<[], offset: 4>>
  %copy = memref.alloca() : memref<i32>
  memref.copy %cell, %copy : memref<i32, strided<[], offset: 4>> to memref<i32>
  %x = memref.load %copy[] : memref<i32>
  return %x : i32
}

// The last of the second row read backwards, after a copy and a reallocation.
// REVERSED: {{^}}4{{$}}
func.func @reversed() -> i32 {
  %two = arith.constant 2 : index
  %digits = memref.get_global @digits : memref<2x3xi32>
  %back = memref.subview %digits[1, 2] [1, 3] [1, -1] : memref<2x3xi32> to memref<3xi32, strided<[-1], offset: 5>>
  %small = memref.alloc() : memref<3xi32>
  memref.copy %back, %small : memref<3xi32, strided<[-1], offset: 5>> to memref<3xi32>
  %large = memref.realloc %small {alignment = 32} : memref<3xi32> to memref<100xi32>
  %x = memref.load %large[%two] : memref<100xi32>
  memref.dealloc %large : memref<100xi32>
  return %x : i32
}

// Element (1, 1) of the digits as three rows of two.
// RESHAPED: {{^}}4{{$}}
func.func @reshaped() -> i32 {
  %one = arith.constant 1 : index
  %digits = memref.get_global @digits : memref<2x3xi32>
  %shape = memref.get_global @shape : memref<2xi32>
  %any = memref.reshape %digits(%shape) : (memref<2x3xi32>, memref<2xi32>) -> memref<*xi32>
  %rows = memref.cast %any : memref<*xi32> to memref<?x?xi32>
  %x = memref.load %rows[%one, %one] : memref<?x?xi32>
  return %x : i32
}

// The old 3 plus the new 9.
// ATOMIC: 1.200000e+01
func.func @atomic() -> f32 {
  %three = arith.constant 3.0 : f32
  %total = memref.alloca_scope -> f32 {
    %cell = memref.alloca() : memref<f32>
    memref.store %three, %cell[] : memref<f32>
    %old = memref.generic_atomic_rmw %cell[] : memref<f32> {
    ^bb0(%x: f32):
      %square = arith.mulf %x, %x : f32
      memref.atomic_yield %square : f32
    }
    %new = memref.load %cell[] : memref<f32>
    %sum = arith.addf %old, %new : f32
    memref.alloca_scope.return %sum : f32
  }
  return %total : f32
}
