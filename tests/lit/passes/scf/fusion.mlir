// RUN: pyopt %s --scf-parallel-loop-fusion --remarks --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @chain
// CHECK:      %[[SUM:.*]] = scf.parallel
// CHECK-NEXT:   memref.store
// CHECK-NEXT:   vector.load
// CHECK:        memref.load
// CHECK:      return %[[SUM]]
func.func @chain(%zero: index, %n: index, %one: index, %x: f32) -> f32 {
  %a = memref.alloc() : memref<8x4xf32>
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    memref.store %x, %a[%i, %zero] : memref<8x4xf32>
  }
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    %row = vector.load %a[%i, %zero] : memref<8x4xf32>, vector<4xf32>
  }
  %sum = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%x) -> f32 {
    %y = memref.load %a[%i, %zero] : memref<8x4xf32>
    scf.reduce(%y : f32) {
    ^bb0(%left: f32, %right: f32):
      %both = arith.addf %left, %right : f32
      scf.reduce.return %both : f32
    }
  }
  return %sum : f32
}

func.func @overwritten(%zero: index, %n: index, %one: index, %x: f32, %y: f32, %a: memref<?xf32>) {
  // expected-remark @+1 {{not fused: it would reverse a dependence}}
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    %next = arith.addi %i, %one : index
    // expected-note @+1 {{this write comes first}}
    memref.store %x, %a[%next] : memref<?xf32>
  }
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    // expected-note @+1 {{and this write must stay after it}}
    memref.store %y, %a[%i] : memref<?xf32>
  }
  return
}

func.func @one_writer(%zero: index, %n: index, %one: index, %x: f32, %a: memref<f32>) {
  // expected-remark @+1 {{not fused: it would reverse a dependence}}
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    %is_chosen = arith.cmpi eq, %i, %one : index
    scf.if %is_chosen {
      // expected-note @+1 {{this write comes first}}
      memref.store %x, %a[] : memref<f32>
    }
  }
  scf.parallel (%i) = (%zero) to (%n) step (%one) {
    // expected-note @+1 {{and this read must stay after it}}
    %y = memref.load %a[] : memref<f32>
  }
  return
}
