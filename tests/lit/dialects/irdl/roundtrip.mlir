// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

irdl.dialect @units {
  irdl.type @measure {
    %f32 = irdl.is f32
    %f64 = irdl.is f64
    %float = irdl.any_of(%f32, %f64)
    %name = irdl.base "#builtin.string"
    irdl.parameters(number: %float, unit: %name)
  }
  irdl.attribute @exact
  irdl.operation @add {
    %any = irdl.any
    %unit = irdl.any
    %measure = irdl.parametric @units::@measure<%any, %unit>
    irdl.operands(first: %measure, rest: variadic %measure)
    irdl.results(sum: %measure)
  }
  irdl.operation @repeat {
    %integer = irdl.base "!builtin.integer"
    %both = irdl.all_of(%integer)
    %exact = irdl.base @units::@exact
    %body = irdl.region(%both) with size 1
    %other = irdl.region
    irdl.operands(start: optional %integer, limits: variadic %integer)
    irdl.attributes {"mode" = %exact}
    irdl.regions(body: %body, otherwise: %other)
  }
}
irdl.dialect @native {
  irdl.operation @checked {
    %0 = irdl.c_pred "isFine($_self)"
  }
}

// CHECK: irdl.dialect @units {
// CHECK-NEXT: irdl.type @measure {
// CHECK-NEXT: %0 = irdl.is f32
// CHECK-NEXT: %1 = irdl.is f64
// CHECK-NEXT: %2 = irdl.any_of(%0, %1)
// CHECK-NEXT: %3 = irdl.base "#builtin.string"
// CHECK-NEXT: irdl.parameters(number: %2, unit: %3)
// CHECK-NEXT: }
// CHECK-NEXT: irdl.attribute @exact
// CHECK-NEXT: irdl.operation @add {
// CHECK-NEXT: %0 = irdl.any
// CHECK-NEXT: %1 = irdl.any
// CHECK-NEXT: %2 = irdl.parametric @units::@measure<%0, %1>
// CHECK-NEXT: irdl.operands(first: %2, rest: variadic %2)
// CHECK-NEXT: irdl.results(sum: %2)
// CHECK-NEXT: }
// CHECK-NEXT: irdl.operation @repeat {
// CHECK-NEXT: %0 = irdl.base "!builtin.integer"
// CHECK-NEXT: %1 = irdl.all_of(%0)
// CHECK-NEXT: %2 = irdl.base @units::@exact
// CHECK-NEXT: %3 = irdl.region(%1) with size 1
// CHECK-NEXT: %4 = irdl.region
// CHECK-NEXT: irdl.operands(start: optional %0, limits: variadic %0)
// CHECK-NEXT: irdl.attributes {"mode" = %2}
// CHECK-NEXT: irdl.regions(body: %3, otherwise: %4)
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: irdl.dialect @native {
// CHECK-NEXT: irdl.operation @checked {
// CHECK-NEXT: %0 = irdl.c_pred "isFine($_self)"
// CHECK-NEXT: }
// CHECK-NEXT: }
