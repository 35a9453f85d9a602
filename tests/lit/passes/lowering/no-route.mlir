// RUN: pyopt %s --lower-to-llvm --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @unknown() {
  // expected-error @below {{cannot lower 'my.op' to LLVM: no pass consumes it}}
  // expected-note @below {{a plugin can register one, with consumes="my.op"}}
  "my.op"() : () -> ()
  return
}

// -----

func.func @declined(%v: vector<[2]x2xf32>) -> vector<[2]x2xf32> {
  // expected-error @below {{cannot lower 'vector.fma' to LLVM: --convert-vector-to-llvm left it as it is}}
  %0 = vector.fma %v, %v, %v : vector<[2]x2xf32>
  return %0 : vector<[2]x2xf32>
}

// -----

func.func @strided_dma(%a: memref<8xf32>, %b: memref<8xf32>, %tag: memref<i32>, %n: index) {
  // expected-error @below {{only different memory spaces say which side is strided}}
  memref.dma_start %a[%n], %b[%n], %n, %tag[], %n, %n : memref<8xf32>, memref<8xf32>, memref<i32>
  return
}

// -----

func.func @cast(%x: i32) -> f32 {
  // expected-error @below {{no pass turns 'i32' into 'f32'}}
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  return %0 : f32
}
