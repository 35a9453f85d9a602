// RUN: pyopt %s --arm-sve-legalize-vector-storage | FileCheck %s

// CHECK: memref.alloca() {alignment = 2 : i64} : memref<vector<3x[16]xi1>>
// CHECK: arm_sve.convert_to_svbool %arg0 : vector<3x[4]xi1>
// CHECK: vector.type_cast {{.*}} to memref<3xvector<[16]xi1>>
// CHECK: arm_sve.convert_from_svbool %{{.*}} : vector<[4]xi1>
func.func @masks(%masks: vector<3x[4]xi1>, %i: index) -> vector<[4]xi1> {
  %buffer = memref.alloca() : memref<vector<3x[4]xi1>>
  memref.store %masks, %buffer[] : memref<vector<3x[4]xi1>>
  %rows = vector.type_cast %buffer : memref<vector<3x[4]xi1>> to memref<3xvector<[4]xi1>>
  %row = memref.load %rows[%i] : memref<3xvector<[4]xi1>>
  return %row : vector<[4]xi1>
}

// CHECK: %[[FLAT:.*]] = memref.collapse_shape
// CHECK: %[[START:.*]] = arith.muli %arg1, %c8
// CHECK: vector.transfer_read %[[FLAT]][%arg1, %[[START]]]{{.*}} vector<[32]xi8>
func.func @rows(%m: memref<?x?x8xi8>, %i: index, %pad: i8) -> vector<[4]x8xi8> {
  %c0 = arith.constant 0 : index
  %rows = vector.transfer_read %m[%i, %i, %c0], %pad {in_bounds = [true, true]} : memref<?x?x8xi8>, vector<[4]x8xi8>
  return %rows : vector<[4]x8xi8>
}
