// RUN: pyrun %s --entry-point-result=i64 | FileCheck %s

// Together, the iterations' buffers would take 800 MB.
// CHECK: {{^}}99999
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 100000 : index
  %last = memref.alloca() : memref<i64>
  omp.wsloop {
    omp.loop_nest (%i) : index = (%c0) to (%count) step (%c1) {
      %scratch = memref.alloca() : memref<1000xi64>
      %number = arith.index_cast %i : index to i64
      memref.store %number, %scratch[%c1] : memref<1000xi64>
      %loaded = memref.load %scratch[%c1] : memref<1000xi64>
      memref.store %loaded, %last[] : memref<i64>
      omp.yield
    }
  }
  %result = memref.load %last[] : memref<i64>
  return %result : i64
}
