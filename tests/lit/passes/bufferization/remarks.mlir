// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries --remarks --verify-diagnostics > %t
// RUN: pyopt %s --one-shot-bufferize=bufferize-function-boundaries 2>&1 | diff - %t

// expected-note @below {{those contents are defined here}}
func.func @read_after_write(%t: tensor<4xf32>, %x: f32, %i: index) -> (f32, tensor<4xf32>) {
  // expected-remark @below {{copies 'tensor<4xf32>' for operand #1 of 'tensor.insert': a write in place would destroy data that is read later}}
  // expected-note @below {{'tensor.insert' writes to operand #1 here}}
  %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
  // expected-note @below {{'tensor.extract' still needs the old contents of operand #0 here}}
  %1 = tensor.extract %t[%i] : tensor<4xf32>
  return %1, %0 : f32, tensor<4xf32>
}

func.func @constant(%x: f32, %i: index) -> tensor<4xf32> {
  // expected-note @below {{the buffer of this value may not be written}}
  %c = arith.constant dense<1.0> : tensor<4xf32>
  // expected-remark @below {{a write in place would change a read-only buffer}}
  // expected-note @below {{'tensor.insert' writes to operand #1 here}}
  %0 = tensor.insert %x into %c[%i] : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// expected-note @below {{those contents are defined here}}
func.func @next_iteration(%t: tensor<4xf32>, %n: index, %step: index) {
  scf.for %i = %step to %n step %step {
    // expected-note @below {{still needs the old contents of operand #0 here, in a later iteration}}
    %x = tensor.extract %t[%i] : tensor<4xf32>
    // expected-remark @below {{allocates 'tensor<4xf32>' for operand #1 of 'linalg.fill'}}
    // expected-note @below {{'linalg.fill' writes to operand #1 here}}
    %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  }
  return
}

func.func @no_conflict(%t: tensor<4xf32>, %part: tensor<2xf32>) -> (tensor<4xf32>, tensor<2xf32>, tensor<2xf32>) {
  // expected-remark @below {{allocates 'tensor<2xf32>' for the result of 'tensor.empty'}}
  %0 = tensor.empty() : tensor<2xf32>
  // expected-remark @below {{copies 'tensor<2xf32>' as this op asks}}
  %1 = bufferization.alloc_tensor() copy(%part) : tensor<2xf32>
  // expected-remark @below {{into a slice, as it was computed elsewhere}}
  %2 = tensor.insert_slice %part into %t[0][2][1] : tensor<2xf32> into tensor<4xf32>
  return %2, %0, %1 : tensor<4xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @nothing_to_explain(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %unused = tensor.empty() : tensor<2xf32>
  %0 = tensor.extract_slice %t[1][2][1] : tensor<4xf32> to tensor<2xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<2xf32>) -> tensor<2xf32>
  %2 = tensor.insert_slice %1 into %t[1][2][1] : tensor<2xf32> into tensor<4xf32>
  return %2 : tensor<4xf32>
}
