// RUN: pyopt %s | pyopt | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: @functions
func.func @functions(%f: tensor<4xf32>) {
  // CHECK: chlo.square %{{.*}}
  %0 = chlo.square %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.acos %{{.*}}
  %1 = chlo.acos %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.acosh %{{.*}}
  %2 = chlo.acosh %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.asin %{{.*}}
  %3 = chlo.asin %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.asinh %{{.*}}
  %4 = chlo.asinh %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.atan %{{.*}}
  %5 = chlo.atan %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.atanh %{{.*}}
  %6 = chlo.atanh %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.conj %{{.*}}
  %7 = chlo.conj %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.cosh %{{.*}}
  %8 = chlo.cosh %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.sinh %{{.*}}
  %9 = chlo.sinh %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.tan %{{.*}}
  %10 = chlo.tan %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.bessel_i1e %{{.*}}
  %11 = chlo.bessel_i1e %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.digamma %{{.*}}
  %12 = chlo.digamma %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.erf %{{.*}}
  %13 = chlo.erf %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.erfc %{{.*}}
  %14 = chlo.erfc %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.erf_inv %{{.*}}
  %15 = chlo.erf_inv %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.lgamma %{{.*}}
  %16 = chlo.lgamma %f : tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.next_after %{{.*}}, %{{.*}}
  %17 = chlo.next_after %f, %f : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.polygamma %{{.*}}, %{{.*}}
  %18 = chlo.polygamma %f, %f : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.zeta %{{.*}}, %{{.*}}
  %19 = chlo.zeta %f, %f : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  // CHECK: chlo.top_k(%{{.*}}, k = 2)
  %20:2 = chlo.top_k(%f, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return
}

// CHECK-LABEL: @integers
func.func @integers(%i: tensor<4xi32>) {
  // CHECK: chlo.mulhi %arg0, %arg0 : tensor<4xi32>, tensor<4xi32> -> tensor<4xi32>
  %0 = chlo.mulhi %i, %i : tensor<4xi32>, tensor<4xi32> -> tensor<4xi32>
  return
}
