// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

func.func @ops(%arg0: i32, %arg1: f32, %arg2: vector<4xi1>, %arg3: vector<4xf32>) {
  // CHECK: %c-3_i32 = arith.constant -3 : i32
  %c-3_i32 = arith.constant -3 : i32
  // CHECK: %c7 = arith.constant 7 : index
  %c7 = arith.constant 7 : index
  // CHECK: %true = arith.constant true
  %true = arith.constant true
  // CHECK: %cst = arith.constant dense<1> : vector<[4]xi8>
  %cst = arith.constant dense<1> : vector<[4]xi8>
  // CHECK: %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
  %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
  // CHECK: %1 = arith.shrsi %arg0, %arg0 exact : i32
  %1 = arith.shrsi %arg0, %arg0 exact : i32
  // CHECK: %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
  %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
  // CHECK: %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
  %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
  // CHECK: %2 = arith.cmpf ult, %arg1, %arg1 fastmath<nnan,ninf> : f32
  %2 = arith.cmpf ult, %arg1, %arg1 fastmath<nnan,ninf> : f32
  // CHECK: %3 = arith.select %arg2, %arg3, %arg3 : vector<4xi1>, vector<4xf32>
  %3 = arith.select %arg2, %arg3, %arg3 : vector<4xi1>, vector<4xf32>
  // CHECK: %4 = arith.select %2, %arg3, %arg3 : vector<4xf32>
  %4 = arith.select %2, %arg3, %arg3 : vector<4xf32>
  // CHECK: %5 = arith.truncf %arg1 downward fastmath<fast> : f32 to f16
  %5 = arith.truncf %arg1 downward fastmath<fast> : f32 to f16
  // CHECK: %6 = arith.scaling_truncf %arg1, %5 upward : f32, f16 to f4E2M1FN
  %6 = arith.scaling_truncf %arg1, %5 upward : f32, f16 to f4E2M1FN
  // CHECK: %7 = arith.trunci %arg0 overflow<nuw> : i32 to i3
  %7 = arith.trunci %arg0 overflow<nuw> : i32 to i3
  // CHECK: %8 = ub.poison : i32
  %8 = ub.poison : i32
  return
}
