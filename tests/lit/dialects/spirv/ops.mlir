// RUN: pyopt %s -o %t
// RUN: pyopt %s --mlir-print-op-generic | pyopt | diff - %t
// RUN: FileCheck %s < %t

// CHECK: spirv.module @m Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<subgroup_size = 64>>}
spirv.module @m Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, api = Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<subgroup_size = 64>>} {
  // CHECK: spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
  spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
  spirv.GlobalVariable @id built_in("WorkgroupId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @one() -> i32 "Inline|Pure" {
    // CHECK: %cst-1_i32 = spirv.Constant -1 : i32
    %0 = spirv.Constant -1 : i32
    spirv.ReturnValue %0 : i32
  }
  spirv.func @main() "None" {
    %i = spirv.FunctionCall @one() : () -> i32
    %b = spirv.Constant true
    %table = spirv.Constant dense<[1, 2]> : tensor<2xi32> : !spirv.array<2 x i32>
    %v = spirv.Variable init(%table) : !spirv.ptr<!spirv.array<2 x i32>, Function>
    %p = spirv.AccessChain %v[%i] : !spirv.ptr<!spirv.array<2 x i32>, Function>, i32 -> !spirv.ptr<i32, Function>
    // CHECK: spirv.Load "Function" %{{.*}} ["Volatile|Aligned", 4] : i32
    %x = spirv.Load "Function" %p ["Volatile|Aligned", 4] : i32
    spirv.Store "Function" %p, %x ["Nontemporal"] : i32
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    // CHECK: spirv.mlir.loop control(Unroll) {
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^header(%i : i32)
    ^header(%n: i32):
      // CHECK: spirv.BranchConditional %true [5, 10], ^bb2, ^bb3
      spirv.BranchConditional %b [5, 10], ^body, ^merge
    ^body:
      spirv.Branch ^header(%n : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.mlir.selection {
      spirv.BranchConditional %b, ^then, ^merge
    ^then:
      spirv.Unreachable
    ^merge:
      spirv.mlir.merge
    }
    spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|WorkgroupMemory>
    spirv.MemoryBarrier <Device>, <None>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 4, 2, 1
}

func.func @families(%b: i1, %h: i16, %i: i32, %f: f32, %p: !spirv.ptr<i32, Workgroup>, %q: !spirv.ptr<f32, Generic>) {
  %u = spirv.Undef : vector<2xf32>
  %v = spirv.CompositeConstruct %f, %u : (f32, vector<2xf32>) -> vector<3xf32>
  // CHECK: spirv.CompositeInsert %arg3, %1[1 : i32] : f32 into vector<3xf32>
  spirv.CompositeInsert %f, %v[1 : i32] : f32 into vector<3xf32>
  spirv.CompositeExtract %v[2 : i32] : vector<3xf32>
  spirv.VectorExtractDynamic %v[%i] : vector<3xf32>, i32
  spirv.VectorInsertDynamic %f, %v[%i] : vector<3xf32>, i32
  spirv.VectorShuffle [0 : i32, 4 : i32] %u, %v : vector<2xf32>, vector<3xf32> -> vector<2xf32>
  spirv.Dot %v, %v : vector<3xf32> -> f32
  spirv.Select %b, %f, %f : i1, f32
  spirv.Bitcast %f : f32 to i32
  spirv.ConvertPtrToU %p : !spirv.ptr<i32, Workgroup> to i32
  spirv.ConvertUToPtr %i : i32 to !spirv.ptr<i32, Workgroup>
  spirv.PtrCastToGeneric %p : !spirv.ptr<i32, Workgroup> to !spirv.ptr<i32, Generic>
  spirv.GenericCastToPtr %q : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Workgroup>
  %four = spirv.Constant 4 : i32
  spirv.GroupNonUniformIAdd <Subgroup> <ClusteredReduce> %i cluster_size(%four) : i32, i32 -> i32
  spirv.SNegate %i : i32
  spirv.Not %i : i32
  spirv.BitCount %i : i32
  spirv.GL.SAbs %i : i32
  spirv.GL.SSign %i : i32
  spirv.GL.FindUMsb %i : i32
  spirv.CL.s_abs %i : i32
  spirv.IAdd %i, %i : i32
  spirv.IMul %i, %i : i32
  spirv.BitwiseOr %i, %i : i32
  spirv.BitwiseXor %i, %i : i32
  spirv.BitwiseAnd %i, %i : i32
  spirv.ISub %i, %i : i32
  spirv.UDiv %i, %i : i32
  spirv.SDiv %i, %i : i32
  spirv.UMod %i, %i : i32
  spirv.SRem %i, %i : i32
  spirv.SMod %i, %i : i32
  spirv.GL.UMin %i, %i : i32
  spirv.GL.SMin %i, %i : i32
  spirv.GL.UMax %i, %i : i32
  spirv.GL.SMax %i, %i : i32
  spirv.CL.s_max %i, %i : i32
  spirv.CL.u_max %i, %i : i32
  spirv.CL.s_min %i, %i : i32
  spirv.CL.u_min %i, %i : i32
  spirv.FNegate %f : f32
  spirv.GL.Round %f : f32
  spirv.GL.RoundEven %f : f32
  spirv.GL.FAbs %f : f32
  spirv.GL.FSign %f : f32
  spirv.GL.Floor %f : f32
  spirv.GL.Ceil %f : f32
  spirv.GL.Sin %f : f32
  spirv.GL.Cos %f : f32
  spirv.GL.Tan %f : f32
  spirv.GL.Asin %f : f32
  spirv.GL.Acos %f : f32
  spirv.GL.Atan %f : f32
  spirv.GL.Sinh %f : f32
  spirv.GL.Cosh %f : f32
  spirv.GL.Tanh %f : f32
  spirv.GL.Asinh %f : f32
  spirv.GL.Acosh %f : f32
  spirv.GL.Atanh %f : f32
  spirv.GL.Exp %f : f32
  spirv.GL.Log %f : f32
  spirv.GL.Exp2 %f : f32
  spirv.GL.Log2 %f : f32
  spirv.GL.Sqrt %f : f32
  spirv.GL.InverseSqrt %f : f32
  spirv.CL.acos %f : f32
  spirv.CL.acosh %f : f32
  spirv.CL.asin %f : f32
  spirv.CL.asinh %f : f32
  spirv.CL.atan %f : f32
  spirv.CL.atanh %f : f32
  spirv.CL.ceil %f : f32
  spirv.CL.cos %f : f32
  spirv.CL.cosh %f : f32
  spirv.CL.erf %f : f32
  spirv.CL.exp %f : f32
  spirv.CL.fabs %f : f32
  spirv.CL.floor %f : f32
  spirv.CL.log %f : f32
  spirv.CL.rint %f : f32
  spirv.CL.round %f : f32
  spirv.CL.rsqrt %f : f32
  spirv.CL.sin %f : f32
  spirv.CL.sinh %f : f32
  spirv.CL.sqrt %f : f32
  spirv.CL.tan %f : f32
  spirv.CL.tanh %f : f32
  spirv.FAdd %f, %f : f32
  spirv.FMul %f, %f : f32
  spirv.FSub %f, %f : f32
  spirv.FDiv %f, %f : f32
  spirv.FRem %f, %f : f32
  spirv.FMod %f, %f : f32
  spirv.GL.Pow %f, %f : f32
  spirv.GL.FMin %f, %f : f32
  spirv.GL.FMax %f, %f : f32
  spirv.CL.atan2 %f, %f : f32
  spirv.CL.fmax %f, %f : f32
  spirv.CL.fmin %f, %f : f32
  spirv.CL.pow %f, %f : f32
  spirv.GL.FClamp %f, %f, %f : f32
  spirv.GL.Fma %f, %f, %f : f32
  spirv.CL.fma %f, %f, %f : f32
  spirv.LogicalNot %b : i1
  spirv.LogicalEqual %b, %b : i1
  spirv.LogicalNotEqual %b, %b : i1
  spirv.LogicalOr %b, %b : i1
  spirv.LogicalAnd %b, %b : i1
  spirv.ShiftRightLogical %i, %i : i32, i32
  spirv.ShiftRightArithmetic %i, %i : i32, i32
  spirv.ShiftLeftLogical %i, %i : i32, i32
  spirv.IEqual %i, %i : i32
  spirv.INotEqual %i, %i : i32
  spirv.UGreaterThan %i, %i : i32
  spirv.SGreaterThan %i, %i : i32
  spirv.UGreaterThanEqual %i, %i : i32
  spirv.SGreaterThanEqual %i, %i : i32
  spirv.ULessThan %i, %i : i32
  spirv.SLessThan %i, %i : i32
  spirv.ULessThanEqual %i, %i : i32
  spirv.SLessThanEqual %i, %i : i32
  spirv.FOrdEqual %f, %f : f32
  spirv.FUnordEqual %f, %f : f32
  spirv.FOrdNotEqual %f, %f : f32
  spirv.FUnordNotEqual %f, %f : f32
  spirv.Ordered %f, %f : f32
  spirv.Unordered %f, %f : f32
  spirv.FOrdLessThan %f, %f : f32
  spirv.FUnordLessThan %f, %f : f32
  spirv.FOrdGreaterThan %f, %f : f32
  spirv.FUnordGreaterThan %f, %f : f32
  spirv.FOrdLessThanEqual %f, %f : f32
  spirv.FUnordLessThanEqual %f, %f : f32
  spirv.FOrdGreaterThanEqual %f, %f : f32
  spirv.FUnordGreaterThanEqual %f, %f : f32
  spirv.IsNan %f : f32
  spirv.IsInf %f : f32
  spirv.IsFinite %f : f32
  spirv.IAddCarry %i, %i : !spirv.struct<(i32, i32)>
  spirv.UMulExtended %i, %i : !spirv.struct<(i32, i32)>
  spirv.SMulExtended %i, %i : !spirv.struct<(i32, i32)>
  spirv.ISubBorrow %i, %i : !spirv.struct<(i32, i32)>
  spirv.UConvert %i : i32 to i64
  spirv.SConvert %i : i32 to i64
  spirv.FConvert %f : f32 to f16
  spirv.ConvertFToU %f : f32 to i16
  spirv.ConvertFToS %f : f32 to i16
  spirv.ConvertSToF %h : i16 to f32
  spirv.ConvertUToF %h : i16 to f32
  spirv.INTEL.ConvertFToBF16 %f : f32 to i16
  spirv.INTEL.ConvertBF16ToF %h : i16 to f32
  spirv.GroupIAdd <Workgroup> <Reduce> %i : i32
  spirv.GroupFAdd <Workgroup> <Reduce> %f : f32
  spirv.GroupFMin <Workgroup> <Reduce> %f : f32
  spirv.GroupUMin <Workgroup> <Reduce> %i : i32
  spirv.GroupSMin <Workgroup> <Reduce> %i : i32
  spirv.GroupFMax <Workgroup> <Reduce> %f : f32
  spirv.GroupUMax <Workgroup> <Reduce> %i : i32
  spirv.GroupSMax <Workgroup> <Reduce> %i : i32
  spirv.KHR.GroupIMul <Workgroup> <Reduce> %i : i32
  spirv.KHR.GroupFMul <Workgroup> <Reduce> %f : f32
  spirv.GroupNonUniformIAdd <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformFAdd <Subgroup> <InclusiveScan> %f : f32 -> f32
  spirv.GroupNonUniformIMul <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformFMul <Subgroup> <InclusiveScan> %f : f32 -> f32
  spirv.GroupNonUniformSMin <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformUMin <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformFMin <Subgroup> <InclusiveScan> %f : f32 -> f32
  spirv.GroupNonUniformSMax <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformUMax <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformFMax <Subgroup> <InclusiveScan> %f : f32 -> f32
  spirv.GroupNonUniformBitwiseAnd <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformBitwiseOr <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformBitwiseXor <Subgroup> <InclusiveScan> %i : i32 -> i32
  spirv.GroupNonUniformShuffle <Subgroup> %f, %i : f32, i32
  spirv.GroupNonUniformShuffleXor <Subgroup> %f, %i : f32, i32
  spirv.GroupNonUniformShuffleUp <Subgroup> %f, %i : f32, i32
  spirv.GroupNonUniformShuffleDown <Subgroup> %f, %i : f32, i32
  spirv.PtrAccessChain %p[%i] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
  spirv.InBoundsPtrAccessChain %p[%i] : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.ptr<i32, Workgroup>
  spirv.AtomicExchange <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicIAdd <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicISub <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicSMin <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicUMin <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicSMax <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicUMax <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicAnd <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicOr <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.AtomicXor <Device> <Acquire|UniformMemory> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.EXT.AtomicFAdd <Device> <None> %q, %f : !spirv.ptr<f32, Generic>
  return
}
