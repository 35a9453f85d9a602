// Release 088b872 wrote this reproducer. Every later one must run it, so leave it as it is.
// RUN: pyopt %s --run-reproducer | pyrun | FileCheck %s
// CHECK: 2.600000e+01

module {
  func.func @main() -> f32 {
    %c1 = arith.constant 1 : index
    %cst = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32>
    %0 = linalg.matmul ins(%cst, %cst : tensor<2x2xf32>, tensor<2x2xf32>) outs(%cst : tensor<2x2xf32>) -> tensor<2x2xf32>
    %extracted = tensor.extract %0[%c1, %c1] : tensor<2x2xf32>
    return %extracted : f32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline{default-pipeline=canonicalize inlining-threshold=4294967295 max-iterations=4 },canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true},one-shot-bufferize{allow-return-allocs-from-loops=false allow-unknown-ops=false analysis-fuzzer-seed=0 analysis-heuristic=bottom-up buffer-alignment=64 bufferize-function-boundaries=false check-parallel-regions=true copy-before-write=false  dump-alias-sets=false function-boundary-type-conversion=infer-layout-map must-infer-memory-space=false  print-conflicts=false test-analysis-only=false unknown-type-conversion=fully-dynamic-layout-map use-encoding-for-memory-space=false},convert-linalg-to-affine-loops,any(affine-loop-tile{cache-size=512 separate=false tile-size=0 }),convert-elementwise-to-linalg,convert-tensor-to-linalg,canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true},expand-contractions,linalg-fuse-chains,fuse-contractions,lower-to-buffers{explain=false},canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true},cse,linalg-decompose-softmax,linalg-fuse-chains,tile-contractions{  threads=1 },tile-convolutions{  threads=1 },tile-poolings{  threads=1 },linalg-fuse-rows{  threads=1 },linalg-vectorize-loops{  threads=1 },approximate-vector-math{  threads=1 },canonicalize{  max-iterations=10 max-num-rewrites=-1 region-simplify=normal test-convergence=false top-down=true},cse,parallel-loops-to-threads{  min-work=1000000 threads=1 },lower-to-llvm{explain=false})",
      disable_threading: false,
      verify_each: true
    }
  }
#-}
