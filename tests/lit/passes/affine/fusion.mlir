// RUN: pyopt %s --affine-loop-fusion --remarks --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --affine-loop-fusion="maximal" | FileCheck %s --check-prefix=DEEP
// RUN: pyopt %s --affine-loop-fusion="compute-tolerance=10" | FileCheck %s --check-prefix=COSTLY
// RUN: pyopt %s --affine-loop-fusion="mode=producer fast-mem-space=2 local-buf-threshold=1" \
// RUN:   | FileCheck %s --check-prefix=PRODUCER
// RUN: pyopt %s --affine-loop-fusion="mode=sibling" | FileCheck %s --check-prefix=SIBLING

// CHECK-LABEL: @window
// CHECK-NEXT: %[[ROW:.*]] = memref.alloc() : memref<1x8xf32>
// CHECK-NEXT: affine.for
// CHECK-NEXT:   affine.for %[[J:.*]] = 0 to 8
// CHECK-NEXT:     affine.load %arg0
// CHECK-NEXT:     affine.store %{{.*}}, %[[ROW]][0, %[[J]]]
// CHECK-NEXT:   }
// CHECK-NEXT:   affine.for
// PRODUCER-LABEL: @window
// PRODUCER-NEXT: memref.alloc() : memref<1x8xf32, 2>
// SIBLING-LABEL: @window
// SIBLING-NEXT: memref.alloc() : memref<8x8xf32>
// COSTLY-LABEL: @window
// COSTLY-NEXT: memref.alloc() : memref<1x3xf32>
// DEEP-LABEL: @window
// DEEP-NEXT: memref.alloc() : memref<1x3xf32>
func.func @window(%in: memref<8x8xf32>, %out: memref<8x8xf32>) {
  %copy = memref.alloc() : memref<8x8xf32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %in[%i, %j] : memref<8x8xf32>
      affine.store %x, %copy[%i, %j] : memref<8x8xf32>
    }
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 6 {
      %x = affine.load %copy[%i, %j] : memref<8x8xf32>
      %y = affine.load %copy[%i, %j + 2] : memref<8x8xf32>
      %sum = arith.addf %x, %y : f32
      affine.store %sum, %out[%i, %j] : memref<8x8xf32>
    }
  }
  return
}

// The caller needs all of %a, so the producer also stays.
// CHECK-LABEL: @partly_consumed
// CHECK-NEXT: %[[ONE:.*]] = memref.alloc() : memref<1xf32>
// CHECK-NEXT: affine.for %{{.*}} = 0 to 8
// CHECK-NEXT:   affine.store %arg2, %arg0
// CHECK-NEXT: }
// CHECK-NEXT: affine.for %{{.*}} = 0 to 4
// CHECK-NEXT:   affine.store %arg2, %[[ONE]][0]
func.func @partly_consumed(%a: memref<8xf32>, %b: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 4 {
    %y = affine.load %a[%i] : memref<8xf32>
    affine.store %y, %b[%i] : memref<4xf32>
  }
  return
}

// The same, but a copy of the producer would double the first elements again.
// CHECK-LABEL: @updated_in_place
// CHECK: arith.addf
// CHECK-NOT: arith.addf
// CHECK: return
func.func @updated_in_place(%a: memref<8xf32>, %b: memref<4xf32>) {
  // expected-remark @below {{not fused: it would reverse a dependence}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{this read comes first}}
    %x = affine.load %a[%i] : memref<8xf32>
    %twice = arith.addf %x, %x : f32
    // expected-note @below {{this write must stay after it}}
    affine.store %twice, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 4 {
    %y = affine.load %a[%i] : memref<8xf32>
    affine.store %y, %b[%i] : memref<4xf32>
  }
  return
}

// CHECK-LABEL: @input_overwritten
// CHECK-COUNT-2: affine.for
func.func @input_overwritten(%a: memref<9xf32>, %b: memref<8xf32>) {
  // expected-remark @below {{not fused: it would reverse a dependence}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{this read comes first}}
    %x = affine.load %a[%i] : memref<9xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %b[%i] : memref<8xf32>
    // expected-note @below {{this write must stay after it}}
    affine.store %y, %a[%i + 1] : memref<9xf32>
  }
  return
}

