// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

pdl_interp.func @matcher(%op: !pdl.operation) {
  %v = pdl_interp.get_operand 0 of %op
  %vs = pdl_interp.get_operands of %op : !pdl.range<value>
  %r = pdl_interp.get_result 1 of %op
  %rs = pdl_interp.get_results 2 of %op : !pdl.value
  %a = pdl_interp.get_attribute "k" of %op
  %t = pdl_interp.get_attribute_type of %a
  %ts = pdl_interp.get_value_type of %vs : !pdl.range<type>
  %def = pdl_interp.get_defining_op of %v : !pdl.value
  %users = pdl_interp.get_users of %r : !pdl.value
  %second = pdl_interp.extract 1 of %vs : !pdl.value
  pdl_interp.are_equal %v, %r : !pdl.value -> ^a, ^end
^a:
  pdl_interp.is_not_null %def : !pdl.operation -> ^b, ^end
^b:
  pdl_interp.check_attribute %a is 1 : i8 -> ^c, ^end
^c:
  pdl_interp.check_type %t is f32 -> ^d, ^end
^d:
  pdl_interp.check_types %ts are [i1, i2] -> ^e, ^end
^e:
  pdl_interp.check_operation_name of %op is "my.a" -> ^f, ^end
^f:
  pdl_interp.check_operand_count of %op is at_least 2 -> ^g, ^end
^g:
  pdl_interp.check_result_count of %op is 3 -> ^h, ^end
^h:
  %made = pdl_interp.apply_constraint "odd"(%a : !pdl.attribute) : !pdl.type {isNegated = true} -> ^i, ^end
^i:
  pdl_interp.switch_attribute %a to [1, "two"](^j, ^end) -> ^end
^j:
  pdl_interp.switch_type %t to [f32](^k) -> ^end
^k:
  pdl_interp.switch_types %ts to [[f32], []](^l, ^end) -> ^end
^l:
  pdl_interp.switch_operation_name of %def to ["my.b"](^m) -> ^end
^m:
  pdl_interp.switch_operand_count of %def to dense<[0, 2]> : vector<2xi32>(^n, ^end) -> ^end
^n:
  pdl_interp.switch_result_count of %def to dense<1> : vector<1xi32>(^o) -> ^end
^o:
  pdl_interp.foreach %user : !pdl.operation in %users {
    pdl_interp.record_match @rewriter(%user : !pdl.operation) : benefit(3), generatedOps(["my.c"]), loc([%op, %user]), root("my.a") -> ^next
  ^next:
    pdl_interp.continue
  } -> ^p
^p:
  pdl_interp.branch ^end
^end:
  pdl_interp.finalize
}
pdl_interp.func @rewriter(%op: !pdl.operation, %v: !pdl.value) {
  %a = pdl_interp.create_attribute "text"
  %t = pdl_interp.create_type i32
  %ts = pdl_interp.create_types [i8, i16]
  %joined = pdl_interp.create_range %t, %ts : !pdl.type, !pdl.range<type>
  %new = pdl_interp.create_operation "my.c"(%v : !pdl.value) {"k" = %a} -> (%joined : !pdl.range<type>)
  %sum = pdl_interp.create_operation "arith.addi"(%v, %v : !pdl.value, !pdl.value) -> <inferred>
  %made = pdl_interp.apply_rewrite "make"(%new : !pdl.operation) : !pdl.value
  pdl_interp.replace %op with (%made : !pdl.value)
  pdl_interp.erase %sum
  pdl_interp.finalize
}

