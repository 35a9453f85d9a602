// RUN: pyopt %s --lower-to-llvm --split-input-file --verify-diagnostics | FileCheck %s

// A program that frees nothing has its buffers freed, though one function returns a view.
// CHECK-LABEL: llvm.func @forgetful
// CHECK: llvm.call @free
func.func @forgetful(%in: memref<4xf32>, %out: memref<4xf32>) {
  %0 = memref.alloc() : memref<4xf32>
  memref.copy %in, %0 : memref<4xf32> to memref<4xf32>
  memref.copy %0, %out : memref<4xf32> to memref<4xf32>
  return
}

// CHECK-LABEL: llvm.func @same
// CHECK-NOT: llvm.call
// CHECK: llvm.return
func.func @same(%m: memref<4xf32>) -> memref<4xf32> {
  return %m : memref<4xf32>
}

// -----

// The program's own buffer is freed once, and so is the tensor's.
// CHECK-LABEL: llvm.func @mixed
// CHECK: llvm.call @use
// CHECK: llvm.call @free
// CHECK: llvm.call @free
// CHECK-NOT: llvm.call @free
// CHECK: llvm.return
func.func private @use(memref<4xf32>)
func.func @mixed(%x: f32, %i: index) -> f32 {
  %own = memref.alloc() : memref<4xf32>
  %t = tensor.from_elements %x, %x : tensor<2xf32>
  call @use(%own) : (memref<4xf32>) -> ()
  memref.dealloc %own : memref<4xf32>
  %0 = tensor.extract %t[%i] : tensor<2xf32>
  return %0 : f32
}

// -----

// Deallocation follows a loop of branches. The result is a copy, which the caller frees.
// CHECK-LABEL: llvm.func @spin
// CHECK: llvm.call @malloc
// CHECK-LABEL: llvm.func @caller
// CHECK: llvm.call @free
func.func @spin(%t: tensor<2xf32>, %c: i1) -> tensor<2xf32> {
  cf.br ^again
^again:
  cf.cond_br %c, ^again, ^done
^done:
  return %t : tensor<2xf32>
}

func.func @caller(%t: tensor<2xf32>, %c: i1, %i: index) -> f32 {
  %0 = call @spin(%t, %c) : (tensor<2xf32>, i1) -> tensor<2xf32>
  %1 = tensor.extract %0[%i] : tensor<2xf32>
  return %1 : f32
}

// -----

// It follows the branches of any dialect.
// CHECK-LABEL: llvm.func @foreign
// CHECK: llvm.call @malloc
// CHECK-LABEL: llvm.func @caller
// CHECK: llvm.call @free
func.func @foreign(%t: tensor<2xf32>) -> tensor<2xf32> {
  llvm.br ^done
^done:
  return %t : tensor<2xf32>
}

func.func @caller(%t: tensor<2xf32>, %i: index) -> f32 {
  %0 = call @foreign(%t) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tensor.extract %0[%i] : tensor<2xf32>
  return %1 : f32
}

// -----

// CHECK-LABEL: llvm.func @begun
// CHECK: llvm.call @free
// CHECK-NOT: llvm.call @free
func.func @begun(%c: i1) {
  %0 = memref.alloc() : memref<4xf32>
  bufferization.dealloc (%0 : memref<4xf32>) if (%c)
  return
}