// CHECK-LABEL: @prints_in_both
// CHECK-COUNT-2: affine.for
func.func @prints_in_both(%x: f32) {
  %a = memref.alloca() : memref<8xf32>
  // expected-remark @below {{not fused: it could reorder effects that cannot be analysed}}
  affine.for %i = 0 to 8 {
    // expected-note @below {{comes first}}
    vector.print %i : index
    affine.store %x, %a[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %y = affine.load %a[%i] : memref<8xf32>
    // expected-note @below {{must stay after it}}
    vector.print %y : f32
  }
  return
}

// CHECK-LABEL: @siblings
// CHECK-COUNT-3: affine.for
// CHECK-NOT: affine.for
// SIBLING-LABEL: @siblings
// SIBLING-COUNT-3: affine.for
// SIBLING-NOT: affine.for
// PRODUCER-LABEL: @siblings
// PRODUCER-COUNT-4: affine.for
// DEEP-LABEL: @siblings
// DEEP-NEXT: affine.for
// DEEP-NEXT:   %{{.*}}:2 = affine.for
// DEEP-NOT: affine.for
func.func @siblings(%a: memref<8x8xf32>, %sums: memref<8xf32>, %peaks: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %sum = affine.for %j = 0 to 8 iter_args(%partial = %x) -> f32 {
      %y = affine.load %a[%i, %j] : memref<8x8xf32>
      %next = arith.addf %partial, %y : f32
      affine.yield %next : f32
    }
    affine.store %sum, %sums[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %peak = affine.for %j = 0 to 8 iter_args(%partial = %x) -> f32 {
      %y = affine.load %a[%i, %j] : memref<8x8xf32>
      %next = arith.maximumf %partial, %y : f32
      affine.yield %next : f32
    }
    affine.store %peak, %peaks[%i] : memref<8xf32>
  }
  return
}

// SIBLING-LABEL: @rows_of_an_outer_loop
// CHECK-LABEL: @rows_of_an_outer_loop
// CHECK-COUNT-3: affine.for
// DEEP-LABEL: @rows_of_an_outer_loop
// DEEP-COUNT-2: affine.for
// DEEP-NOT: affine.for
func.func @rows_of_an_outer_loop(%x: f32, %a: memref<4x8xf32>, %out: memref<4x8xf32>) {
  affine.for %row = 0 to 4 {
    // expected-remark @below {{not fused: its cost is not known}}
    affine.for %i = 0 to 8 {
      affine.store %x, %a[%row, %i] : memref<4x8xf32>
    }
    affine.for %i = 0 to 8 {
      %0 = affine.load %a[%row, %i] : memref<4x8xf32>
      affine.store %0, %out[%row, %i] : memref<4x8xf32>
    }
  }
  return
}

// Of the two stores only one feeds a load, so the shallower fusion is weighed too.
// CHECK-LABEL: @overwritten_output
// CHECK-COUNT-2: affine.for
// CHECK-NOT: affine.for
// DEEP-LABEL: @overwritten_output
func.func @overwritten_output(%x: f32, %a: memref<8xf32>, %b: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %0 = affine.load %a[%i] : memref<8xf32>
      affine.store %0, %b[%i] : memref<8xf32>
    }
  }
  return
}

// A load that sees no store of the nest stays on the old buffer, and takes no room in the new.
// CHECK-LABEL: @load_ahead
// CHECK-NEXT: %[[NEW:.*]] = memref.alloc() : memref<1xf32>
// CHECK-NEXT: %[[OLD:.*]] = memref.alloc() : memref<9xf32>
// CHECK:      affine.load %[[OLD]][%{{.*}} + 1]
// CHECK-NEXT: affine.store %{{.*}}, %[[NEW]][0]
func.func @load_ahead(%out: memref<8xf32>) {
  %a = memref.alloc() : memref<9xf32>
  affine.for %i = 0 to 8 {
    %0 = affine.load %a[%i + 1] : memref<9xf32>
    affine.store %0, %a[%i] : memref<9xf32>
  }
  affine.for %i = 0 to 8 {
    %0 = affine.load %a[%i] : memref<9xf32>
    affine.store %0, %out[%i] : memref<8xf32>
  }
  return
}
