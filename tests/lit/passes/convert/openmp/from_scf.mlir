// RUN: pyopt %s --convert-scf-to-openmp=num-threads=3 | FileCheck %s --check-prefix=OMP
// RUN: pyopt %s --convert-scf-to-openmp --convert-openmp-to-llvm | FileCheck %s --check-prefix=LLVM
// RUN: pyopt %s --convert-scf-to-openmp=num-threads=3 --lower-to-llvm | pyrun -e main --entry-point-result=void | FileCheck %s

// OMP: llvm.atomicrmw add
// OMP: llvm.mlir.constant(0xFF800000 : f32)
// OMP: llvm.mlir.constant(3.40282347E+38 : f32)
// OMP: omp.parallel num_threads(
// OMP-NEXT: omp.wsloop reduction(@__scf_reduction %
// LLVM: omp.loop_nest ({{.*}}) : i64 =
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100 : index
  %zero = arith.constant 0 : i32
  %two = arith.constant 2.0 : f32
  %least = arith.constant 0xFF800000 : f32
  %r:3 = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%zero, %least, %two) -> (i32, f32, f32) {
    %v = arith.index_cast %i : index to i32
    %f = arith.sitofp %v : i32 to f32
    scf.for %k = %c0 to %i step %n {
      vector.print str ""
    }
    scf.reduce(%v, %least, %f : i32, f32, f32) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      scf.reduce.return %s : i32
    }, {
    ^bb0(%a: f32, %b: f32):
      %c = arith.cmpf ogt, %a, %b : f32
      %s = arith.select %c, %a, %b : f32
      scf.reduce.return %s : f32
    }, {
    ^bb0(%a: f32, %b: f32):
      %c = arith.cmpf ogt, %a, %b : f32
      %s = arith.select %c, %b, %a : f32
      scf.reduce.return %s : f32
    }
  }
  // CHECK: 4950
  // CHECK-NEXT: -inf
  // CHECK-NEXT: 0
  vector.print %r#0 : i32
  vector.print %r#1 : f32
  vector.print %r#2 : f32
  return
}
