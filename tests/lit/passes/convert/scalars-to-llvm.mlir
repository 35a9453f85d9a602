// RUN: pyopt %s --convert-arith-to-llvm --convert-math-to-llvm --convert-index-to-llvm \
// RUN:   --convert-ub-to-llvm --convert-complex-to-llvm=complex-range=basic | FileCheck %s
// RUN: pyopt %s --convert-index-to-llvm=index-bitwidth=32 \
// RUN:   --convert-math-to-llvm=approximate-log1p=false \
// RUN:   --convert-complex-to-llvm=complex-range=improved | FileCheck %s --check-prefix=OPTIONS

// CHECK-LABEL: @flags
// CHECK-NEXT: llvm.add %arg0, %arg0 overflow<nsw> {note} : i32
// CHECK-NEXT: llvm.sdiv exact
// CHECK-NEXT: llvm.fmul %arg1, %arg1 {fastmathFlags = #llvm.fastmath<nnan>}
// CHECK-NEXT: llvm.intr.experimental.constrained.fptrunc %{{.*}} tonearest ignore
// CHECK-NEXT: llvm.mlir.poison : i32
func.func @flags(%i: i32, %x: f32) {
  %0 = arith.addi %i, %i overflow<nsw> {note} : i32
  %1 = arith.divsi %0, %i exact : i32
  %2 = arith.mulf %x, %x fastmath<nnan> : f32
  %3 = arith.truncf %2 to_nearest_even : f32 to f16
  %4 = ub.poison : i32
  return
}

// CHECK-LABEL: @rows
// CHECK: llvm.extractvalue %{{.*}}[0, 0]
// CHECK: llvm.intr.log(%{{.*}}) : (vector<4xf32>)
// CHECK: llvm.insertvalue %{{.*}}[0, 1]
// OPTIONS: math.log1p
func.func @rows(%v: vector<1x2x4xf32>) -> vector<1x2x4xf32> {
  %0 = math.log1p %v : vector<1x2x4xf32>
  return %0 : vector<1x2x4xf32>
}

// CHECK-LABEL: @floats_that_llvm_lacks
// CHECK-NEXT: arith.sitofp
// CHECK-NEXT: arith.negf
func.func @floats_that_llvm_lacks(%i: i8) -> f8E5M2 {
  %0 = arith.sitofp %i : i8 to f8E5M2
  %1 = arith.negf %0 : f8E5M2
  return %1 : f8E5M2
}

// CHECK: llvm.mlir.constant(64 : i64)
// OPTIONS: llvm.mlir.constant(32 : i32)
func.func @width() -> index {
  %0 = index.sizeof
  return %0 : index
}

// CHECK-LABEL: @quotient
// CHECK-NOT: llvm.intr.fabs
// OPTIONS: llvm.intr.fabs
func.func @quotient(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %0 = complex.div %a, %b : complex<f32>
  return %0 : complex<f32>
}

// Ops that are alike share one lowering, which must not reach those that differ.
// CHECK-LABEL: @alike
// CHECK: %[[A:.*]] = llvm.sub %arg0, %arg1 : i32
// CHECK-NEXT: %[[B:.*]] = llvm.sub %arg1, %[[A]] : i32
// CHECK-NEXT: %[[C:.*]] = llvm.sub %[[B]], %arg0 overflow<nuw> : i32
// CHECK-NEXT: llvm.sub %[[C]], %arg1 {note} : i32
// CHECK-COUNT-4: llvm.fneg %{{.*}} : vector<3xf32>
func.func @alike(%a: i32, %b: i32, %v: vector<2x3xf32>, %w: vector<2x3xf32>) {
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %0 : i32
  %2 = arith.subi %1, %a overflow<nuw> : i32
  %3 = arith.subi %2, %b {note} : i32
  %4 = arith.negf %v : vector<2x3xf32>
  %5 = arith.negf %w : vector<2x3xf32>
  return
}
