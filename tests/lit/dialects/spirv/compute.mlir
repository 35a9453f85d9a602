// Bits, votes, matrices and specialization constants, as text and in a binary.
// RUN: pyopt %s --no-implicit-module -o %t
// RUN: pyopt %s --no-implicit-module --mlir-print-op-generic | pyopt --no-implicit-module | diff - %t
// RUN: pytranslate %s --no-implicit-module --serialize-spirv | pytranslate --deserialize-spirv | FileCheck %s

!a = !spirv.coopmatrix<8x4xi8, Subgroup, MatrixA>
!b = !spirv.coopmatrix<4x8xi8, Subgroup, MatrixB>
!c = !spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>
!h = !spirv.coopmatrix<8x8xf32, Subgroup, MatrixAcc>
!p = !spirv.ptr<i32, Workgroup>
!v = vector<3xf32>
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {
  // CHECK: spirv.SpecConstant @size spec_id(3) = 8 : i32
  // CHECK: spirv.SpecConstant @flag = true
  // CHECK: spirv.SpecConstantComposite @pair (@size, @size) : vector<2xi32>
  // CHECK: spirv.GlobalVariable @first initializer(@pair)
  spirv.SpecConstant @size spec_id(3) = 8 : i32
  spirv.SpecConstant @flag = true
  spirv.SpecConstantComposite @pair (@size, @size) : vector<2xi32>
  spirv.GlobalVariable @first initializer(@pair) : !spirv.ptr<vector<2xi32>, Private>

  // CHECK: spirv.mlir.referenceof @size : i32
  // CHECK: spirv.UDotAccSat %arg0, %arg0, %arg0, <PackedVectorFormat4x8Bit> : i32 -> i32
  spirv.func @integers(%i: i32, %b: vector<4xi8>) "None" {
    %size = spirv.mlir.referenceof @size : i32
    spirv.BitFieldInsert %i, %i, %size, %i : i32, i32, i32
    spirv.BitFieldSExtract %i, %i, %i : i32, i32, i32
    spirv.BitFieldUExtract %i, %i, %i : i32, i32, i32
    spirv.BitReverse %i : i32
    spirv.GL.FindILsb %i : i32
    spirv.GL.FindSMsb %i : i32
    spirv.GL.SClamp %i, %i, %i : i32
    spirv.GL.UClamp %i, %i, %i : i32
    spirv.SDot %b, %b : vector<4xi8> -> i32
    spirv.UDot %b, %b : vector<4xi8> -> i32
    spirv.SUDot %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
    spirv.SDotAccSat %b, %b, %i : vector<4xi8> -> i32
    spirv.UDotAccSat %i, %i, %i, <PackedVectorFormat4x8Bit> : i32 -> i32
    spirv.SUDotAccSat %b, %b, %i : vector<4xi8> -> i32
    spirv.Return
  }

  // CHECK: spirv.GL.Distance %arg1, %arg1 : vector<3xf32>, vector<3xf32> -> f32
  spirv.func @floats(%f: f32, %v: !v, %i: i32) "None" {
    spirv.CL.mix %f, %f, %f : f32
    spirv.GL.FMix %f : f32, %f : f32, %f : f32 -> f32
    spirv.GL.Fract %f : f32
    spirv.GL.Ldexp %f : f32, %i : i32 -> f32
    spirv.GL.Cross %v, %v : !v
    spirv.GL.Reflect %v, %v : !v
    spirv.GL.Normalize %v : !v
    spirv.GL.Length %v : !v -> f32
    spirv.GL.Distance %v, %v : !v, !v -> f32
    spirv.VectorTimesScalar %v, %f : (!v, f32) -> !v
    spirv.INTEL.RoundFToTF32 %f : f32 to f32
    %two = spirv.GL.UnpackHalf2x16 %i : i32 -> vector<2xf32>
    %four = spirv.GL.UnpackSnorm4x8 %i : i32 -> vector<4xf32>
    spirv.GL.PackHalf2x16 %two : vector<2xf32> -> i32
    spirv.GL.PackSnorm4x8 %four : vector<4xf32> -> i32
    spirv.Return
  }

  // CHECK: spirv.AtomicCompareExchange <Workgroup> <AcquireRelease> <Acquire> %arg0, %arg1, %arg1
  // CHECK: spirv.CL.printf %arg2 %arg1, %arg1
  spirv.func @memory(%p: !p, %i: i32, %text: !spirv.ptr<i8, UniformConstant>) "None" {
    spirv.AtomicIIncrement <Workgroup> <None> %p : !p
    spirv.AtomicIDecrement <Workgroup> <None> %p : !p
    spirv.AtomicCompareExchange <Workgroup> <AcquireRelease> <Acquire> %p, %i, %i : !p
    spirv.AtomicCompareExchangeWeak <Workgroup> <None> <None> %p, %i, %i : !p
    spirv.CL.printf %text %i, %i : !spirv.ptr<i8, UniformConstant>, i32, i32 -> i32
    spirv.Return
  }

  // CHECK: spirv.GroupNonUniformBallotBitCount <Subgroup> <ExclusiveScan>
  // CHECK: spirv.GroupNonUniformRotateKHR <Subgroup> %arg1, %arg1, cluster_size(%cst2_i32
  spirv.func @groups(%c: i1, %i: i32) "None" {
    %two = spirv.Constant 2 : i32
    spirv.KHR.AssumeTrue %c
    spirv.INTEL.ControlBarrierArrive <Workgroup> <Workgroup> <None>
    spirv.INTEL.ControlBarrierWait <Workgroup> <Workgroup> <None>
    spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.GroupNonUniformAll <Subgroup> %c : i1
    spirv.GroupNonUniformAny <Subgroup> %c : i1
    spirv.GroupNonUniformAllEqual <Subgroup> %i : i32, i1
    spirv.KHR.SubgroupBallot %c : vector<4xi32>
    %m = spirv.GroupNonUniformBallot <Subgroup> %c : vector<4xi32>
    spirv.GroupNonUniformBallotFindLSB <Subgroup> %m : vector<4xi32>, i32
    spirv.GroupNonUniformBallotFindMSB <Subgroup> %m : vector<4xi32>, i32
    spirv.GroupNonUniformBallotBitCount <Subgroup> <ExclusiveScan> %m : vector<4xi32> -> i32
    spirv.GroupBroadcast <Workgroup> %i, %two : i32, i32
    spirv.GroupNonUniformBroadcast <Subgroup> %i, %two : i32, i32
    spirv.GroupNonUniformQuadSwap <Subgroup> %i %two : i32, i32
    spirv.GroupNonUniformRotateKHR <Subgroup> %i, %i, cluster_size(%two) : i32, i32, i32 -> i32
    spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %c : i1 -> i1
    spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %c : i1 -> i1
    spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %c : i1 -> i1
    spirv.Return
  }

  // CHECK: <ColumnMajor>, <Aligned>, 16 : {{.*}} -> !spirv.coopmatrix<4x8xi8, Subgroup, MatrixB>
  // CHECK: spirv.KHR.CooperativeMatrixMulAdd {{.*}}, <ASigned|AccSat>
  spirv.func @matrices(%p: !p, %i: i32, %f: f32) "None" {
    %a = spirv.KHR.CooperativeMatrixLoad %p, %i, <RowMajor> : !p, i32 -> !a
    %b = spirv.KHR.CooperativeMatrixLoad %p, %i, <ColumnMajor>, <Aligned>, 16 : !p, i32 -> !b
    %c = spirv.CompositeConstruct %i : (i32) -> !c
    %d = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c, <ASigned|AccSat> : !a, !b -> !c
    %e = spirv.IAdd %d, %d : !c
    %h = spirv.ConvertSToF %e : !c to !h
    spirv.MatrixTimesScalar %h, %f : !h, f32
    spirv.KHR.CooperativeMatrixLength : !c
    spirv.KHR.CooperativeMatrixStore %p, %e, %i, <RowMajor> : !p, !c, i32
    spirv.Return
  }
}
