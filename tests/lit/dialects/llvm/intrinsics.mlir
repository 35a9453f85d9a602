// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  llvm.func @ops(%arg0: i32, %arg1: i32, %arg2: f32, %arg3: f32, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: i1, %arg7: i64, %arg8: i8, %arg9: vector<4xi32>, %arg10: vector<4xf32>, %arg11: vector<4xi1>, %arg12: vector<4x!llvm.ptr>, %arg13: vector<4xf64>, %arg14: vector<4xi64>, %arg15: !llvm.token, %arg16: vector<[4]xi32>) {
    %0 = llvm.intr.experimental.constrained.sitofp %arg0 towardzero maytrap : i32 to f32
    %1 = llvm.intr.experimental.constrained.uitofp %arg0 towardzero maytrap : i32 to f32
    %2 = llvm.intr.coro.align : i64
    %3 = llvm.intr.coro.size : i64
    %4 = llvm.intr.coro.begin %arg15, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %5 = llvm.intr.coro.free %arg15, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %6 = llvm.intr.coro.end %arg4, %arg6, %arg15 : (!llvm.ptr, i1, !llvm.token) -> i1
    %7 = llvm.intr.coro.promise %arg4, %arg0, %arg6 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    llvm.intr.coro.resume %arg4 : !llvm.ptr
    %8 = llvm.intr.coro.save %arg4 : (!llvm.ptr) -> !llvm.token
    %9 = llvm.intr.coro.suspend %arg15, %arg6 : i8
    %10 = llvm.intr.eh.typeid.for %arg4 : (!llvm.ptr) -> i32
    %11 = llvm.intr.acos(%arg2) : (f32) -> f32
    %12 = llvm.intr.asin(%arg2) : (f32) -> f32
    %13 = llvm.intr.atan(%arg2) : (f32) -> f32
    %14 = llvm.intr.ceil(%arg2) : (f32) -> f32
    %15 = llvm.intr.cos(%arg2) : (f32) -> f32
    %16 = llvm.intr.cosh(%arg2) : (f32) -> f32
    %17 = llvm.intr.exp(%arg2) : (f32) -> f32
    %18 = llvm.intr.exp10(%arg2) : (f32) -> f32
    %19 = llvm.intr.exp2(%arg2) : (f32) -> f32
    %20 = llvm.intr.fabs(%arg2) : (f32) -> f32
    %21 = llvm.intr.floor(%arg2) : (f32) -> f32
    %22 = llvm.intr.log(%arg2) : (f32) -> f32
    %23 = llvm.intr.log10(%arg2) : (f32) -> f32
    %24 = llvm.intr.log2(%arg2) : (f32) -> f32
    %25 = llvm.intr.nearbyint(%arg2) : (f32) -> f32
    %26 = llvm.intr.rint(%arg2) : (f32) -> f32
    %27 = llvm.intr.round(%arg2) : (f32) -> f32
    %28 = llvm.intr.roundeven(%arg2) : (f32) -> f32
    %29 = llvm.intr.sin(%arg2) : (f32) -> f32
    %30 = llvm.intr.sinh(%arg2) : (f32) -> f32
    %31 = llvm.intr.sqrt(%arg2) : (f32) -> f32
    %32 = llvm.intr.tan(%arg2) : (f32) -> f32
    %33 = llvm.intr.tanh(%arg2) : (f32) -> f32
    %34 = llvm.intr.trunc(%arg2) : (f32) -> f32
    %35 = llvm.intr.atan2(%arg2, %arg3) : (f32, f32) -> f32
    %36 = llvm.intr.copysign(%arg2, %arg3) : (f32, f32) -> f32
    %37 = llvm.intr.maximum(%arg2, %arg3) : (f32, f32) -> f32
    %38 = llvm.intr.maxnum(%arg2, %arg3) : (f32, f32) -> f32
    %39 = llvm.intr.minimum(%arg2, %arg3) : (f32, f32) -> f32
    %40 = llvm.intr.minnum(%arg2, %arg3) : (f32, f32) -> f32
    %41 = llvm.intr.pow(%arg2, %arg3) : (f32, f32) -> f32
    %42 = llvm.intr.fma(%arg2, %arg3, %arg2) : (f32, f32, f32) -> f32
    %43 = llvm.intr.fmuladd(%arg2, %arg3, %arg2) : (f32, f32, f32) -> f32
    %44 = llvm.intr.frexp(%arg2) : (f32) -> !llvm.struct<(f32, i32)>
    %45 = llvm.intr.sincos(%arg2) : (f32) -> !llvm.struct<(f32, f32)>
    %46 = "llvm.intr.is.fpclass"(%arg2) <{bit = 3 : i32}> : (f32) -> i1
    %47 = llvm.intr.ldexp(%arg2, %arg0) : (f32, i32) -> f32
    %48 = llvm.intr.powi(%arg2, %arg0) : (f32, i32) -> f32
    %49 = llvm.intr.llrint(%arg2) : (f32) -> i64
    %50 = llvm.intr.llround(%arg2) : (f32) -> i64
    %51 = llvm.intr.lrint(%arg2) : (f32) -> i64
    %52 = llvm.intr.lround(%arg2) : (f32) -> i64
    %53 = "llvm.intr.annotation"(%arg0, %arg4, %arg5, %arg1) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
    llvm.intr.debugtrap
    llvm.intr.trap
    %54 = llvm.intr.expect %arg0, %arg1 : i32
    %55 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
    %56 = "llvm.intr.ptr.annotation"(%arg4, %arg5, %arg5, %arg0, %arg5) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    "llvm.intr.var.annotation"(%arg4, %arg5, %arg5, %arg0, %arg5) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    %57 = llvm.intr.ssa.copy %arg0 : i32
    %58 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
    %59 = llvm.intr.bswap(%arg0) : (i32) -> i32
    %60 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    %61 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (i32) -> i32
    %62 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %63 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = false}> : (i32) -> i32
    %64 = llvm.intr.fshl(%arg0, %arg1, %arg0) : (i32, i32, i32) -> i32
    %65 = llvm.intr.fshr(%arg0, %arg1, %arg0) : (i32, i32, i32) -> i32
    %66 = llvm.intr.sadd.sat(%arg0, %arg1) : (i32, i32) -> i32
    %67 = llvm.intr.smax(%arg0, %arg1) : (i32, i32) -> i32
    %68 = llvm.intr.smin(%arg0, %arg1) : (i32, i32) -> i32
    %69 = llvm.intr.sshl.sat(%arg0, %arg1) : (i32, i32) -> i32
    %70 = llvm.intr.ssub.sat(%arg0, %arg1) : (i32, i32) -> i32
    %71 = llvm.intr.uadd.sat(%arg0, %arg1) : (i32, i32) -> i32
    %72 = llvm.intr.umax(%arg0, %arg1) : (i32, i32) -> i32
    %73 = llvm.intr.umin(%arg0, %arg1) : (i32, i32) -> i32
    %74 = llvm.intr.ushl.sat(%arg0, %arg1) : (i32, i32) -> i32
    %75 = llvm.intr.usub.sat(%arg0, %arg1) : (i32, i32) -> i32
    %76 = llvm.intr.ucmp(%arg0, %arg1) : (i32, i32) -> i8
    %77 = "llvm.intr.sadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %78 = "llvm.intr.smul.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %79 = "llvm.intr.ssub.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %80 = "llvm.intr.uadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %81 = "llvm.intr.umul.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %82 = "llvm.intr.usub.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %83 = llvm.intr.launder.invariant.group %arg4 : !llvm.ptr
    %84 = llvm.intr.strip.invariant.group %arg4 : !llvm.ptr
    %85 = "llvm.intr.threadlocal.address"(%arg4) : (!llvm.ptr) -> !llvm.ptr
    llvm.intr.lifetime.start %arg4 : !llvm.ptr
    llvm.intr.lifetime.end %arg4 : !llvm.ptr
    llvm.intr.stackrestore %arg4 : !llvm.ptr
    llvm.intr.vastart %arg4 : !llvm.ptr
    llvm.intr.vaend %arg4 : !llvm.ptr
    "llvm.intr.memcpy"(%arg4, %arg5, %arg7) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memmove"(%arg4, %arg5, %arg7) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memset"(%arg4, %arg8, %arg7) <{isVolatile = true}> : (!llvm.ptr, i8, i64) -> ()
    "llvm.intr.memset.inline"(%arg4, %arg8) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()
    "llvm.intr.prefetch"(%arg4) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    %86 = "llvm.intr.experimental.vp.strided.load"(%arg4, %arg7, %arg11, %arg0) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xi32>
    "llvm.intr.experimental.vp.strided.store"(%arg9, %arg4, %arg7, %arg11, %arg0) : (vector<4xi32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    %87 = "llvm.intr.vp.add"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %88 = "llvm.intr.vp.and"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %89 = "llvm.intr.vp.ashr"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %90 = "llvm.intr.vp.lshr"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %91 = "llvm.intr.vp.mul"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %92 = "llvm.intr.vp.or"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %93 = "llvm.intr.vp.sdiv"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %94 = "llvm.intr.vp.shl"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %95 = "llvm.intr.vp.smax"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %96 = "llvm.intr.vp.smin"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %97 = "llvm.intr.vp.srem"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %98 = "llvm.intr.vp.sub"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %99 = "llvm.intr.vp.udiv"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %100 = "llvm.intr.vp.umax"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %101 = "llvm.intr.vp.umin"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %102 = "llvm.intr.vp.urem"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %103 = "llvm.intr.vp.xor"(%arg9, %arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %104 = "llvm.intr.vp.fdiv"(%arg10, %arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %105 = "llvm.intr.vp.fmul"(%arg10, %arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %106 = "llvm.intr.vp.frem"(%arg10, %arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %107 = "llvm.intr.vp.fsub"(%arg10, %arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %108 = "llvm.intr.vp.fma"(%arg10, %arg10, %arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %109 = "llvm.intr.vp.fmuladd"(%arg10, %arg10, %arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %110 = "llvm.intr.vp.fneg"(%arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %111 = "llvm.intr.vp.fpext"(%arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    %112 = "llvm.intr.vp.fptrunc"(%arg13, %arg11, %arg0) : (vector<4xf64>, vector<4xi1>, i32) -> vector<4xf32>
    %113 = "llvm.intr.vp.fptosi"(%arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %114 = "llvm.intr.vp.fptoui"(%arg10, %arg11, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %115 = "llvm.intr.vp.sitofp"(%arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %116 = "llvm.intr.vp.uitofp"(%arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %117 = "llvm.intr.vp.sext"(%arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %118 = "llvm.intr.vp.zext"(%arg9, %arg11, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi64>
    %119 = "llvm.intr.vp.trunc"(%arg14, %arg11, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi32>
    %120 = "llvm.intr.vp.inttoptr"(%arg14, %arg11, %arg0) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    %121 = "llvm.intr.vp.ptrtoint"(%arg12, %arg11, %arg0) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>
    %122 = "llvm.intr.vp.load"(%arg4, %arg11, %arg0) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xi32>
    "llvm.intr.vp.store"(%arg9, %arg4, %arg11, %arg0) : (vector<4xi32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    %123 = "llvm.intr.vp.merge"(%arg11, %arg9, %arg9, %arg0) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    %124 = "llvm.intr.vp.select"(%arg11, %arg9, %arg9, %arg0) : (vector<4xi1>, vector<4xi32>, vector<4xi32>, i32) -> vector<4xi32>
    %125 = "llvm.intr.vp.reduce.add"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %126 = "llvm.intr.vp.reduce.and"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %127 = "llvm.intr.vp.reduce.mul"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %128 = "llvm.intr.vp.reduce.or"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %129 = "llvm.intr.vp.reduce.smax"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %130 = "llvm.intr.vp.reduce.smin"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %131 = "llvm.intr.vp.reduce.umax"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %132 = "llvm.intr.vp.reduce.umin"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %133 = "llvm.intr.vp.reduce.xor"(%arg1, %arg9, %arg11, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %134 = "llvm.intr.vp.reduce.fadd"(%arg2, %arg10, %arg11, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %135 = "llvm.intr.vp.reduce.fmax"(%arg2, %arg10, %arg11, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %136 = "llvm.intr.vp.reduce.fmin"(%arg2, %arg10, %arg11, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %137 = "llvm.intr.vp.reduce.fmul"(%arg2, %arg10, %arg11, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %138 = llvm.intr.get.active.lane.mask %arg0, %arg1 : i32, i32 to vector<4xi1>
    "llvm.intr.masked.compressstore"(%arg9, %arg4, %arg11) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
    %139 = "llvm.intr.masked.expandload"(%arg4, %arg11, %arg9) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    %140 = llvm.intr.masked.load %arg4, %arg11, %arg9 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
    llvm.intr.masked.scatter %arg9, %arg12, %arg11 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
    llvm.intr.masked.store %arg9, %arg4, %arg11 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
    llvm.intr.matrix.column.major.store %arg10, %arg4, <stride = %arg7> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
    %141 = llvm.intr.matrix.transpose %arg10 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
    %142 = "llvm.intr.vector.deinterleave2"(%arg9) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
    %143 = llvm.intr.vector.insert %arg9, %arg16[4] : vector<4xi32> into vector<[4]xi32>
    %144 = "llvm.intr.vector.interleave2"(%arg9, %arg9) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
    %145 = "llvm.intr.vector.reduce.add"(%arg9) : (vector<4xi32>) -> i32
    %146 = "llvm.intr.vector.reduce.and"(%arg9) : (vector<4xi32>) -> i32
    %147 = "llvm.intr.vector.reduce.mul"(%arg9) : (vector<4xi32>) -> i32
    %148 = "llvm.intr.vector.reduce.or"(%arg9) : (vector<4xi32>) -> i32
    %149 = "llvm.intr.vector.reduce.smax"(%arg9) : (vector<4xi32>) -> i32
    %150 = "llvm.intr.vector.reduce.smin"(%arg9) : (vector<4xi32>) -> i32
    %151 = "llvm.intr.vector.reduce.umax"(%arg9) : (vector<4xi32>) -> i32
    %152 = "llvm.intr.vector.reduce.umin"(%arg9) : (vector<4xi32>) -> i32
    %153 = "llvm.intr.vector.reduce.xor"(%arg9) : (vector<4xi32>) -> i32
    %154 = "llvm.intr.vector.reduce.fadd"(%arg2, %arg10) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %155 = "llvm.intr.vector.reduce.fmul"(%arg2, %arg10) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %156 = llvm.intr.vector.reduce.fmax(%arg10) : (vector<4xf32>) -> f32
    %157 = llvm.intr.vector.reduce.fmaximum(%arg10) : (vector<4xf32>) -> f32
    %158 = llvm.intr.vector.reduce.fmin(%arg10) : (vector<4xf32>) -> f32
    %159 = llvm.intr.vector.reduce.fminimum(%arg10) : (vector<4xf32>) -> f32
    %160 = llvm.intr.stepvector : vector<4xi32>
    %161 = "llvm.intr.vscale"() : () -> i64
    llvm.return
  }
}
