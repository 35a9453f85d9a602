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
