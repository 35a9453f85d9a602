// Control flow, instructions and intrinsics.
// The file is written as it is printed, so both forms must give it back.
// RUN: sed '1,/^$/d' %s | grep . > %t
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -
// RUN: pyopt %t --split-input-file --allow-unregistered-dialect --mlir-print-op-generic | pyopt --split-input-file --allow-unregistered-dialect | grep . | diff -w %t -

module {
  llvm.func @pers(...) -> i32
  llvm.func @g(i32) -> i32
  llvm.func @flow(%arg0: i32, %arg1: i1, %arg2: !llvm.ptr, %arg3: i128, %arg4: i8) -> i32 attributes {personality = @pers} {
    %0 = llvm.invoke fastcc @g(%arg0) to ^bb1(%arg0 : i32) unwind ^bb2 ["x"(%arg0 : i32), "y"()] : (i32 {llvm.noundef}) -> i32
  ^bb1(%1: i32):  // 4 preds: ^bb0, ^bb3, ^bb4, ^bb8
    llvm.invoke %arg2(%arg0) to ^bb3 unwind ^bb2 vararg(!llvm.func<void (...)>) : !llvm.ptr, (i32) -> ()
  ^bb2:  // 2 preds: ^bb0, ^bb1
    %2 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
    llvm.resume %2 : !llvm.struct<(ptr, i32)>
  ^bb3:  // pred: ^bb1
    llvm.blocktag <id = 1>
    %3 = llvm.blockaddress <function = @flow, tag = <id = 1>> : !llvm.ptr
    %4 = llvm.mlir.zero : !llvm.ptr
    %5 = llvm.mlir.undef : !llvm.array<1 x ptr>
    %6 = llvm.landingpad (catch %4 : !llvm.ptr) (filter %5 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
    llvm.indirectbr %3 : !llvm.ptr, [
    ^bb1(%arg0 : i32),
    ^bb4
    ]
  ^bb4:  // pred: ^bb3
    llvm.switch %arg0 : i32, ^bb5 [
      -1: ^bb1(%arg0 : i32),
      7: ^bb5
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb5:  // 2 preds: ^bb4, ^bb4
    llvm.switch %arg4 : i8, ^bb6 [
    ]
  ^bb6:  // pred: ^bb5
    llvm.switch %arg1 : i1, ^bb7 [
      -1: ^bb7
    ]
  ^bb7:  // 2 preds: ^bb6, ^bb6
    llvm.switch %arg3 : i128, ^bb8 [
      -5: ^bb8
    ]
  ^bb8:  // 2 preds: ^bb7, ^bb7
    llvm.cond_br %arg1 weights([1, 2]), ^bb1(%arg0 : i32), ^bb9
  ^bb9:  // pred: ^bb8
    llvm.indirectbr %arg2 : !llvm.ptr, []
  }
}

// -----
module {
  llvm.func @v(i32, ...) -> i32
  llvm.func @ins(%arg0: i32, %arg1: f32, %arg2: !llvm.ptr, %arg3: vector<4xf32>, %arg4: i1, %arg5: vector<4x!llvm.ptr>, %arg6: !llvm.struct<(i32, array<2 x f32>)>) {
    %0 = llvm.udiv exact %arg0, %arg0 : i32
    %1 = llvm.or disjoint %arg0, %arg0 : i32
    %2 = llvm.shl %arg0, %arg0 : i32
    %3 = llvm.trunc %arg0 overflow<nuw> : i32 to i8
    %4 = llvm.zext nneg %arg0 : i32 to i64
    %5 = llvm.fcmp "_true" %arg3, %arg3 {fastmathFlags = #llvm.fastmath<nnan>} : vector<4xf32>
    %6 = llvm.icmp "eq" %arg5, %arg5 {a} : vector<4x!llvm.ptr>
    %7 = llvm.alloca inalloca %arg0 x f32 : (i32) -> !llvm.ptr<5>
    %8 = llvm.getelementptr nusw|nuw %arg2[0, 1, %arg0] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
    %9 = llvm.load volatile %arg2 atomic syncscope("s") acquire invariant invariant_group dereferenceable<bytes = 4, mayBeNull = true> {alignment = 8 : i64, nontemporal} : !llvm.ptr -> !llvm.ptr
    llvm.store volatile %arg0, %arg2 atomic release invariant_group {alignment = 4 : i64} : i32, !llvm.ptr
    %10 = llvm.atomicrmw volatile _and %arg2, %arg0 syncscope("a") seq_cst : !llvm.ptr, i32
    %11 = llvm.cmpxchg weak volatile %arg2, %arg0, %arg0 acq_rel monotonic : !llvm.ptr, i32
    llvm.fence syncscope("a") release
    %12 = llvm.extractvalue %arg6[1, 0] : !llvm.struct<(i32, array<2 x f32>)>
    %13 = llvm.insertvalue %arg1, %arg6[1, 1] : !llvm.struct<(i32, array<2 x f32>)>
    %14 = llvm.shufflevector %arg3, %arg3 [0, -1, 7] : vector<4xf32>
    %15 = llvm.insertelement %arg1, %arg3[%arg0 : i32] : vector<4xf32>
    %16 = llvm.inttoptr %arg0 dereferenceable<bytes = 2> : i32 to !llvm.ptr
    %17 = llvm.call coldcc musttail @v(%arg0, %arg1) vararg(!llvm.func<i32 (i32, ...)>) ["a"(%arg0, %arg1 : i32, f32)] {fastmathFlags = #llvm.fastmath<fast>, no_unwind} : (i32, f32 {llvm.noundef}) -> (i32 {llvm.zeroext})
    llvm.call tail %arg2(%arg0) : !llvm.ptr, (i32 {llvm.noundef}) -> ()
    %18 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{elementtype = i32}] {a} "x", "=r,*m" %arg2 : (!llvm.ptr) -> i32
    llvm.inline_asm asm_dialect = att "", ""  : () -> ()
    %19 = llvm.call_intrinsic "llvm.x"(%arg0) ["a"()] {fastmathFlags = #llvm.fastmath<nsz>} : (i32 {llvm.noundef}) -> i32
    %20 = llvm.va_arg %arg2 : (!llvm.ptr) -> i32
    %21 = llvm.mlir.none : !llvm.token
    %22 = llvm.select %arg4, %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nsz>} : i1, f32
    %23 = llvm.mlir.constant([[1 : i32, 2.000000e+00 : f32], #llvm.zero]) : !llvm.array<2 x struct<(i32, f32)>>
    %24 = llvm.mlir.constant(1.000000e+00 : f8E5M2) : i8
    %25 = llvm.mlir.constant(true) : i1
    llvm.intr.assume %arg4 ["align"(%arg2, %arg0 : !llvm.ptr, i32)] : i1
    llvm.intr.assume %arg4 : i1
    llvm.intr.ubsantrap <{failureKind = 1 : i8}>
    %26 = llvm.intr.expect.with.probability %arg0, %arg0, 5.000000e-01 : i32
    %27 = llvm.intr.invariant.start 4, %arg2 : !llvm.ptr
    llvm.intr.invariant.end %27, 4, %arg2 : !llvm.ptr
    llvm.intr.vacopy %arg2 to %27 : !llvm.ptr, !llvm.ptr
    %28 = llvm.intr.experimental.constrained.fptrunc %arg1 upward strict : f32 to f16
    %29 = llvm.intr.experimental.constrained.fpext %arg1 ignore : f32 to f64
    %30 = llvm.intr.stacksave : !llvm.ptr
    "llvm.intr.memcpy.inline"(%arg2, %arg2) <{isVolatile = false, len = 3 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
    %31 = llvm.intr.coro.id %arg0, %arg2, %arg2, %arg2 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %32 = llvm.intr.masked.gather %arg5, %5 {alignment = 1 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>
    %33 = "llvm.intr.vp.fadd"(%arg3, %arg3, %5, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %34 = llvm.intr.vector.extract %arg3[0] : vector<2xf32> from vector<4xf32>
    %35 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i32
    %36 = llvm.intr.matrix.multiply %arg3, %arg3 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %37 = llvm.intr.ptrmask %arg2, %arg0 : (!llvm.ptr, i32) -> !llvm.ptr
    %38 = llvm.intr.scmp(%arg0, %arg0) : (i32, i32) -> i2
    %39 = llvm.freeze %arg0 : i32
    llvm.return
  }
}
