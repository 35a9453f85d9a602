// Forms that only a pass of pyopt's own lowers.
// RUN: pyrun %s --entry-point-result=void | FileCheck %s

memref.global "private" @digits : memref<3x4xi32> =
  dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>

func.func @small_floats(%x: f32) {
  %small = arith.truncf %x : f32 to f8E4M3FN
  %square = arith.mulf %small, %small : f8E4M3FN
  %root = math.sqrt %square : f8E4M3FN
  %whole = arith.fptosi %square : f8E4M3FN to i32
  %half = arith.extf %root : f8E4M3FN to f16
  %wide = arith.extf %half : f16 to f32
  // CHECK: 11
  // CHECK-NEXT: 3.25
  vector.print %whole : i32
  vector.print %wide : f32

  %xs = vector.broadcast %x : f32 to vector<2xf32>
  %scales = arith.truncf %xs downward : vector<2xf32> to vector<2xf8E8M0FNU>
  %tiny = arith.scaling_truncf %xs, %scales : vector<2xf32>, vector<2xf8E8M0FNU> to vector<2xf4E2M1FN>
  %back = arith.scaling_extf %tiny, %scales : vector<2xf4E2M1FN>, vector<2xf8E8M0FNU> to vector<2xf32>
  // CHECK-NEXT: ( 3, 3 )
  vector.print %back : vector<2xf32>
  return
}

func.func @rows(%m: memref<3x4xi32>, %zero: index, %one: index) {
  %box = vector.load %m[%one, %one] : memref<3x4xi32>, vector<2x2xi32>
  %row = vector.extract %box[%one] : vector<2xi32> from vector<2x2xi32>
  %element = vector.extract %box[%zero, %one] : i32 from vector<2x2xi32>
  %changed = vector.insert %element, %box[%one, %zero] : i32 into vector<2x2xi32>
  // CHECK-NEXT: ( 21, 22 )
  // CHECK-NEXT: ( ( 11, 12 ), ( 12, 22 ) )
  vector.print %row : vector<2xi32>
  vector.print %changed : vector<2x2xi32>

  %mask = arith.constant dense<[[true, false], [false, true]]> : vector<2x2xi1>
  %some = vector.maskedload %m[%zero, %zero], %mask, %box
    : memref<3x4xi32>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  // CHECK-NEXT: ( ( 0, 12 ), ( 21, 11 ) )
  vector.print %some : vector<2x2xi32>

  %places = arith.constant dense<[[3, 0], [0, 2]]> : vector<2x2xi32>
  vector.store %box, %m[%zero, %zero] : memref<3x4xi32>, vector<2x2xi32>
  vector.maskedstore %m[%one, %one], %mask, %some : memref<3x4xi32>, vector<2x2xi1>, vector<2x2xi32>
  vector.scatter %m[%zero, %zero][%places], %mask, %box
    : memref<3x4xi32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xi32>
  %all = vector.load %m[%zero, %zero] : memref<3x4xi32>, vector<3x4xi32>
  // CHECK-NEXT: ( ( 11, 12, 22, 11 ), ( 21, 0, 12, 13 ), ( 20, 21, 11, 23 ) )
  vector.print %all : vector<3x4xi32>

  %spread = vector.expandload %m[%one, %zero], %mask, %box
    : memref<3x4xi32>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  // CHECK-NEXT: ( ( 21, 12 ), ( 21, 0 ) )
  vector.print %spread : vector<2x2xi32>
  %line = memref.alloca() : memref<2xi32>
  vector.compressstore %line[%zero], %mask, %box : memref<2xi32>, vector<2x2xi1>, vector<2x2xi32>
  %diagonal = vector.load %line[%zero] : memref<2xi32>, vector<2xi32>
  // CHECK-NEXT: ( 11, 22 )
  vector.print %diagonal : vector<2xi32>

  %angles = arith.constant dense<0.0> : vector<2x1xf32>
  %sin, %cos = math.sincos %angles : vector<2x1xf32>
  // CHECK-NEXT: ( ( 1 ), ( 1 ) )
  vector.print %cos : vector<2x1xf32>
  return
}

func.func @dma(%m: memref<3x4xi32>, %zero: index, %one: index) {
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  %fast = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_start %m[%zero, %two], %fast[0], %tag[0], %four
    : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %four : memref<1xi32>
  %run = vector.load %fast[%zero] : memref<4xi32, 1>, vector<4xi32>
  // CHECK-NEXT: ( 22, 11, 21, 0 )
  vector.print %run : vector<4xi32>

  memref.dma_start %m[%one, %two], %fast[%zero], %four, %tag[%zero], %four, %two
    : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  memref.dma_wait %tag[%zero], %four : memref<1xi32>
  %tile = vector.load %fast[%zero] : memref<4xi32, 1>, vector<4xi32>
  // CHECK-NEXT: ( 12, 13, 11, 23 )
  vector.print %tile : vector<4xi32>
  return
}

func.func @greatest_products() {
  %m = arith.constant dense<[[100, -100], [2, 3]]> : vector<2x2xi8>
  %v = arith.constant dense<[100, 90]> : vector<2xi8>
  %acc = arith.constant dense<[0, 300]> : vector<2xi32>
  %0 = vector.contract {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"], kind = #vector.kind<maxsi>
  } %m, %v, %acc : vector<2x2xi8>, vector<2xi8> into vector<2xi32>
  // CHECK-NEXT: ( 10000, 300 )
  vector.print %0 : vector<2xi32>
  return
}

func.func @infinite_part() {
  %z = complex.constant [0x7F800000 : f32, 0x7FC00000 : f32] : complex<f32>
  %log = complex.log %z : complex<f32>
  %real = complex.re %log : complex<f32>
  // CHECK-NEXT: inf
  vector.print %real : f32
  return
}

func.func @narrow_shape(%m: memref<3x4xi32>, %zero: index) {
  %twelve = arith.constant 12 : i32
  %shape = memref.alloca() : memref<1xi32>
  memref.store %twelve, %shape[%zero] : memref<1xi32>
  %row = memref.reshape %m(%shape) : (memref<3x4xi32>, memref<1xi32>) -> memref<?xi32>
  %size = memref.dim %row, %zero : memref<?xi32>
  // CHECK-NEXT: 12
  vector.print %size : index
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %x = arith.constant 3.2 : f32
  %m = memref.get_global @digits : memref<3x4xi32>
  call @small_floats(%x) : (f32) -> ()
  call @rows(%m, %zero, %one) : (memref<3x4xi32>, index, index) -> ()
  call @dma(%m, %zero, %one) : (memref<3x4xi32>, index, index) -> ()
  call @greatest_products() : () -> ()
  call @infinite_part() : () -> ()
  call @narrow_shape(%m, %zero) : (memref<3x4xi32>, index) -> ()
  return
}
