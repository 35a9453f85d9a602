// RUN: pyopt %s --mlir-print-op-generic | pyopt --convert-math-to-emitc --convert-to-emitc --reconcile-unrealized-casts | pyopt --mlir-print-op-generic | pyopt | FileCheck %s

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1,2],[3,4]]>
memref.global @scalar : memref<f32> = dense<1.5>
func.func private @ext(i32) -> i32
func.func @ints(%a: i32, %b: i32, %i: index, %j: index, %p: i1, %u: i8) -> i32 {
  %c = arith.constant 7 : i32
  %ci = arith.constant 7 : index
  %0 = arith.addi %a, %b : i32
  %1 = arith.muli %a, %c overflow<nsw> : i32
  %2 = arith.subi %i, %j : index
  %3 = arith.divsi %a, %b : i32
  %4 = arith.remui %a, %b : i32
  %5 = arith.andi %a, %b : i32
  %6 = arith.xori %p, %p : i1
  %66 = arith.ori %p, %6 : i1
  %7 = arith.shli %a, %b : i32
  %8 = arith.shrsi %i, %j : index
  %9 = arith.cmpi ult, %a, %b : i32
  %10 = arith.cmpi slt, %i, %j : index
  %11 = arith.select %p, %a, %b : i32
  %12 = arith.trunci %a : i32 to i8
  %13 = arith.trunci %a : i32 to i1
  %14 = arith.extsi %u : i8 to i32
  %15 = arith.extui %p : i1 to i32
  %16 = arith.index_cast %a : i32 to index
  %17 = arith.index_castui %i : index to i8
  %18 = arith.index_cast %i : index to i32
  %19 = func.call @ext(%a) : (i32) -> i32
  return %0 : i32
}
func.func @floats(%x: f32, %y: f32, %a: i32) {
  %0 = arith.addf %x, %y : f32
  %1 = arith.negf %x : f32
  %2 = arith.cmpf olt, %x, %y : f32
  %3 = arith.cmpf uge, %x, %y : f32
  %4 = arith.cmpf ord, %x, %y : f32
  %5 = arith.cmpf uno, %x, %y : f32
  %6 = arith.cmpf true, %x, %y : f32
  %7 = arith.fptoui %x : f32 to i32
  %8 = arith.uitofp %a : i32 to f32
  %9 = arith.extf %x : f32 to f64
  %10 = math.floor %x : f32
  return
}
func.func @memory(%m: memref<4x2xf32>, %i: index, %n: index, %p: i1) -> f32 {
  %a = memref.alloca() : memref<4x2xf32>
  %h = memref.alloc() {alignment = 64} : memref<4x2xf32>
  memref.copy %m, %a : memref<4x2xf32> to memref<4x2xf32>
  %g = memref.get_global @table : memref<2x2xi32>
  %s = memref.get_global @scalar : memref<f32>
  %v = memref.load %m[%i, %i] : memref<4x2xf32>
  %r = scf.for %k = %i to %n step %n iter_args(%t = %v) -> f32 {
    %w = scf.if %p -> f32 { scf.yield %t : f32 } else { scf.yield %v : f32 }
    memref.store %w, %a[%k, %i] : memref<4x2xf32>
    scf.yield %w : f32
  }
  %q = scf.index_switch %i -> f32 case 2 { scf.yield %v : f32 } default { scf.yield %r : f32 }
  %z = scf.while (%t = %q) : (f32) -> f32 { 
    %e = arith.addf %t, %t : f32
    scf.condition(%p) %e : f32 } do { ^bb0(%o: f32): 
    %f = arith.mulf %o, %o : f32
    scf.yield %f : f32 }
  return %z : f32
}

