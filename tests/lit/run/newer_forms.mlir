// Forms that MLIR 23 added.
// RUN: pyrun %s --entry-point-result=void | FileCheck %s --match-full-lines
// RUN: pyopt %s --canonicalize --affine-expand-index-ops-as-affine --mlir-print-op-generic \
// RUN:   | pyrun --entry-point-result=void | FileCheck %s --match-full-lines

func.func @numbers(%m: i8, %n: i8, %x: f16, %tiny: f32) {
  // CHECK: -2
  // CHECK-NEXT: 1
  %diff, %borrow = arith.subui_extended %m, %n : i8, i1
  vector.print %diff : i8
  vector.print %borrow : i1
  // CHECK-NEXT: 5
  %wide = arith.extui %n nneg : i8 to i32
  vector.print %wide : i32

  // CHECK-NEXT: 1.00781
  %brain = arith.convertf %x upward : f16 to bf16
  %single = arith.extf %brain : bf16 to f32
  vector.print %single : f32
  // CHECK-NEXT: -0
  %flushed = arith.flush_denormals %tiny : f32
  vector.print %flushed : f32
  return
}

func.func @indices(%places: vector<2xindex>, %size: index) {
  // CHECK-NEXT: ( 1, 3 )
  // CHECK-NEXT: ( 2, 1 )
  // CHECK-NEXT: ( 12, 31 )
  %digits:2 = affine.delinearize_index %places into (%size) : vector<2xindex>, vector<2xindex>
  vector.print %digits#0 : vector<2xindex>
  vector.print %digits#1 : vector<2xindex>
  %joined = affine.linearize_index [%digits#0, %digits#1] by (10) : vector<2xindex>
  vector.print %joined : vector<2xindex>
  return
}

memref.global "private" constant @row : memref<3xi32> = dense<[1, 2, 3]>

func.func @tiles(%zero: index, %padding: i32) {
  %row = memref.get_global @row : memref<3xi32>
  %tiles = memref.alloca() : memref<2x2xi32>
  %back = memref.alloca() : memref<3xi32>
  linalg.pack %row padding_value(%padding : i32) inner_dims_pos = [0] inner_tiles = [2] into %tiles
    : memref<3xi32> -> memref<2x2xi32>
  linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2] into %back
    : memref<2x2xi32> -> memref<3xi32>
  // CHECK-NEXT: ( ( 1, 2 ), ( 3, 9 ) )
  // CHECK-NEXT: ( 1, 2, 3 )
  %0 = vector.load %tiles[%zero, %zero] : memref<2x2xi32>, vector<2x2xi32>
  %1 = vector.load %back[%zero] : memref<3xi32>, vector<3xi32>
  vector.print %0 : vector<2x2xi32>
  vector.print %1 : vector<3xi32>
  return
}

func.func @address(%number: i64) {
  // CHECK-NEXT: 4096
  %pointer = llvm.inttoptr %number : i64 to !llvm.ptr
  %address = llvm.ptrtoaddr %pointer : !llvm.ptr to i64
  vector.print %address : i64
  return
}

func.func @main() {
  %three = arith.constant 3 : i8
  %five = arith.constant 5 : i8
  %x = arith.constant 1.001 : f16
  %tiny = arith.constant -1.0e-40 : f32
  call @numbers(%three, %five, %x, %tiny) : (i8, i8, f16, f32) -> ()
  %places = arith.constant dense<[5, 10]> : vector<2xindex>
  %size = arith.constant 3 : index
  call @indices(%places, %size) : (vector<2xindex>, index) -> ()
  %zero = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  call @tiles(%zero, %nine) : (index, i32) -> ()
  %page = arith.constant 4096 : i64
  call @address(%page) : (i64) -> ()
  return
}
