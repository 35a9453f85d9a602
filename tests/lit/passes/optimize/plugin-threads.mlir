// RUN: pyopt %s --load-dialect-plugin=%S/Inputs/squares.py --optimize=threads=3 | FileCheck %s
// RUN: pyopt %s --load-dialect-plugin=%S/Inputs/squares.py --tile-for-threads=threads=3 --remarks --verify-diagnostics | FileCheck %s --check-prefix=TENSORS
// RUN: pyrun %s --load-dialect-plugin=%S/Inputs/squares.py --optimize --threads=3 --entry-point-result=i64 | FileCheck %s --check-prefix=RESULT

// CHECK: func.func private @on_tensors_distinct_worker
// TENSORS: scf.forall ({{.*}}) in (3) shared_outs
// TENSORS: "my.square"
// TENSORS: tensor.parallel_insert_slice
func.func @on_tensors(%x: tensor<?xi64>, %out: tensor<?xi64>) -> tensor<?xi64> {
  %y = "my.square"(%x, %out) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  return %y : tensor<?xi64>
}

// Only the version for buffers that do not overlap has threads.
// CHECK-LABEL: func.func private @on_buffers_distinct_worker
// CHECK-NOT: overlapping_worker
func.func @on_buffers(%x: memref<200000xi64>, %out: memref<200000xi64>) {
  // expected-remark @below {{not threaded: its operands may overlap}}
  "my.square"(%x, %out) : (memref<200000xi64>, memref<200000xi64>) -> ()
  return
}

// The sum of the squares below 200,000.
// RESULT: 2666646666700000
func.func @main() -> i64 {
  %size = arith.constant 200000 : index
  %zero = arith.constant dense<0> : tensor<i64>
  %x = tensor.generate %size {
  ^bb0(%i: index):
    %number = arith.index_cast %i : index to i64
    tensor.yield %number : i64
  } : tensor<?xi64>
  %out = tensor.empty(%size) : tensor<?xi64>
  %y = call @on_tensors(%x, %out) : (tensor<?xi64>, tensor<?xi64>) -> tensor<?xi64>
  %sum = linalg.reduce { arith.addi } ins(%y : tensor<?xi64>) outs(%zero : tensor<i64>) dimensions = [0]
  %result = tensor.extract %sum[] : tensor<i64>
  return %result : i64
}
