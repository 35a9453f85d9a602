// Ops on n-D vectors keep their meaning when they are split into rows.
// RUN: pyrun %s --entry-point-result=void | FileCheck %s

memref.global "private" @digits : memref<2x3xi32> = dense<[[0, 1, 2], [10, 11, 12]]>

func.func @lanes(%a: vector<2x2xi16>, %b: vector<2x2xi16>) {
  %woven = vector.interleave %a, %b : vector<2x2xi16> -> vector<2x4xi16>
  // CHECK: ( ( 1, 0, 2, 1 ), ( 3, 0, 4, 0 ) )
  vector.print %woven : vector<2x4xi16>
  %wide = vector.bitcast %woven : vector<2x4xi16> to vector<2x2xi32>
  // CHECK-NEXT: ( ( 1, 65538 ), ( 3, 4 ) )
  vector.print %wide : vector<2x2xi32>
  %even, %odd = vector.deinterleave %a : vector<2x2xi16> -> vector<2x1xi16>
  // CHECK-NEXT: ( ( 2 ), ( 4 ) )
  vector.print %odd : vector<2x1xi16>
  %stretched = vector.broadcast %even : vector<2x1xi16> to vector<2x3xi16>
  // CHECK-NEXT: ( ( 1, 1, 1 ), ( 3, 3, 3 ) )
  vector.print %stretched : vector<2x3xi16>
  %e:4 = vector.to_elements %a : vector<2x2xi16>
  %reversed = vector.from_elements %e#3, %e#2, %e#1, %e#0 : vector<2x2xi16>
  // CHECK-NEXT: ( ( 4, 3 ), ( 2, 1 ) )
  vector.print %reversed : vector<2x2xi16>
  return
}

func.func @products(%a: vector<2x2xf32>) {
  %fused = vector.fma %a, %a, %a : vector<2x2xf32>
  // CHECK-NEXT: ( ( 2, 6 ), ( 12, 20 ) )
  vector.print %fused : vector<2x2xf32>
  %zero = arith.constant 0.0 : f32
  %both = vector.contract {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]} %a, %a, %zero : vector<2x2xf32>, vector<2x2xf32> into f32
  // CHECK-NEXT: 29
  vector.print %both : f32
  return
}

func.func @gather(%places: vector<2x2xi16>, %mask: vector<2x2xi1>) {
  %zero = arith.constant 0 : index
  %digits = memref.get_global @digits : memref<2x3xi32>
  %flat = memref.collapse_shape %digits [[0, 1]] : memref<2x3xi32> into memref<6xi32>
  %rest = arith.constant dense<-1> : vector<2x2xi32>
  %0 = vector.gather %flat[%zero] [%places], %mask, %rest : memref<6xi32>, vector<2x2xi16>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  // CHECK-NEXT: ( ( 1, 2 ), ( -1, 11 ) )
  vector.print %0 : vector<2x2xi32>
  return
}

func.func @main() {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi16>
  %b = arith.constant dense<[[0, 1], [0, 0]]> : vector<2x2xi16>
  %x = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  %mask = arith.constant dense<[[true, true], [false, true]]> : vector<2x2xi1>
  call @lanes(%a, %b) : (vector<2x2xi16>, vector<2x2xi16>) -> ()
  call @products(%x) : (vector<2x2xf32>) -> ()
  call @gather(%a, %mask) : (vector<2x2xi16>, vector<2x2xi1>) -> ()
  return
}
