// RUN: pyopt %s --split-input-file --mlir-print-op-generic | pyopt --split-input-file --transform-interpreter --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --split-input-file | pyopt --split-input-file -o /dev/null

// CHECK: func.func private @f(%arg0: f32, %arg1: i32) -> (f32, i32)
// CHECK: %[[R:.*]]:2 = call @f(%arg1, %arg0)
// CHECK: return %[[R]]#1, %[[R]]#0
func.func private @f(%a: i32, %b: f32, %c: i32) -> (i32, f32) {
  return %c, %b : i32, f32
}
func.func @caller(%a: i32, %b: f32) -> (i32, f32) {
  %0:2 = call @f(%a, %b, %a) : (i32, f32, i32) -> (i32, f32)
  return %0#0, %0#1 : i32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.consumed}) {
    %m:2 = transform.func.deduplicate_func_args @f at %root : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.func.replace_func_signature @f args_interchange = [1, 0] results_interchange = [1, 0] at %m#0 {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: @cast_and_call
// CHECK: %[[IN:.*]] = tensor.cast %arg0 : tensor<4xf32> to tensor<?xf32>
// CHECK: call @library(%[[IN]])
// CHECK: %[[OUT:.*]] = tensor.cast
// CHECK: return %[[OUT]]
func.func private @library(tensor<?xf32>) -> tensor<?xf32>
func.func @cast_and_call(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = math.exp %t : tensor<4xf32>
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %exp = transform.structured.match ops{["math.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %in = transform.get_operand %exp[all] : (!transform.any_op) -> !transform.any_value
    %out = transform.get_result %exp[all] : (!transform.any_op) -> !transform.any_value
    transform.func.cast_and_call @library(%in) -> %out before %exp {
      transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
    } : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    transform.yield
  }
}

// -----

// CHECK: func.func @part(
// CHECK: scf.for
// CHECK-LABEL: @outlined
// CHECK: scf.execute_region
// CHECK-NEXT: call @part(
func.func @outlined(%n: index, %x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %1 = arith.addf %s, %y : f32
    scf.yield %1 : f32
  }
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.outline %loop {func_name = "part"} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// CHECK: func.func private @tuned() attributes {cache = 32 : i64, dlti.map = {{.*}}, size = 4 : i64}
func.func private @tuned() attributes {dlti.map = #dlti.map<"cpu" = #dlti.map<"cache" = 32>>}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %cache = transform.dlti.query ["cpu", "cache"] at %f : (!transform.any_op) -> !transform.any_param
    transform.annotate %f "cache" = %cache : !transform.any_op, !transform.any_param
    %size = transform.tune.knob<"size"> = 4 from options = [2, 4] -> !transform.any_param
    transform.tune.alternatives<"way"> selected_region = 1 {
      transform.annotate %f "wrong" : !transform.any_op
    }, {
      transform.annotate %f "size" = %size : !transform.any_op, !transform.any_param
    }
    transform.yield
  }
}
