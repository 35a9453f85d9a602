// RUN: pyopt %s --mlir-print-op-generic | pyopt | pytranslate --mlir-to-cpp --file-id=other | FileCheck %s

emitc.include <"stdint.h">
emitc.include "mine.h"
emitc.file "other" {
  verbatim "// only on request"
}
emitc.global static const @table : !emitc.array<2x2xf32> = dense<[[0.1, 2.0], [0x7F800000, -4.0]]>
emitc.global extern @count : ui8
emitc.global @big : ui32 = 4294967295
emitc.class final @Box {
  emitc.field @size : i32 = 3
  emitc.field @data : !emitc.array<2xi8>
  emitc.func @get() -> i32 {
    %0 = get_field @size : i32
    return %0 : i32
  }
}
emitc.declare_func @operators
emitc.func @operators(%a: i32, %b: i32, %p: i1) -> i32 attributes {specifiers = ["static", "inline"]} {
  %half = "emitc.constant"() <{value = 0.5 : f64}> : () -> f64
  %0 = unary_plus %a : (i32) -> i32
  %1 = bitwise_not %0 : (i32) -> i32
  %2 = logical_not %p : i1
  %3 = bitwise_xor %a, %1 : (i32, i32) -> i32
  %4 = cmp three_way, %a, %b : (i32, i32) -> !emitc.opaque<"std::strong_ordering">
  %5 = expression %a, %b, %p : (i32, i32, i1) -> i32 {
    %s = add %a, %b : (i32, i32) -> i32
    %d = sub %a, %s : (i32, i32) -> i32
    %m = mul %d, %b : (i32, i32) -> i32
    %n = unary_minus %m : (i32) -> i32
    %k = call_opaque "f"(%n, %a) : (i32, i32) -> i32
    %t = cast %k : i32 to i8
    %u = cast %t : i8 to i32
    %c = conditional %p, %u, %a : i32
    yield %c : i32
  }
  %6 = expression %a : (i32) -> i32 {
    %s = add %a, %a : (i32, i32) -> i32
    yield %s : i32
  }
  %7 = expression %5 : (i32) -> i32 {
    %s = rem %5, %5 : (i32, i32) -> i32
    yield %s : i32
  }
  for %i = %a to %7 step %6 : i32 {
    for %j = %a to %i step %b : i32 {
      verbatim "use({}, {{ {} });" args %i, %j : i32, i32
    }
  }
  %8:2 = call_opaque "g"(%a) {args = [0 : index, 2 : i8, #emitc.opaque<"NULL">], template_args = [f32, 3]} : (i32) -> (i32, !emitc.ssize_t)
  %9 = call @operators(%3, %8#0, %2) : (i32, i32, i1) -> i32
  return %9 : i32
}
func.func @places(%i: index) -> (i32, tensor<2xi32>) {
  %box = "emitc.variable"() <{value = #emitc.opaque<"{}">}> : () -> !emitc.lvalue<!emitc.opaque<"Box">>
  %size = "emitc.member"(%box) <{member = "size"}> : (!emitc.lvalue<!emitc.opaque<"Box">>) -> !emitc.lvalue<i32>
  %address = emitc.address_of %size : !emitc.lvalue<i32>
  %again = emitc.apply "&"(%size) : (!emitc.lvalue<i32>) -> !emitc.ptr<i32>
  %value = emitc.apply "*"(%again) : (!emitc.ptr<i32>) -> i32
  %target = emitc.dereference %address : !emitc.ptr<i32>
  %limit = emitc.literal "LIMIT" : i32
  emitc.assign %limit : i32 to %target : <i32>
  %pointer = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.ptr<!emitc.opaque<"Box">>>
  %far = "emitc.member_of_ptr"(%pointer) <{member = "size"}> : (!emitc.lvalue<!emitc.ptr<!emitc.opaque<"Box">>>) -> !emitc.lvalue<i32>
  %loaded = emitc.expression %far : (!emitc.lvalue<i32>) -> i32 {
    %0 = load %far : <i32>
    yield %0 : i32
  }
  emitc.switch %loaded : i32
  case 1 {
    yield
  }
  default {
  }
  %tensor = "emitc.constant"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  return %value, %tensor : i32, tensor<2xi32>
}

// CHECK: #include <stdint.h>
// CHECK-NEXT: #include "mine.h"
// CHECK-NEXT: // only on request
// CHECK: static const float table[2][2] = {1.000000010e-01f, 2.000000000e+00f, INFINITY, -4.000000000e+00f};
// CHECK-NEXT: extern uint8_t count;
// CHECK-NEXT: uint32_t big = 4294967295;
// CHECK-NEXT: class Box final {
// CHECK-NEXT: public:
// CHECK-NEXT: int32_t size = 3;
// CHECK-NEXT: int8_t data[2];
// CHECK-NEXT: int32_t get() {
// CHECK-NEXT: return size;
// CHECK-NEXT: }
// CHECK-NEXT: };
// CHECK-NEXT: static inline int32_t operators(int32_t v1, int32_t v2, bool v3);
// CHECK-NEXT: static inline int32_t operators(int32_t v1, int32_t v2, bool v3) {
// CHECK-NEXT: double v4 = 5.00000000000000000e-01;
// CHECK-NEXT: int32_t v5 = +v1;
// CHECK-NEXT: int32_t v6 = ~v5;
// CHECK-NEXT: bool v7 = !v3;
// CHECK-NEXT: int32_t v8 = v1 ^ v6;
// CHECK-NEXT: std::strong_ordering v9 = v1 <=> v2;
// CHECK-NEXT: int32_t v10 = v3 ? (int32_t) ((int8_t) f(-((v1 - (v1 + v2)) * v2), v1)) : v1;
// CHECK-NEXT: for (int32_t i11 = v1; i11 < (v10 % v10); i11 += v1 + v1) {
// CHECK-NEXT: for (int32_t j12 = v1; j12 < i11; j12 += v2) {
// CHECK-NEXT: use(i11, { j12 });
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: int32_t v13;
// CHECK-NEXT: ssize_t v14;
// CHECK-NEXT: std::tie(v13, v14) = g<float, 3>(v1, 2, NULL);
// CHECK-NEXT: int32_t v15 = operators(v8, v13, v7);
// CHECK-NEXT: return v15;
// CHECK-NEXT: }
// CHECK-NEXT: std::tuple<int32_t, Tensor<int32_t, 2>> places(size_t v1) {
// CHECK-NEXT: Box v2 = {};
// CHECK-NEXT: int32_t* v3 = &v2.size;
// CHECK-NEXT: int32_t* v4 = &v2.size;
// CHECK-NEXT: int32_t v5 = *v4;
// CHECK-NEXT: *v3 = LIMIT;
// CHECK-NEXT: Box* v6;
// CHECK-NEXT: switch (v6->size) {
// CHECK-NEXT: case 1: {
// CHECK-NEXT: break;
// CHECK-NEXT: }
// CHECK-NEXT: default: {
// CHECK-NEXT: break;
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: Tensor<int32_t, 2> v7 = {1, 2};
// CHECK-NEXT: return std::make_tuple(v5, v7);
// CHECK-NEXT: }