// CHECK{LITERAL}: emitc.global static const @table : !emitc.array<2x2xi32> = dense<[[1, 2], [3, 4]]>
// CHECK-NEXT: emitc.global extern @scalar : f32 = 1.500000e+00
// CHECK-NEXT: emitc.func private @ext(i32) -> i32 attributes {specifiers = ["extern"]}
// CHECK-NEXT: emitc.func @ints(%arg0: i32, %arg1: i32, %arg2: !emitc.size_t, %arg3: !emitc.size_t, %arg4: i1, %arg5: i8) -> i32 {
// CHECK-NEXT: %0 = "emitc.constant"() <{value = 7 : i32}> : () -> i32
// CHECK-NEXT: %1 = "emitc.constant"() <{value = 7 : index}> : () -> !emitc.size_t
// CHECK-NEXT: %2 = cast %arg0 : i32 to ui32
// CHECK-NEXT: %3 = cast %arg1 : i32 to ui32
// CHECK-NEXT: %4 = add %2, %3 : (ui32, ui32) -> ui32
// CHECK-NEXT: %5 = cast %4 : ui32 to i32
// CHECK-NEXT: %6 = mul %arg0, %0 : (i32, i32) -> i32
// CHECK-NEXT: %7 = sub %arg2, %arg3 : (!emitc.size_t, !emitc.size_t) -> !emitc.size_t
// CHECK-NEXT: %8 = div %arg0, %arg1 : (i32, i32) -> i32
// CHECK-NEXT: %9 = cast %arg0 : i32 to ui32
// CHECK-NEXT: %10 = cast %arg1 : i32 to ui32
// CHECK-NEXT: %11 = rem %9, %10 : (ui32, ui32) -> ui32
// CHECK-NEXT: %12 = cast %11 : ui32 to i32
// CHECK-NEXT: %13 = cast %arg0 : i32 to ui32
// CHECK-NEXT: %14 = cast %arg1 : i32 to ui32
// CHECK-NEXT: %15 = bitwise_and %13, %14 : (ui32, ui32) -> ui32
// CHECK-NEXT: %16 = cast %15 : ui32 to i32
// CHECK-NEXT: %17 = "emitc.constant"() <{value = false}> : () -> i1
// CHECK-NEXT: %18 = bitwise_or %arg4, %17 : (i1, i1) -> i1
// CHECK-NEXT: %19 = cast %arg0 : i32 to ui32
// CHECK-NEXT: %20 = cast %arg1 : i32 to ui32
// CHECK-NEXT: %21 = "emitc.constant"() <{value = 32 : ui32}> : () -> ui32
// CHECK-NEXT: %22 = cmp lt, %20, %21 : (ui32, ui32) -> i1
// CHECK-NEXT: %23 = "emitc.constant"() <{value = 0 : ui32}> : () -> ui32
// CHECK-NEXT: %24 = expression %19, %20, %22, %23 : (ui32, ui32, i1, ui32) -> ui32 {
// CHECK-NEXT: %58 = bitwise_left_shift %19, %20 : (ui32, ui32) -> ui32
// CHECK-NEXT: %59 = conditional %22, %58, %23 : ui32
// CHECK-NEXT: yield %59 : ui32
// CHECK-NEXT: }
// CHECK-NEXT: %25 = cast %24 : ui32 to i32
// CHECK-NEXT: %26 = cast %arg2 : !emitc.size_t to !emitc.ptrdiff_t
// CHECK-NEXT: %27 = "emitc.constant"() <{value = 8 : index}> : () -> !emitc.size_t
// CHECK-NEXT: %28 = call_opaque "sizeof"(%27) : (!emitc.size_t) -> !emitc.size_t
// CHECK-NEXT: %29 = mul %27, %28 : (!emitc.size_t, !emitc.size_t) -> !emitc.size_t
// CHECK-NEXT: %30 = cmp lt, %arg3, %29 : (!emitc.size_t, !emitc.size_t) -> i1
// CHECK-NEXT: %31 = "emitc.constant"() <{value = 0 : index}> : () -> !emitc.ptrdiff_t
// CHECK-NEXT: %32 = expression %26, %arg3, %30, %31 : (!emitc.ptrdiff_t, !emitc.size_t, i1, !emitc.ptrdiff_t) -> !emitc.ptrdiff_t {
// CHECK-NEXT: %58 = bitwise_right_shift %26, %arg3 : (!emitc.ptrdiff_t, !emitc.size_t) -> !emitc.ptrdiff_t
// CHECK-NEXT: %59 = conditional %30, %58, %31 : !emitc.ptrdiff_t
// CHECK-NEXT: yield %59 : !emitc.ptrdiff_t
// CHECK-NEXT: }
// CHECK-NEXT: %33 = cast %32 : !emitc.ptrdiff_t to !emitc.size_t
// CHECK-NEXT: %34 = cast %arg0 : i32 to ui32
// CHECK-NEXT: %35 = cast %arg1 : i32 to ui32
// CHECK-NEXT: %36 = cmp lt, %34, %35 : (ui32, ui32) -> i1
// CHECK-NEXT: %37 = cast %arg2 : !emitc.size_t to !emitc.ptrdiff_t
// CHECK-NEXT: %38 = cast %arg3 : !emitc.size_t to !emitc.ptrdiff_t
// CHECK-NEXT: %39 = cmp lt, %37, %38 : (!emitc.ptrdiff_t, !emitc.ptrdiff_t) -> i1
// CHECK-NEXT: %40 = conditional %arg4, %arg0, %arg1 : i32
// CHECK-NEXT: %41 = cast %arg0 : i32 to ui32
// CHECK-NEXT: %42 = cast %41 : ui32 to ui8
// CHECK-NEXT: %43 = cast %42 : ui8 to i8
// CHECK-NEXT: %44 = "emitc.constant"() <{value = 1 : i32}> : () -> i32
// CHECK-NEXT: %45 = bitwise_and %arg0, %44 : (i32, i32) -> i32
// CHECK-NEXT: %46 = cast %45 : i32 to i1
// CHECK-NEXT: %47 = cast %arg5 : i8 to i32
// CHECK-NEXT: %48 = cast %arg4 : i1 to ui1
// CHECK-NEXT: %49 = cast %48 : ui1 to ui32
// CHECK-NEXT: %50 = cast %49 : ui32 to i32
// CHECK-NEXT: %51 = cast %arg0 : i32 to !emitc.ptrdiff_t
// CHECK-NEXT: %52 = cast %51 : !emitc.ptrdiff_t to !emitc.size_t
// CHECK-NEXT: %53 = cast %arg2 : !emitc.size_t to ui8
// CHECK-NEXT: %54 = cast %53 : ui8 to i8
// CHECK-NEXT: %55 = cast %arg2 : !emitc.size_t to !emitc.ptrdiff_t
// CHECK-NEXT: %56 = cast %55 : !emitc.ptrdiff_t to i32
// CHECK-NEXT: %57 = call @ext(%arg0) : (i32) -> i32
// CHECK-NEXT: return %5 : i32
// CHECK-NEXT: }
// CHECK-NEXT: emitc.func @floats(%arg0: f32, %arg1: f32, %arg2: i32) {
// CHECK-NEXT: %0 = add %arg0, %arg1 : (f32, f32) -> f32
// CHECK-NEXT: %1 = unary_minus %arg0 : (f32) -> f32
// CHECK-NEXT: %2 = cmp lt, %arg0, %arg1 : (f32, f32) -> i1
// CHECK-NEXT: %3 = cmp eq, %arg0, %arg0 : (f32, f32) -> i1
// CHECK-NEXT: %4 = cmp eq, %arg1, %arg1 : (f32, f32) -> i1
// CHECK-NEXT: %5 = logical_and %3, %4 : i1, i1
// CHECK-NEXT: %6 = logical_and %5, %2 : i1, i1
// CHECK-NEXT: %7 = cmp ge, %arg0, %arg1 : (f32, f32) -> i1
// CHECK-NEXT: %8 = cmp ne, %arg0, %arg0 : (f32, f32) -> i1
// CHECK-NEXT: %9 = cmp ne, %arg1, %arg1 : (f32, f32) -> i1
// CHECK-NEXT: %10 = logical_or %8, %9 : i1, i1
// CHECK-NEXT: %11 = logical_or %10, %7 : i1, i1
// CHECK-NEXT: %12 = cmp eq, %arg0, %arg0 : (f32, f32) -> i1
// CHECK-NEXT: %13 = cmp eq, %arg1, %arg1 : (f32, f32) -> i1
// CHECK-NEXT: %14 = logical_and %12, %13 : i1, i1
// CHECK-NEXT: %15 = cmp ne, %arg0, %arg0 : (f32, f32) -> i1
// CHECK-NEXT: %16 = cmp ne, %arg1, %arg1 : (f32, f32) -> i1
// CHECK-NEXT: %17 = logical_or %15, %16 : i1, i1
// CHECK-NEXT: %18 = "emitc.constant"() <{value = true}> : () -> i1
// CHECK-NEXT: %19 = cast %arg0 : f32 to ui32
// CHECK-NEXT: %20 = cast %19 : ui32 to i32
// CHECK-NEXT: %21 = cast %arg2 : i32 to ui32
// CHECK-NEXT: %22 = cast %21 : ui32 to f32
// CHECK-NEXT: %23 = cast %arg0 : f32 to f64
// CHECK-NEXT: %24 = call_opaque "floorf"(%arg0) : (f32) -> f32
// CHECK-NEXT: return
// CHECK-NEXT: }
// CHECK-NEXT: emitc.func @memory(%arg0: !emitc.array<4x2xf32>, %arg1: !emitc.size_t, %arg2: !emitc.size_t, %arg3: i1) -> f32 {
// CHECK-NEXT: %0 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.array<4x2xf32>
// CHECK-NEXT: %1 = call_opaque "sizeof"() {args = [f32]} : () -> !emitc.size_t
// CHECK-NEXT: %2 = "emitc.constant"() <{value = 8 : index}> : () -> index
// CHECK-NEXT: %3 = mul %1, %2 : (!emitc.size_t, index) -> !emitc.size_t
// CHECK-NEXT: %4 = "emitc.constant"() <{value = 64 : index}> : () -> !emitc.size_t
// CHECK-NEXT: %5 = call_opaque "aligned_alloc"(%4, %3) : (!emitc.size_t, !emitc.size_t) -> !emitc.ptr<!emitc.opaque<"void">>
// CHECK-NEXT: %6 = cast %5 : !emitc.ptr<!emitc.opaque<"void">> to !emitc.ptr<f32>
// CHECK-NEXT: %7 = "emitc.constant"() <{value = 0 : index}> : () -> index
// CHECK-NEXT: %8 = subscript %arg0[%7, %7] : (!emitc.array<4x2xf32>, index, index) -> !emitc.lvalue<f32>
// CHECK-NEXT: %9 = address_of %8 : !emitc.lvalue<f32>
// CHECK-NEXT: %10 = "emitc.constant"() <{value = 0 : index}> : () -> index
// CHECK-NEXT: %11 = subscript %0[%10, %10] : (!emitc.array<4x2xf32>, index, index) -> !emitc.lvalue<f32>
// CHECK-NEXT: %12 = address_of %11 : !emitc.lvalue<f32>
// CHECK-NEXT: %13 = call_opaque "sizeof"() {args = [f32]} : () -> !emitc.size_t
// CHECK-NEXT: %14 = "emitc.constant"() <{value = 8 : index}> : () -> index
// CHECK-NEXT: %15 = mul %13, %14 : (!emitc.size_t, index) -> !emitc.size_t
// CHECK-NEXT: call_opaque "memcpy"(%12, %9, %15) : (!emitc.ptr<f32>, !emitc.ptr<f32>, !emitc.size_t) -> ()
// CHECK-NEXT: %16 = get_global @table : !emitc.array<2x2xi32>
// CHECK-NEXT: %17 = get_global @scalar : !emitc.lvalue<f32>
// CHECK-NEXT: %18 = address_of %17 : !emitc.lvalue<f32>
// CHECK-NEXT: %19 = subscript %arg0[%arg1, %arg1] : (!emitc.array<4x2xf32>, !emitc.size_t, !emitc.size_t) -> !emitc.lvalue<f32>
// CHECK-NEXT: %20 = load %19 : <f32>
// CHECK-NEXT: %21 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<f32>
// CHECK-NEXT: assign %20 : f32 to %21 : <f32>
// CHECK-NEXT: %22 = cast %arg1 : !emitc.size_t to !emitc.ptrdiff_t
// CHECK-NEXT: %23 = cast %arg2 : !emitc.size_t to !emitc.ptrdiff_t
// CHECK-NEXT: %24 = cast %arg2 : !emitc.size_t to !emitc.ptrdiff_t
// CHECK-NEXT: for %arg4 = %22 to %23 step %24  : !emitc.ptrdiff_t {
// CHECK-NEXT: %32 = cast %arg4 : !emitc.ptrdiff_t to !emitc.size_t
// CHECK-NEXT: %33 = load %21 : <f32>
// CHECK-NEXT: %34 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<f32>
// CHECK-NEXT: if %arg3 {
// CHECK-NEXT: assign %33 : f32 to %34 : <f32>
// CHECK-NEXT: } else {
// CHECK-NEXT: assign %20 : f32 to %34 : <f32>
// CHECK-NEXT: }
// CHECK-NEXT: %35 = load %34 : <f32>
// CHECK-NEXT: %36 = subscript %0[%32, %arg1] : (!emitc.array<4x2xf32>, !emitc.size_t, !emitc.size_t) -> !emitc.lvalue<f32>
// CHECK-NEXT: assign %35 : f32 to %36 : <f32>
// CHECK-NEXT: assign %35 : f32 to %21 : <f32>
// CHECK-NEXT: }
// CHECK-NEXT: %25 = load %21 : <f32>
// CHECK-NEXT: %26 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<f32>
// CHECK-NEXT: switch %arg1 : !emitc.size_t
// CHECK-NEXT: case 2 {
// CHECK-NEXT: assign %20 : f32 to %26 : <f32>
// CHECK-NEXT: yield
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: assign %25 : f32 to %26 : <f32>
// CHECK-NEXT: }
// CHECK-NEXT: %27 = load %26 : <f32>
// CHECK-NEXT: %28 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<f32>
// CHECK-NEXT: %29 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<f32>
// CHECK-NEXT: assign %27 : f32 to %29 : <f32>
// CHECK-NEXT: %30 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i1>
// CHECK-NEXT: do {
// CHECK-NEXT: %32 = load %29 : <f32>
// CHECK-NEXT: %33 = add %32, %32 : (f32, f32) -> f32
// CHECK-NEXT: assign %33 : f32 to %28 : <f32>
// CHECK-NEXT: assign %arg3 : i1 to %30 : <i1>
// CHECK-NEXT: if %arg3 {
// CHECK-NEXT: %34 = mul %33, %33 : (f32, f32) -> f32
// CHECK-NEXT: assign %34 : f32 to %29 : <f32>
// CHECK-NEXT: }
// CHECK-NEXT: } while {
// CHECK-NEXT: %32 = expression %30 : (!emitc.lvalue<i1>) -> i1 {
// CHECK-NEXT: %33 = load %30 : <i1>
// CHECK-NEXT: yield %33 : i1
// CHECK-NEXT: }
// CHECK-NEXT: yield %32 : i1
// CHECK-NEXT: }
// CHECK-NEXT: %31 = load %28 : <f32>
// CHECK-NEXT: return %31 : f32
// CHECK-NEXT: }
