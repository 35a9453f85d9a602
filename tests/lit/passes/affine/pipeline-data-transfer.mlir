// RUN: pyopt %s --affine-pipeline-data-transfer --remarks --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @sum
// CHECK:      %[[BUFFER:.*]] = memref.alloc() : memref<2x4xf32, 1>
// CHECK:      affine.dma_start
// CHECK-NEXT: affine.for %[[I:.*]] = 4 to 32 step 4
// CHECK-NEXT:   affine.dma_start %arg0[%[[I]]], %[[BUFFER]][(%[[I]] floordiv 4) mod 2, 0]
// CHECK-NEXT:   %[[EARLIER:.*]] = affine.apply #map(%[[I]])
// CHECK:        affine.dma_wait
// CHECK-NEXT:   affine.load %[[BUFFER]][(%[[EARLIER]] floordiv 4) mod 2, 3]
// CHECK:      }
// CHECK:      affine.dma_wait
// CHECK:      memref.dealloc %[[BUFFER]]
func.func @sum(%in: memref<32xf32>, %out: memref<32xf32>) {
  %count = arith.constant 4 : index
  %buffer = memref.alloc() : memref<4xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 32 step 4 {
    affine.dma_start %in[%i], %buffer[0], %tag[0], %count : memref<32xf32>, memref<4xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %count : memref<1xi32>
    %x = affine.load %buffer[3] : memref<4xf32, 1>
    affine.store %x, %out[%i] : memref<32xf32>
  }
  return
}

func.func @refusals(%in: memref<32xf32>, %given: memref<4xf32, 1>) {
  %count = arith.constant 1 : index
  %first = memref.alloc() : memref<4xf32, 1>
  %second = memref.alloc() : memref<4xf32, 1>
  %tag = memref.alloc() : memref<1xi32>
  // expected-remark @+1 {{not pipelined: it would reverse a dependence}}
  affine.for %i = 0 to 4 {
    // expected-note @+1 {{and this read must stay after it}}
    affine.dma_start %in[%i], %first[0], %tag[0], %count : memref<32xf32>, memref<4xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %count : memref<1xi32>
    %x = affine.load %first[0] : memref<4xf32, 1>
    // expected-note @+1 {{this write comes first}}
    affine.store %x, %in[%i + 1] : memref<32xf32>
  }
  // expected-remark @+1 {{not pipelined: a buffer may hold data from an earlier iteration}}
  affine.for %i = 1 to 4 {
    affine.dma_start %in[%i], %second[%i], %tag[0], %count : memref<32xf32>, memref<4xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %count : memref<1xi32>
    %x = affine.load %second[%i - 1] : memref<4xf32, 1>
  }
  // expected-remark @+1 {{not pipelined: what is left in a buffer may be needed after the loop}}
  affine.for %i = 0 to 4 {
    affine.dma_start %in[%i], %given[0], %tag[0], %count : memref<32xf32>, memref<4xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %count : memref<1xi32>
  }
  return
}
