// One counter numbers the strings of all passes and chunks.
// RUN: pyopt %s --split-input-file --convert-cf-to-llvm --convert-vector-to-llvm | FileCheck %s

// CHECK: @vector_print_str_1(
// CHECK: @vector_print_str(
// CHECK: @assert_msg_0(
// CHECK: @assert_msg(
func.func @first(%holds: i1) {
  vector.print str "one"
  vector.print str "two"
  cf.assert %holds, "three"
  cf.assert %holds, "four"
  return
}

// -----

// CHECK: @assert_msg_2(
// CHECK: @assert_msg(
func.func @second(%holds: i1) {
  cf.assert %holds, "five"
  cf.assert %holds, "six"
  return
}
