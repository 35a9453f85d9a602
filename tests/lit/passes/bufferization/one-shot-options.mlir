// DEFINE: %{with} = pyopt %s --one-shot-bufferize=
// RUN: %{with}"" | FileCheck %s --check-prefix=DEFAULT
// RUN: %{with}"unknown-type-conversion=identity-layout-map buffer-alignment=16" | FileCheck %s --check-prefix=IDENTITY
// RUN: %{with}"bufferize-function-boundaries" | FileCheck %s --check-prefix=INFERRED
// RUN: %{with}"bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map copy-before-write" | FileCheck %s --check-prefixes=DYNAMIC,COPIES
// RUN: %{with}"bufferize-function-boundaries no-analysis-func-filter=f" | FileCheck %s --check-prefix=COPIES
// RUN: %{with}"dialect-filter=tensor,bufferization" | FileCheck %s --check-prefix=FILTER
// RUN: %{with}"use-encoding-for-memory-space" | FileCheck %s --check-prefix=SPACE
// RUN: %{with}"test-analysis-only print-conflicts dump-alias-sets" | FileCheck %s --check-prefix=BOTTOM-UP
// RUN: %{with}"test-analysis-only analysis-heuristic=top-down" | FileCheck %s --check-prefix=TOP-DOWN
// RUN: not %{with}"must-infer-memory-space" 2>&1 | FileCheck %s --check-prefix=NO-SPACE
// RUN: not %{with}"print-conflicts" 2>&1 | FileCheck %s --check-prefix=REFUSED

// DEFAULT: bufferization.to_buffer %arg0 {{.*}} to memref<4xf32, strided<[?], offset: ?>>
// DEFAULT: memref.alloc() {alignment = 64 : i64}
// IDENTITY: bufferization.to_buffer %arg0 {{.*}} to memref<4xf32>
// IDENTITY: memref.alloc() {alignment = 16 : i64}
// INFERRED: func @f(%arg0: memref<4xf32, strided<[?], offset: ?>>, {{.*}}) -> memref<4xf32> {
// INFERRED-NOT: memref.copy
// DYNAMIC: func @f({{.*}}) -> memref<4xf32, strided<[?], offset: ?>> {
// COPIES: linalg.exp
// COPIES: memref.copy
// COPIES-NEXT: memref.store
// FILTER: linalg.exp {{.*}} -> tensor<4xf32>
// FILTER: memref.store
// NO-SPACE: error: could not infer memory space
// REFUSED: error: Invalid option: 'print-conflicts' requires 'test-analysis-only'
func.func @f(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %0 = tensor.empty() : tensor<4xf32>
  %1 = linalg.exp ins(%t : tensor<4xf32>) outs(%0 : tensor<4xf32>) -> tensor<4xf32>
  %2 = tensor.insert %x into %1[%i] : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// Whichever fill is analyzed first gets the buffer.
// BOTTOM-UP-LABEL: func @rivals
// BOTTOM-UP: linalg.fill {{.*}}[DEF: result 0]{{.*}} __inplace_operands_attr__ = ["none", "false"], __opresult_alias_set_attr__
// BOTTOM-UP: linalg.fill {{.*}}[CONFL-WRITE: 1]{{.*}} __inplace_operands_attr__ = ["none", "true"]
// TOP-DOWN-LABEL: func @rivals
// TOP-DOWN: linalg.fill {__inplace_operands_attr__ = ["none", "true"]}
// TOP-DOWN: linalg.fill {__inplace_operands_attr__ = ["none", "false"]}
// SPACE: memref.alloc() {alignment = 64 : i64} : memref<4xf32, 3>
!t = tensor<4xf32, 3>
func.func @rivals(%x: f32) -> (!t, !t) {
  %0 = bufferization.alloc_tensor() : !t
  %1 = linalg.fill ins(%x : f32) outs(%0 : !t) -> !t
  %2 = linalg.fill ins(%x : f32) outs(%0 : !t) -> !t
  return %1, %2 : !t, !t
}