// CHECK: pdl_interp.func @matcher(%arg0: !pdl.operation) {
// CHECK-NEXT: %0 = pdl_interp.get_operand 0 of %arg0
// CHECK-NEXT: %1 = pdl_interp.get_operands of %arg0 : !pdl.range<value>
// CHECK-NEXT: %2 = pdl_interp.get_result 1 of %arg0
// CHECK-NEXT: %3 = pdl_interp.get_results 2 of %arg0 : !pdl.value
// CHECK-NEXT: %4 = pdl_interp.get_attribute "k" of %arg0
// CHECK-NEXT: %5 = pdl_interp.get_attribute_type of %4
// CHECK-NEXT: %6 = pdl_interp.get_value_type of %1 : !pdl.range<type>
// CHECK-NEXT: %7 = pdl_interp.get_defining_op of %0 : !pdl.value
// CHECK-NEXT: %8 = pdl_interp.get_users of %2 : !pdl.value
// CHECK-NEXT: %9 = pdl_interp.extract 1 of %1 : !pdl.value
// CHECK-NEXT: pdl_interp.are_equal %0, %2 : !pdl.value -> ^bb1, ^bb17
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: pdl_interp.is_not_null %7 : !pdl.operation -> ^bb2, ^bb17
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: pdl_interp.check_attribute %4 is 1 : i8 -> ^bb3, ^bb17
// CHECK-NEXT: ^bb3:
// CHECK-NEXT: pdl_interp.check_type %5 is f32 -> ^bb4, ^bb17
// CHECK-NEXT: ^bb4:
// CHECK-NEXT: pdl_interp.check_types %6 are [i1, i2] -> ^bb5, ^bb17
// CHECK-NEXT: ^bb5:
// CHECK-NEXT: pdl_interp.check_operation_name of %arg0 is "my.a" -> ^bb6, ^bb17
// CHECK-NEXT: ^bb6:
// CHECK-NEXT: pdl_interp.check_operand_count of %arg0 is at_least 2 -> ^bb7, ^bb17
// CHECK-NEXT: ^bb7:
// CHECK-NEXT: pdl_interp.check_result_count of %arg0 is 3 -> ^bb8, ^bb17
// CHECK-NEXT: ^bb8:
// CHECK-NEXT: %10 = pdl_interp.apply_constraint "odd"(%4 : !pdl.attribute) : !pdl.type {isNegated = true} -> ^bb9, ^bb17
// CHECK-NEXT: ^bb9:
// CHECK-NEXT: pdl_interp.switch_attribute %4 to [1, "two"](^bb10, ^bb17) -> ^bb17
// CHECK-NEXT: ^bb10:
// CHECK-NEXT: pdl_interp.switch_type %5 to [f32](^bb11) -> ^bb17
// CHECK-NEXT: ^bb11:
// CHECK-NEXT{LITERAL}: pdl_interp.switch_types %6 to [[f32], []](^bb12, ^bb17) -> ^bb17
// CHECK-NEXT: ^bb12:
// CHECK-NEXT: pdl_interp.switch_operation_name of %7 to ["my.b"](^bb13) -> ^bb17
// CHECK-NEXT: ^bb13:
// CHECK-NEXT: pdl_interp.switch_operand_count of %7 to dense<[0, 2]> : vector<2xi32>(^bb14, ^bb17) -> ^bb17
// CHECK-NEXT: ^bb14:
// CHECK-NEXT: pdl_interp.switch_result_count of %7 to dense<1> : vector<1xi32>(^bb15) -> ^bb17
// CHECK-NEXT: ^bb15:
// CHECK-NEXT: pdl_interp.foreach %arg1 : !pdl.operation in %8 {
// CHECK-NEXT: pdl_interp.record_match @rewriter(%arg1 : !pdl.operation) : benefit(3), generatedOps(["my.c"]), loc([%arg0, %arg1]), root("my.a") -> ^bb1
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: pdl_interp.continue
// CHECK-NEXT: } -> ^bb16
// CHECK-NEXT: ^bb16:
// CHECK-NEXT: pdl_interp.branch ^bb17
// CHECK-NEXT: ^bb17:
// CHECK-NEXT: pdl_interp.finalize
// CHECK-NEXT: }
// CHECK-NEXT: pdl_interp.func @rewriter(%arg0: !pdl.operation, %arg1: !pdl.value) {
// CHECK-NEXT: %0 = pdl_interp.create_attribute "text"
// CHECK-NEXT: %1 = pdl_interp.create_type i32
// CHECK-NEXT: %2 = pdl_interp.create_types [i8, i16]
// CHECK-NEXT: %3 = pdl_interp.create_range %1, %2 : !pdl.type, !pdl.range<type>
// CHECK-NEXT: %4 = pdl_interp.create_operation "my.c"(%arg1 : !pdl.value) {"k" = %0}  -> (%3 : !pdl.range<type>)
// CHECK-NEXT: %5 = pdl_interp.create_operation "arith.addi"(%arg1, %arg1 : !pdl.value, !pdl.value)  -> <inferred>
// CHECK-NEXT: %6 = pdl_interp.apply_rewrite "make"(%4 : !pdl.operation) : !pdl.value
// CHECK-NEXT: pdl_interp.replace %arg0 with (%6 : !pdl.value)
// CHECK-NEXT: pdl_interp.erase %5
// CHECK-NEXT: pdl_interp.finalize
// CHECK-NEXT: }
