// RUN: pyopt %s --convert-ub-to-spirv --convert-math-to-spirv --convert-index-to-spirv --convert-vector-to-spirv --convert-arith-to-spirv --convert-func-to-spirv --convert-cf-to-spirv | FileCheck %s

// CHECK-LABEL: spirv.func @integers
func.func @integers(%a: i32, %b: i32, %n: i8, %p: i1) -> i32 {
  // CHECK: spirv.Constant -3 : i32
  %0 = arith.constant -3 : i8
  // CHECK: spirv.Undef : i32
  %1 = ub.poison : i32
  // CHECK: spirv.UMod
  %2 = arith.remsi %a, %b : i32
  // CHECK: spirv.IAddCarry
  %3:2 = arith.addui_extended %a, %b : i32, i1
  // CHECK: spirv.ULessThan
  %4 = arith.cmpi ult, %a, %b : i32
  // CHECK: spirv.LogicalNotEqual
  %5 = arith.xori %4, %p : i1
  // CHECK: spirv.Constant 24 : i32
  %6 = arith.extsi %n : i8 to i32
  // CHECK: spirv.Select %arg3, %arg0, %arg1
  %7 = arith.select %p, %a, %b : i32
  // CHECK: spirv.GL.FindUMsb
  %8 = math.ctlz %a : i32
  // CHECK: spirv.FunctionCall @integers
  %9 = call @integers(%a, %b, %0, %p) : (i32, i32, i8, i1) -> i32
  // CHECK: spirv.BranchConditional %arg3, ^bb1, ^bb2(%arg0 : i32)
  cf.cond_br %p, ^first, ^last(%a : i32)
^first:
  cf.br ^last(%b : i32)
^last(%r: i32):
  return %r : i32
}

// CHECK-LABEL: spirv.func @floats
func.func @floats(%x: f32, %y: f32) {
  // CHECK: spirv.GL.FMax
  // CHECK: spirv.IsNan %arg0
  %0 = arith.maximumf %x, %y : f32
  // CHECK: spirv.LogicalNot
  %1 = arith.cmpf ord, %x, %y : f32
  // CHECK: spirv.GL.InverseSqrt
  %2 = math.rsqrt %x : f32
  // CHECK: spirv.GL.Log
  %3 = math.log1p %x : f32
  // CHECK: spirv.GL.Exp
  %4 = math.expm1 %x : f32
  // CHECK: spirv.Constant 1.44269502
  %5 = math.log2 %x : f32
  // CHECK: spirv.BitwiseOr
  %6 = math.copysign %x, %y : f32
  // CHECK: spirv.GL.Floor
  %7 = math.round %x : f32
  // CHECK: spirv.GL.Pow
  %8 = math.powf %x, %y : f32
  // CHECK: math.erf
  %9 = math.erf %x : f32
  return
}

// CHECK-LABEL: spirv.func @indices
func.func @indices(%i: index, %j: index) {
  // CHECK: spirv.Constant 32 : i32
  %0 = index.sizeof
  // CHECK: spirv.SGreaterThan
  %1 = index.cmp sgt(%i, %j)
  %2 = index.casts %i : index to i32
  // CHECK: spirv.UDiv
  %3 = index.ceildivu %i, %j
  // CHECK: spirv.LogicalEqual
  %4 = index.ceildivs %i, %j
  // CHECK: %[[BELOW:.*]] = spirv.ISub %cst-1_i32
  // CHECK-NEXT: %[[ABOVE:.*]] = spirv.SDiv
  // CHECK: spirv.Select %{{.*}}, %[[BELOW]], %[[ABOVE]]
  %5 = index.floordivs %i, %j
  return
}

// CHECK-LABEL: spirv.func @vectors
func.func @vectors(%v: vector<4xf32>, %w: vector<2xf32>, %x: f32, %i: index) {
  // CHECK: spirv.Bitcast %arg0 : vector<4xf32> to vector<4xi32>
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi32>
  // CHECK: spirv.CompositeConstruct %arg2, %arg2 :
  %1 = vector.broadcast %x : f32 to vector<2xf32>
  // CHECK: spirv.CompositeExtract %arg1[1 : i32]
  %2:2 = vector.to_elements %w : vector<2xf32>
  %3 = vector.from_elements %2#1, %x : vector<2xf32>
  %4 = vector.step : vector<2xindex>
  // CHECK: spirv.VectorExtractDynamic
  %5 = vector.extract %v[%i] : f32 from vector<4xf32>
  // CHECK: spirv.VectorShuffle [1 : i32, 2 : i32] %arg0, %arg0
  %6 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  // CHECK: spirv.VectorShuffle [0 : i32, 4 : i32, 5 : i32, 3 : i32] %arg0, %arg1
  %7 = vector.insert_strided_slice %w, %v {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
  // CHECK: spirv.VectorShuffle [5 : i32, 0 : i32] %arg0, %arg1
  %8 = vector.shuffle %v, %w [5, 0] : vector<4xf32>, vector<2xf32>
  // CHECK: spirv.VectorShuffle [0 : i32, 2 : i32, 1 : i32, 3 : i32]
  %9 = vector.interleave %w, %w : vector<2xf32> -> vector<4xf32>
  // CHECK: spirv.VectorShuffle [1 : i32, 3 : i32]
  %10:2 = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  // CHECK: spirv.GL.Fma
  %11 = vector.fma %v, %v, %v : vector<4xf32>
  // CHECK: spirv.FMul
  %12 = vector.reduction <mul>, %w : vector<2xf32> into f32
  return
}
