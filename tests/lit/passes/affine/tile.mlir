// RUN: pyopt %s --affine-loop-tile="tile-sizes=4,8" --remarks --verify-diagnostics \
// RUN:   --mlir-print-local-scope | FileCheck %s
// RUN: pyopt %s --affine-loop-tile="tile-size=4 separate" --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=SEPARATE
// RUN: pyopt %s --affine-loop-tile="cache-size=1" | FileCheck %s --check-prefix=CACHE

// CHECK-LABEL: @copy
// CHECK: affine.for %[[I:.*]] = 0 to 64 step 4
// CHECK:   affine.for %[[J:.*]] = 0 to %arg2 step 8
// CHECK:     affine.for {{.*}} to affine_map<(d0) -> (d0 + 4)>(%[[I]])
// CHECK:       affine.for {{.*}} to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%[[J]])[%arg2]
// SEPARATE-LABEL: @copy
// SEPARATE: affine.if affine_set<(d0)[s0] : (-d0 + s0 - 4 >= 0)>
// SEPARATE-NOT: min
// SEPARATE: else
// SEPARATE: to min
// 32 KiB of data and 1 KiB of cache: sizes 5 and 6, the first lowered to divide 64.
// CACHE-LABEL: @copy
// CACHE: 0 to 64 step 4
// CACHE: 0 to %arg2 step 6
func.func @copy(%a: memref<64x64xf32>, %b: memref<64x64xf32>, %n: index) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to %n {
      %x = affine.load %a[%i, %j] : memref<64x64xf32>
      affine.store %x, %b[%j, %i] : memref<64x64xf32>
    }
  }
  return
}

// CHECK-LABEL: @antidiagonal
// CHECK-NOT: step
func.func @antidiagonal(%a: memref<64x64xf32>) {
  // expected-remark @below {{not tiled: it would reverse a dependence}}
  affine.for %i = 1 to 64 {
    affine.for %j = 0 to 63 {
      // expected-note @below {{and this read must stay after it}}
      %x = affine.load %a[%i - 1, %j + 1] : memref<64x64xf32>
      // expected-note @below {{this write comes first}}
      affine.store %x, %a[%i, %j] : memref<64x64xf32>
    }
  }
  return
}

// The same dependence does no harm when the inner loop is a single tile.
// CHECK-LABEL: @narrow
// CHECK: 0 to 7 step 8
func.func @narrow(%a: memref<64x8xf32>) {
  affine.for %i = 1 to 64 {
    affine.for %j = 0 to 7 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<64x8xf32>
      affine.store %x, %a[%i, %j] : memref<64x8xf32>
    }
  }
  return
}

func.func private @log(index)

// CHECK-LABEL: @calls
// CHECK-NOT: step
func.func @calls() {
  // expected-remark @below {{not tiled: it could reorder effects that cannot be analysed}}
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      // expected-note @+2 {{this 'func.call' comes first}}
      // expected-note @below {{and this 'func.call' must stay after it}}
      func.call @log(%j) : (index) -> ()
    }
  }
  return
}
