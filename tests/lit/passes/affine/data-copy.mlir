// RUN: pyopt %s --affine-data-copy-generate --remarks --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --affine-data-copy-generate="generate-dma skip-non-unit-stride-loops fast-mem-space=2 tag-mem-space=3" \
// RUN:   | FileCheck %s --check-prefix=DMA
// RUN: pyopt %s --affine-data-copy-generate="fast-mem-capacity=1" | FileCheck %s --check-prefix=SMALL
// RUN: pyopt %s --affine-data-copy-generate="slow-mem-space=4" | FileCheck %s --check-prefix=SLOW

// CHECK-LABEL: @tiles
// CHECK:   %[[IN:.*]] = memref.alloc() : memref<32x16xf32, 1>
// CHECK:       affine.store {{.*}} %[[IN]][%arg2, %arg3 - 8]
// CHECK:   %[[OUT:.*]] = memref.alloc() : memref<32x16xf32, 1>
// CHECK-NEXT: affine.for {{.*}} step 8
// CHECK:       affine.load %[[IN]]
// CHECK:       affine.store {{.*}} %[[OUT]]
// CHECK:       affine.store {{.*}} %arg1
// CHECK:   memref.dealloc %[[OUT]]
// DMA-LABEL: @tiles
// DMA:     affine.for %[[I:.*]] = 0 to 32 step 8
// DMA:       affine.dma_start %arg0[%[[I]], 8], {{.*}} %c128{{.*}}, %c64{{.*}}, %c16{{.*}} : memref<32x64xf32>, memref<8x16xf32, 2>, memref<1xi32, 3>
// DMA-NEXT:  affine.dma_wait
// DMA:       affine.dma_start {{.*}}, %arg1[%[[I]], 0]
// SMALL-LABEL: @tiles
// SMALL:   step 8
// SMALL:     memref.alloc() : memref<8x16xf32, 1>
func.func @tiles(%a: memref<32x64xf32>, %b: memref<32x16xf32>) {
  affine.for %t = 0 to 32 step 8 {
    affine.for %i = 0 to 8 {
      affine.for %j = 0 to 16 {
        %x = affine.load %a[%t + %i, %j + 8] : memref<32x64xf32>
        affine.store %x, %b[%t + %i, %j] : memref<32x16xf32>
      }
    }
  }
  return
}

// The odd elements are copied back too, so they must be fetched.
// CHECK-LABEL: @gaps
// CHECK:   affine.load %arg0
// CHECK:   affine.store %arg1
// CHECK:   affine.store {{.*}} %arg0
func.func @gaps(%a: memref<16xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[2 * %i] : memref<16xf32>
  }
  return
}

// The second nest changes what the first reads, so the copy stays in the outer loop.
// DMA-LABEL: @not_hoisted
// DMA:     step 2
// DMA:       affine.dma_start %arg0
// DMA:       affine.dma_start {{.*}}, %arg0
func.func @not_hoisted(%a: memref<8xf32>, %b: memref<8xf32>) {
  affine.for %t = 0 to 8 step 2 {
    affine.for %i = 0 to 8 {
      %x = affine.load %a[%i] : memref<8xf32>
      affine.store %x, %b[7 - %i] : memref<8xf32>
    }
    affine.for %i = 0 to 8 {
      %x = affine.load %b[%i] : memref<8xf32>
      affine.store %x, %a[%i] : memref<8xf32>
    }
  }
  return
}

// SLOW-LABEL: @other_space
// SLOW: memref.alloc() : memref<8xf32, 1>
// CHECK-LABEL: @other_space
// CHECK-NOT: memref.alloc
func.func @other_space(%a: memref<8xf32, 4>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %a[%i] : memref<8xf32, 4>
  }
  return
}

func.func private @peek(memref<8xf32>)

func.func @refusals(%a: memref<8xf32>, %b: memref<8xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    // expected-remark @+1 {{not copied: the memref is used other than by affine ops}}
    affine.store %x, %a[%i] : memref<8xf32>
    func.call @peek(%a) : (memref<8xf32>) -> ()
  }
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      // expected-remark @+1 {{not copied: the copy could go beyond the memref}}
      %y = affine.load %b[%i - 1] : memref<8xf32>
    }
  }
  return
}

func.func @never(%m: memref<16xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      affine.for %k = affine_map<(d) -> (d + 2)>(%j) to affine_map<(d) -> (d)>(%j) {
        // expected-remark @+1 {{not copied: no box of a constant size}}
        affine.store %x, %m[%i + %j + %k] : memref<16xf32>
      }
    }
  }
  return
}
