// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  llvm.func @ops(%arg0: i32, %arg1: i32, %arg2: f32, %arg3: f32, %arg4: !llvm.ptr, %arg5: !llvm.ptr, %arg6: i1, %arg7: i64, %arg8: i8, %arg9: vector<4xi32>, %arg10: vector<4xf32>, %arg11: vector<4xi1>, %arg12: vector<4x!llvm.ptr>, %arg13: vector<4xf64>, %arg14: vector<4xi64>, %arg15: !llvm.token, %arg16: vector<[4]xi32>) {
    %0 = llvm.add %arg0, %arg1 : i32
    %1 = llvm.and %arg0, %arg1 : i32
    %2 = llvm.ashr %arg0, %arg1 : i32
    %3 = llvm.lshr %arg0, %arg1 : i32
    %4 = llvm.mul %arg0, %arg1 : i32
    %5 = llvm.sdiv %arg0, %arg1 : i32
    %6 = llvm.srem %arg0, %arg1 : i32
    %7 = llvm.sub %arg0, %arg1 : i32
    %8 = llvm.urem %arg0, %arg1 : i32
    %9 = llvm.xor %arg0, %arg1 : i32
    %10 = llvm.fadd %arg2, %arg3 : f32
    %11 = llvm.fdiv %arg2, %arg3 : f32
    %12 = llvm.fmul %arg2, %arg3 : f32
    %13 = llvm.frem %arg2, %arg3 : f32
    %14 = llvm.fsub %arg2, %arg3 : f32
    %15 = llvm.fneg %arg2 : f32
    %16 = llvm.extractelement %arg9[%arg0 : i32] : vector<4xi32>
    %17 = llvm.addrspacecast %arg4 : !llvm.ptr to !llvm.ptr<1>
    %18 = llvm.bitcast %arg2 : f32 to i32
    %19 = llvm.fptosi %arg2 : f32 to i32
    %20 = llvm.fptoui %arg2 : f32 to i32
    %21 = llvm.fpext %arg2 : f32 to f64
    %22 = llvm.fptrunc %arg2 : f32 to f16
    %23 = llvm.ptrtoint %arg4 : !llvm.ptr to i64
    %24 = llvm.sext %arg0 : i32 to i64
    %25 = llvm.sitofp %arg0 : i32 to f32
    %26 = llvm.uitofp %arg0 : i32 to f32
    %27 = llvm.mlir.poison : i32
    llvm.return
  }
}
