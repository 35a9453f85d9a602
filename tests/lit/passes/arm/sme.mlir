// RUN: pyopt %s --test-lower-to-arm-sme | FileCheck %s

// CHECK-LABEL: @constants({{.*}} attributes {arm_locally_streaming, arm_new_za}
// CHECK: "arm_sme.intr.zero"() <{tile_mask = 17 : i32}>
// CHECK: arm_sme.intr.write.horiz
// CHECK: arm_sme.intr.st1w.horiz
func.func @constants(%m: memref<?x?xf32>, %i: index, %j: index) {
  %zero = arith.constant dense<0.0> : vector<[4]x[4]xf32>
  %two = arith.constant dense<2.0> : vector<[4]x[4]xf32>
  vector.store %zero, %m[%i, %i] : memref<?x?xf32>, vector<[4]x[4]xf32>
  vector.store %two, %m[%j, %j] : memref<?x?xf32>, vector<[4]x[4]xf32>
  return
}

// CHECK-LABEL: @elements
// CHECK: arm_sme.intr.ld1h.horiz
// CHECK: arm_sme.intr.read.horiz
// CHECK: vector.insert
// CHECK: arm_sme.intr.write.horiz
// CHECK: vector.print
func.func @elements(%m: memref<?x?xi16>, %i: index, %x: i16) -> i16 {
  %tile = vector.load %m[%i, %i] : memref<?x?xi16>, vector<[8]x[8]xi16>
  %set = vector.insert %x, %tile[%i, 3] : i16 into vector<[8]x[8]xi16>
  vector.print %set : vector<[8]x[8]xi16>
  %got = vector.extract %set[2, %i] : i16 from vector<[8]x[8]xi16>
  return %got : i16
}

// CHECK-LABEL: @transposes
// CHECK: memref.alloca
// CHECK: arm_sme.intr.ld1d.vert
func.func @transposes(%m: memref<?x?xf64>, %i: index, %row: vector<[2]xf64>) {
  %tile = vector.broadcast %row : vector<[2]xf64> to vector<[2]x[2]xf64>
  %turned = vector.transpose %tile, [1, 0] : vector<[2]x[2]xf64> to vector<[2]x[2]xf64>
  vector.store %turned, %m[%i, %i] : memref<?x?xf64>, vector<[2]x[2]xf64>
  return
}

// CHECK-LABEL: @padded
// CHECK: vector.maskedload
// CHECK: arm_sme.intr.write.vert
func.func @padded(%m: memref<?x?xf32>, %i: index, %j: index, %pad: f32) {
  %mask = vector.create_mask %i, %j : vector<[4]x[4]xi1>
  %tile = vector.transfer_read %m[%i, %j], %pad, %mask {in_bounds = [true, true]} : memref<?x?xf32>, vector<[4]x[4]xf32>
  %turned = vector.transpose %tile, [1, 0] : vector<[4]x[4]xf32> to vector<[4]x[4]xf32>
  vector.transfer_write %turned, %m[%j, %i], %mask {in_bounds = [true, true]} : vector<[4]x[4]xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: @four_tiles
// CHECK-COUNT-4: arm_sme.intr.mopa
// CHECK: arm_sve.psel
// CHECK-COUNT-4: arm_sme.intr.st1w.horiz
func.func @four_tiles(%m: memref<?x?xf32>, %i: index, %j: index, %a: vector<[8]xf32>, %b: vector<[8]xf32>) {
  %pad = arith.constant 0.0 : f32
  %mask = vector.create_mask %i, %j : vector<[8]x[8]xi1>
  %acc = vector.transfer_read %m[%i, %j], %pad, %mask {in_bounds = [true, true]} : memref<?x?xf32>, vector<[8]x[8]xf32>
  %sum = vector.mask %mask { vector.outerproduct %a, %b, %acc : vector<[8]xf32>, vector<[8]xf32> } : vector<[8]x[8]xi1> -> vector<[8]x[8]xf32>
  vector.transfer_write %sum, %m[%i, %j], %mask {in_bounds = [true, true]} : vector<[8]x[8]xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: @carried
// CHECK: "arm_sme.intr.mopa"{{.*}} <{tile_id = 1 : i32}>
// CHECK: "arm_sme.intr.mopa"{{.*}} <{tile_id = 0 : i32}>
// CHECK-COUNT-2: arm_sme.intr.st1w.vert
func.func @carried(%m: memref<?x?xf32>, %i: index, %j: index, %a: vector<[8]xf32>, %b: vector<[4]xf32>) {
  %zero = arith.constant dense<0.0> : vector<[8]x[4]xf32>
  %sum = scf.for %k = %i to %j step %i iter_args(%acc = %zero) -> vector<[8]x[4]xf32> {
    %next = vector.outerproduct %a, %b, %acc : vector<[8]xf32>, vector<[4]xf32>
    scf.yield %next : vector<[8]x[4]xf32>
  }
  vector.transfer_write %sum, %m[%i, %j] {in_bounds = [true, true], permutation_map = affine_map<(r, c) -> (c, r)>} : vector<[8]x[4]xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: @lanes
// CHECK-NOT: arm_new_za
// CHECK: arm_sme.intr.cntsd
func.func @lanes() -> index {
  %count = arm_sme.streaming_vl <half>
  return %count : index
}
