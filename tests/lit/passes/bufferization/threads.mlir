// RUN: pyopt %s --one-shot-bufferize=test-analysis-only | FileCheck %s

// CHECK-LABEL: @iterations
// CHECK-COUNT-3: tensor.insert {{.*}} ["none", "false"]
func.func @iterations(%x: i32, %n: index, %out: memref<i32>) {
  %a = tensor.splat %x : tensor<i32>
  %b = tensor.splat %x : tensor<i32>
  %c = tensor.empty() : tensor<i32>
  affine.parallel (%i) = (0) to (4) {
    %old = tensor.extract %a[] : tensor<i32>
    %new = tensor.insert %old into %a[] : tensor<i32>
  }
  omp.wsloop {
    omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
      %old = tensor.extract %b[] : tensor<i32>
      %new = tensor.insert %old into %b[] : tensor<i32>
      omp.yield
    }
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    %new = tensor.insert %x into %c[] : tensor<i32>
    %own = tensor.extract %new[] : tensor<i32>
  }
  return
}

// The task may read after the second insertion, but not before the first.
// CHECK-LABEL: @task
// CHECK: tensor.insert {{.*}} ["none", "true"]
// CHECK: tensor.insert {{.*}} ["none", "false"]
func.func @task(%x: i32, %y: i32) {
  %empty = tensor.empty() : tensor<i32>
  %first = tensor.insert %x into %empty[] : tensor<i32>
  %token = async.execute {
    %read = tensor.extract %first[] : tensor<i32>
    async.yield
  }
  %second = tensor.insert %y into %first[] : tensor<i32>
  return
}
