// RUN: pyopt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @one_block(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @one_block(%x: i32) -> i32 {
  %0 = scf.execute_region -> i32 {
    %1 = arith.muli %x, %x : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// CHECK-LABEL: @yields_condition(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: return %0 : i1
func.func @yields_condition(%c: i1, %x: i32) -> i1 {
  %0 = scf.if %c -> i1 {
    %false = arith.cmpi ne, %x, %x : i32
    scf.yield %false : i1
  } else {
    %true = arith.cmpi eq, %x, %x : i32
    scf.yield %true : i1
  }
  return %0 : i1
}

// CHECK-LABEL: @size_of_shared_output(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
// CHECK-NEXT: return %dim : index
func.func @size_of_shared_output(%t: tensor<?xf32>, %part: tensor<1xf32>, %n: index) -> index {
  %zero = arith.constant 0 : index
  %0 = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %1 = tensor.dim %0, %zero : tensor<?xf32>
  return %1 : index
}
