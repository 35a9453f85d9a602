// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops(%arg0: i32, %arg1: i32, %arg2: f32, %arg3: f32, %arg4: f8E8M0FNU, %arg5: f4E2M1FN) {
    %0 = arith.andi %arg0, %arg1 : i32
    %1 = arith.ceildivsi %arg0, %arg1 : i32
    %2 = arith.ceildivui %arg0, %arg1 : i32
    %3 = arith.divsi %arg0, %arg1 : i32
    %4 = arith.divui %arg0, %arg1 : i32
    %5 = arith.floordivsi %arg0, %arg1 : i32
    %6 = arith.maxsi %arg0, %arg1 : i32
    %7 = arith.maxui %arg0, %arg1 : i32
    %8 = arith.minsi %arg0, %arg1 : i32
    %9 = arith.minui %arg0, %arg1 : i32
    %10 = arith.xori %arg0, %arg1 : i32
    %11 = arith.ori %arg0, %arg1 : i32
    %12 = arith.remsi %arg0, %arg1 : i32
    %13 = arith.remui %arg0, %arg1 : i32
    %14 = arith.shli %arg0, %arg1 : i32
    %15 = arith.shrui %arg0, %arg1 : i32
    %16 = arith.divf %arg2, %arg3 : f32
    %17 = arith.maxnumf %arg2, %arg3 : f32
    %18 = arith.minimumf %arg2, %arg3 : f32
    %19 = arith.minnumf %arg2, %arg3 : f32
    %20 = arith.remf %arg2, %arg3 : f32
    %21 = arith.negf %arg2 : f32
    %low, %high = arith.mului_extended %arg0, %arg1 : i32
    %22 = arith.cmpi ule, %arg0, %arg1 : i32
    %23 = arith.extf %arg2 : f32 to f64
    %24 = arith.index_castui %arg0 : i32 to index
    %25 = arith.scaling_extf %arg5, %arg4 : f4E2M1FN, f8E8M0FNU to f32
    %26 = arith.extsi %arg0 : i32 to i64
    %27 = arith.extui %arg0 : i32 to i64
    %28 = arith.bitcast %arg2 : f32 to i32
    %29 = arith.fptosi %arg2 : f32 to i32
    %30 = arith.fptoui %arg2 : f32 to i32
    %31 = arith.sitofp %arg0 : i32 to f32
    %32 = arith.uitofp %arg0 : i32 to f32
    return
  }
}
