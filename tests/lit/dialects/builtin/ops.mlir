// RUN: pyopt %s --mlir-print-op-generic | pyopt --mlir-print-local-scope | grep . > %t
// RUN: grep -v ^// %s | diff - %t
module {
  func.func @ops(%arg0: i32, %arg1: f32) {
    %0 = builtin.unrealized_conversion_cast to i8
    %1:2 = builtin.unrealized_conversion_cast %arg0, %arg1 : i32, f32 to f32, i32 {note}
    return
  }
}
