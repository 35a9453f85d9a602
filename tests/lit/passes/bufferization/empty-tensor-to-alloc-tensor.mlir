// RUN: pyopt %s --empty-tensor-to-alloc-tensor | filecheck %s

// CHECK: %0 = bufferization.alloc_tensor(%arg0) : tensor<?x2xf32>
// CHECK-NEXT: return %0
func.func @empty(%n: index) -> tensor<?x2xf32> {
  %0 = tensor.empty(%n) : tensor<?x2xf32>
  return %0 : tensor<?x2xf32>
}
