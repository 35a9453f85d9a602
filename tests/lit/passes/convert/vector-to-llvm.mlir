// RUN: pyopt %s --convert-vector-to-llvm | FileCheck %s

// CHECK-LABEL: @lanes(
// CHECK-NEXT: %0 = llvm.shufflevector %arg0, %arg1 [0, 2, 1, 3] : vector<2xi32> 
// CHECK-NEXT: %1 = llvm.mlir.poison : vector<4xi32>
// CHECK-NEXT: %2 = llvm.shufflevector %0, %1 [0, 2] : vector<4xi32> 
// CHECK-NEXT: %3 = llvm.shufflevector %0, %1 [1, 3] : vector<4xi32> 
// CHECK-NEXT: %4 = llvm.bitcast %3 : vector<2xi32> to vector<4xi16>
// CHECK-NEXT: %5 = llvm.mlir.constant(1 : i64) : i64
// CHECK-NEXT: %6 = llvm.extractelement %2[%5 : i64] : vector<2xi32>
// CHECK-NEXT: return %4, %6 : vector<4xi16>, i32
func.func @lanes(%a: vector<2xi32>, %b: vector<2xi32>) -> (vector<4xi16>, i32) {
  %0 = vector.interleave %a, %b : vector<2xi32> -> vector<4xi32>
  %even, %odd = vector.deinterleave %0 : vector<4xi32> -> vector<2xi32>
  %1 = vector.bitcast %odd : vector<2xi32> to vector<4xi16>
  %2:2 = vector.to_elements %even : vector<2xi32>
  return %1, %2#1 : vector<4xi16>, i32
}

// CHECK-LABEL: @scalable(
// CHECK-NEXT: %0 = llvm.intr.vector.extract %arg0[0] : vector<2xf32> from vector<[4]xf32>
// CHECK-NEXT: %1 = llvm.intr.vector.insert %0, %arg0[2] : vector<2xf32> into vector<[4]xf32>
// CHECK-NEXT: %2 = "llvm.intr.vscale"() : () -> i64
// CHECK-NEXT: %3 = builtin.unrealized_conversion_cast %2 : i64 to index
// CHECK-NEXT: %4 = llvm.intr.stepvector : vector<[4]xi64>
// CHECK-NEXT: %5 = builtin.unrealized_conversion_cast %4 : vector<[4]xi64> to vector<[4]xindex>
// CHECK-NEXT: %6 = llvm.intr.stepvector : vector<[4]xi32>
// CHECK-NEXT: %c2147483647 = arith.constant 2147483647 : index
// CHECK-NEXT: %7 = arith.minsi %arg1, %c2147483647 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %8 = arith.maxsi %7, %c0 : index
// CHECK-NEXT: %9 = arith.index_cast %8 : index to i32
// CHECK: %14 = arith.cmpi slt, %6, %13 : vector<[4]xi32>
// CHECK-NEXT: return %1, %3, %5, %14
func.func @scalable(%v: vector<[4]xf32>, %n: index) -> (vector<[4]xf32>, index, vector<[4]xindex>, vector<[4]xi1>) {
  %part = vector.scalable.extract %v[0] : vector<2xf32> from vector<[4]xf32>
  %0 = vector.scalable.insert %part, %v[2] : vector<2xf32> into vector<[4]xf32>
  %1 = vector.vscale
  %2 = vector.step : vector<[4]xindex>
  %3 = vector.create_mask %n : vector<[4]xi1>
  return %0, %1, %2, %3 : vector<[4]xf32>, index, vector<[4]xindex>, vector<[4]xi1>
}

// CHECK-LABEL: @type_cast(
// CHECK-NEXT: %0 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// CHECK-NEXT: %1 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
// CHECK-NEXT: %2 = llvm.extractvalue %0[0] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
// CHECK-NEXT: %3 = llvm.insertvalue %2, %1[0] : !llvm.struct<(ptr, ptr, i64)> 
// CHECK-NEXT: %4 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
// CHECK-NEXT: %5 = llvm.insertvalue %4, %3[1] : !llvm.struct<(ptr, ptr, i64)> 
// CHECK-NEXT: %6 = llvm.mlir.constant(0 : index) : i64
// CHECK-NEXT: %7 = llvm.insertvalue %6, %5[2] : !llvm.struct<(ptr, ptr, i64)> 
// CHECK-NEXT: %8 = builtin.unrealized_conversion_cast %7 : !llvm.struct<(ptr, ptr, i64)> to memref<vector<4xf32>>
// CHECK-NEXT: return %8 : memref<vector<4xf32>>
func.func @type_cast(%m: memref<4xf32>) -> memref<vector<4xf32>> {
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<4xf32>>
  return %0 : memref<vector<4xf32>>
}

// CHECK-LABEL: @masked_reduction(
// CHECK-NEXT: %0 = llvm.mlir.constant(2147483647 : i32) : i32
// CHECK-NEXT: %1 = llvm.mlir.constant(4 : i32) : i32
// CHECK-NEXT: %2 = "llvm.intr.vp.reduce.smin"(%0, %arg0, %arg1, %1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
// CHECK-NEXT: return %2 : i32
func.func @masked_reduction(%v: vector<4xi32>, %mask: vector<4xi1>) -> i32 {
  %0 = vector.mask %mask { vector.reduction <minsi>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %0 : i32
}

// CHECK-LABEL: @slice_of_mask(
// CHECK-NEXT: %cst = arith.constant dense<[true, true, false]> : vector<3xi1>
// CHECK-NEXT: return %cst : vector<3xi1>
func.func @slice_of_mask() -> vector<3xi1> {
  %mask = vector.constant_mask [5] : vector<8xi1>
  %0 = vector.extract_strided_slice %mask {offsets = [3], sizes = [3], strides = [1]} : vector<8xi1> to vector<3xi1>
  return %0 : vector<3xi1>
}

// CHECK-LABEL: @selected_bit(
// CHECK-NEXT: %0 = llvm.mlir.poison : vector<1xi1>
// CHECK-NEXT: %1 = llvm.mlir.constant(0 : i32) : i32
// CHECK-NEXT: %2 = llvm.insertelement %arg0, %0[%1 : i32] : vector<1xi1>
// CHECK-NEXT: return %2 : vector<1xi1>
func.func @selected_bit(%c: i1) -> vector<1xi1> {
  %true = arith.constant dense<true> : vector<1xi1>
  %false = arith.constant dense<false> : vector<1xi1>
  %0 = arith.select %c, %true, %false : vector<1xi1>
  return %0 : vector<1xi1>
}
