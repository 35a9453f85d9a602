// RUN: pyopt %s --canonicalize | FileCheck %s

// The index runs from 4 to 6. A bound drops the results that its range shows never to be the least.
// CHECK-DAG: #[[MOD5:.*]] = affine_map<(d0) -> (d0 mod 5, 3)>
// CHECK-LABEL: func.func @ranges
// CHECK: affine.for %[[I:.*]] = 4 to 7
// CHECK: affine.for %{{.*}} = 0 to 9
// CHECK: affine.for %{{.*}} = 0 to 1
// CHECK: affine.for %{{.*}} = 0 to #{{.*}}(%[[I]])
// CHECK: affine.for %{{.*}} = 0 to min #[[MOD5]](%[[I]])
// CHECK: affine.for %{{.*}} = 0 to min #{{.*}}(%[[I]])[%arg0]
func.func private @use()
func.func @ranges(%n: index) {
  affine.for %i = 4 to 7 {
    affine.for %j = 0 to min affine_map<(i) -> (i * 2 + 1, 9)>(%i) { func.call @use() : () -> () }
    affine.for %j = 0 to min affine_map<(i) -> (i floordiv 4, i ceildiv 4)>(%i) { func.call @use() : () -> () }
    affine.for %j = 0 to min affine_map<(i) -> (i mod 4, 3)>(%i) { func.call @use() : () -> () }
    affine.for %j = 0 to min affine_map<(i) -> (i mod 5, 3)>(%i) { func.call @use() : () -> () }
    affine.for %j = 0 to min affine_map<(i)[n] -> (i - n, 6)>(%i)[%n] { func.call @use() : () -> () }
  }
  return
}
