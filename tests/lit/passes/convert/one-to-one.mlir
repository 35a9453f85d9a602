// RUN: pyopt %s --convert-arith-to-llvm --convert-math-to-llvm --convert-index-to-llvm | FileCheck %s

// CHECK-LABEL: @arith
func.func @arith(%c: i1, %i: i32, %j: i32, %x: f32, %y: f32) {
  %0 = arith.addi %i, %j : i32        // CHECK: = llvm.add %
  %1 = arith.subi %i, %j : i32        // CHECK: = llvm.sub %
  %2 = arith.muli %i, %j : i32        // CHECK: = llvm.mul %
  %3 = arith.divsi %i, %j : i32       // CHECK: = llvm.sdiv %
  %4 = arith.divui %i, %j : i32       // CHECK: = llvm.udiv %
  %5 = arith.remsi %i, %j : i32       // CHECK: = llvm.srem %
  %6 = arith.remui %i, %j : i32       // CHECK: = llvm.urem %
  %7 = arith.andi %i, %j : i32        // CHECK: = llvm.and %
  %8 = arith.ori %i, %j : i32         // CHECK: = llvm.or %
  %9 = arith.xori %i, %j : i32        // CHECK: = llvm.xor %
  %10 = arith.shli %i, %j : i32       // CHECK: = llvm.shl %
  %11 = arith.shrsi %i, %j : i32      // CHECK: = llvm.ashr %
  %12 = arith.shrui %i, %j : i32      // CHECK: = llvm.lshr %
  %13 = arith.maxsi %i, %j : i32      // CHECK: = llvm.intr.smax(
  %14 = arith.maxui %i, %j : i32      // CHECK: = llvm.intr.umax(
  %15 = arith.minsi %i, %j : i32      // CHECK: = llvm.intr.smin(
  %16 = arith.minui %i, %j : i32      // CHECK: = llvm.intr.umin(
  %17 = arith.addf %x, %y : f32       // CHECK: = llvm.fadd %
  %18 = arith.subf %x, %y : f32       // CHECK: = llvm.fsub %
  %19 = arith.mulf %x, %y : f32       // CHECK: = llvm.fmul %
  %20 = arith.divf %x, %y : f32       // CHECK: = llvm.fdiv %
  %21 = arith.remf %x, %y : f32       // CHECK: = llvm.frem %
  %22 = arith.maximumf %x, %y : f32   // CHECK: = llvm.intr.maximum(
  %23 = arith.minimumf %x, %y : f32   // CHECK: = llvm.intr.minimum(
  %24 = arith.maxnumf %x, %y : f32    // CHECK: = llvm.intr.maxnum(
  %25 = arith.minnumf %x, %y : f32    // CHECK: = llvm.intr.minnum(
  %26 = arith.negf %x : f32           // CHECK: = llvm.fneg %
  %27 = arith.select %c, %i, %j : i32 // CHECK: = llvm.select %
  %28 = arith.extsi %i : i32 to i64   // CHECK: = llvm.sext %
  %29 = arith.extui %i : i32 to i64   // CHECK: = llvm.zext %
  %30 = arith.trunci %i : i32 to i8   // CHECK: = llvm.trunc %
  %31 = arith.extf %x : f32 to f64    // CHECK: = llvm.fpext %
  %32 = arith.sitofp %i : i32 to f32  // CHECK: = llvm.sitofp %
  %33 = arith.uitofp %i : i32 to f32  // CHECK: = llvm.uitofp %
  %34 = arith.fptosi %x : f32 to i32  // CHECK: = llvm.fptosi %
  %35 = arith.fptoui %x : f32 to i32  // CHECK: = llvm.fptoui %
  return
}

// CHECK-LABEL: @math
func.func @math(%i: i32, %x: f32, %y: f32) {
  %0 = math.absf %x : f32            // CHECK: = llvm.intr.fabs(
  %1 = math.acos %x : f32            // CHECK: = llvm.intr.acos(
  %2 = math.asin %x : f32            // CHECK: = llvm.intr.asin(
  %3 = math.atan %x : f32            // CHECK: = llvm.intr.atan(
  %4 = math.ceil %x : f32            // CHECK: = llvm.intr.ceil(
  %5 = math.cos %x : f32             // CHECK: = llvm.intr.cos(
  %6 = math.cosh %x : f32            // CHECK: = llvm.intr.cosh(
  %7 = math.exp %x : f32             // CHECK: = llvm.intr.exp(
  %8 = math.exp2 %x : f32            // CHECK: = llvm.intr.exp2(
  %9 = math.floor %x : f32           // CHECK: = llvm.intr.floor(
  %10 = math.log %x : f32            // CHECK: = llvm.intr.log(
  %11 = math.log10 %x : f32          // CHECK: = llvm.intr.log10(
  %12 = math.log2 %x : f32           // CHECK: = llvm.intr.log2(
  %13 = math.round %x : f32          // CHECK: = llvm.intr.round(
  %14 = math.roundeven %x : f32      // CHECK: = llvm.intr.roundeven(
  %15 = math.sin %x : f32            // CHECK: = llvm.intr.sin(
  %16 = math.sinh %x : f32           // CHECK: = llvm.intr.sinh(
  %17 = math.sqrt %x : f32           // CHECK: = llvm.intr.sqrt(
  %18 = math.tan %x : f32            // CHECK: = llvm.intr.tan(
  %19 = math.tanh %x : f32           // CHECK: = llvm.intr.tanh(
  %20 = math.trunc %x : f32          // CHECK: = llvm.intr.trunc(
  %21 = math.atan2 %x, %y : f32      // CHECK: = llvm.intr.atan2(
  %22 = math.copysign %x, %y : f32   // CHECK: = llvm.intr.copysign(
  %23 = math.powf %x, %y : f32       // CHECK: = llvm.intr.pow(
  %24 = math.ctpop %i : i32          // CHECK: = llvm.intr.ctpop(
  %25 = math.fma %x, %y, %x : f32    // CHECK: = llvm.intr.fma(
  %26 = math.fpowi %x, %i : f32, i32 // CHECK: = llvm.intr.powi(
  return
}

// CHECK-LABEL: @index
func.func @index(%i: index, %j: index) {
  %0 = index.add %i, %j   // CHECK: = llvm.add %
  %1 = index.sub %i, %j   // CHECK: = llvm.sub %
  %2 = index.mul %i, %j   // CHECK: = llvm.mul %
  %3 = index.divs %i, %j  // CHECK: = llvm.sdiv %
  %4 = index.divu %i, %j  // CHECK: = llvm.udiv %
  %5 = index.rems %i, %j  // CHECK: = llvm.srem %
  %6 = index.remu %i, %j  // CHECK: = llvm.urem %
  %7 = index.maxs %i, %j  // CHECK: = llvm.intr.smax(
  %8 = index.maxu %i, %j  // CHECK: = llvm.intr.umax(
  %9 = index.mins %i, %j  // CHECK: = llvm.intr.smin(
  %10 = index.minu %i, %j // CHECK: = llvm.intr.umin(
  %11 = index.shl %i, %j  // CHECK: = llvm.shl %
  %12 = index.shrs %i, %j // CHECK: = llvm.ashr %
  %13 = index.shru %i, %j // CHECK: = llvm.lshr %
  %14 = index.and %i, %j  // CHECK: = llvm.and %
  %15 = index.or %i, %j   // CHECK: = llvm.or %
  %16 = index.xor %i, %j  // CHECK: = llvm.xor %
  return
}
