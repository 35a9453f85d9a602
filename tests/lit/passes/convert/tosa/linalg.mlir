// RUN: pyopt %s '--pass-pipeline=builtin.module(func.func(tosa-to-linalg))' | FileCheck %s

// CHECK-LABEL: @dynamic(
// CHECK: tensor.dim
// CHECK: tensor.dim
// CHECK: arith.maxui
// CHECK: tensor.dim
// CHECK: arith.cmpi
// CHECK: scf.if
// CHECK: linalg.generic
// CHECK: scf.yield
// CHECK: scf.yield
// CHECK: tensor.dim
// CHECK: arith.cmpi
// CHECK: scf.if
// CHECK: linalg.generic
// CHECK: scf.yield
// CHECK: scf.yield
// CHECK: linalg.generic
// CHECK: arith.addf
func.func @dynamic(%x: tensor<?x1xf32>, %y: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %r = tosa.add %x, %y : (tensor<?x1xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: @identity(
func.func @identity(%0: tensor<2x3xf32>) -> (tensor<2x3xf32>) {
  %r0 = tosa.identity %0 : (tensor<2x3xf32>) -> (tensor<2x3xf32>)
  return %r0 : tensor<2x3xf32>
}

// CHECK-LABEL: @cast(
// CHECK: linalg.generic
// CHECK: math.roundeven
// CHECK: arith.maximumf
// CHECK: arith.fptosi
// CHECK: arith.cmpf
// CHECK: arith.select
func.func @cast(%0: tensor<8xf32>) -> (tensor<8xi32>) {
  %r0 = tosa.cast %0 : (tensor<8xf32>) -> (tensor<8xi32>)
  return %r0 : tensor<8xi32>
}

// CHECK-LABEL: @reduce_max(
// CHECK: linalg.fill
// CHECK: linalg.reduce
// CHECK: arith.maximumf
// CHECK: tensor.expand_shape
func.func @reduce_max(%0: tensor<3x2xf32>) -> (tensor<3x1xf32>) {
  %r0 = tosa.reduce_max %0 {axis = 1 : i32} : (tensor<3x2xf32>) -> (tensor<3x1xf32>)
  return %r0 : tensor<3x1xf32>
}

// CHECK-LABEL: @argmax(
// CHECK: linalg.fill
// CHECK: linalg.fill
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: arith.index_cast
// CHECK: arith.cmpi
// CHECK: arith.select
// CHECK: arith.select
func.func @argmax(%0: tensor<2x3x4xi8>) -> (tensor<2x4xi32>) {
  %r0 = tosa.argmax %0 {axis = 1 : i32} : (tensor<2x3x4xi8>) -> (tensor<2x4xi32>)
  return %r0 : tensor<2x4xi32>
}

// CHECK-LABEL: @rfft2d(
// CHECK: linalg.fill
// CHECK: linalg.fill
// CHECK: arith.index_castui
// CHECK: arith.uitofp
// CHECK: arith.index_castui
// CHECK: arith.uitofp
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: index.mul
// CHECK: index.mul
// CHECK: index.remu
// CHECK: index.remu
// CHECK: arith.index_castui
// CHECK: arith.uitofp
// CHECK: arith.index_castui
// CHECK: arith.uitofp
// CHECK: arith.divf
// CHECK: arith.divf
// CHECK: arith.addf
// CHECK: arith.mulf
// CHECK: math.cos
// CHECK: math.sin
// CHECK: arith.mulf
// CHECK: arith.mulf
// CHECK: arith.addf
// CHECK: arith.subf
func.func @rfft2d(%0: tensor<2x2x4xf32>) -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>) {
  %r0, %r1 = tosa.rfft2d %0 : (tensor<2x2x4xf32>) -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>)
  return %r0, %r1 : tensor<2x2x3xf32>, tensor<2x2x3xf32>
}

// CHECK-LABEL: @gather(
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: arith.index_cast
// CHECK: linalg.index
// CHECK: tensor.extract
func.func @gather(%0: tensor<2x3x4xf32>, %1: tensor<2x2xi32>) -> (tensor<2x2x4xf32>) {
  %r0 = tosa.gather %0, %1 : (tensor<2x3x4xf32>, tensor<2x2xi32>) -> (tensor<2x2x4xf32>)
  return %r0 : tensor<2x2x4xf32>
}

// CHECK-LABEL: @reverse(
// CHECK: tensor.dim
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: arith.subi
// CHECK: arith.subi
// CHECK: tensor.extract
func.func @reverse(%0: tensor<4xui8>) -> (tensor<4xui8>) {
  %r0 = tosa.reverse %0 {axis = 0 : i32} : (tensor<4xui8>) -> (tensor<4xui8>)
  return %r0 : tensor<4xui8>
}

// CHECK-LABEL: @tile(
// CHECK: linalg.generic
// CHECK: tosa.reshape
func.func @tile(%0: tensor<2x3x4xf32>) -> (tensor<4x3x12xf32>) {
  %1 = tosa.const_shape {values = dense<[2, 1, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %r0 = tosa.tile %0, %1 : (tensor<2x3x4xf32>, !tosa.shape<3>) -> (tensor<4x3x12xf32>)
  return %r0 : tensor<4x3x12xf32>
}

// CHECK-LABEL: @table(
// CHECK: linalg.generic
// CHECK: arith.extsi
// CHECK: arith.addi
// CHECK: arith.shrui
// CHECK: arith.andi
// CHECK: arith.addi
// CHECK: arith.index_cast
// CHECK: arith.index_cast
// CHECK: tensor.extract
// CHECK: tensor.extract
// CHECK: arith.extsi
// CHECK: arith.extsi
// CHECK: arith.shli
// CHECK: arith.subi
// CHECK: arith.muli
// CHECK: arith.addi
func.func @table(%0: tensor<9xi16>, %1: tensor<513xi16>) -> (tensor<9xi32>) {
  %r0 = tosa.table %0, %1 : (tensor<9xi16>, tensor<513xi16>) -> (tensor<9xi32>)
  return %r0 : tensor<9xi32>
}

// CHECK-LABEL: @resize_9(
// CHECK: linalg.generic
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: linalg.index
// CHECK: arith.index_cast
// CHECK: arith.index_cast
// CHECK: arith.muli
// CHECK: arith.addi
// CHECK: arith.floordivsi
// CHECK: arith.remsi
// CHECK: arith.sitofp
// CHECK: arith.uitofp
// CHECK: arith.divf
// CHECK: arith.muli
// CHECK: arith.addi
// CHECK: arith.floordivsi
// CHECK: arith.remsi
// CHECK: arith.sitofp
// CHECK: arith.uitofp
// CHECK: arith.divf
// CHECK: arith.cmpf
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.maxsi
// CHECK: arith.minsi
// CHECK: arith.index_cast
// CHECK: arith.cmpf
// CHECK: arith.select
// CHECK: arith.addi
// CHECK: arith.maxsi
// CHECK: arith.minsi
// CHECK: arith.index_cast
// CHECK: tensor.extract
func.func @resize_9(%0: tensor<2x3x2x2xf32>) -> (tensor<2x6x4x2xf32>) {
  %1 = tosa.const_shape {values = dense<[4, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %2 = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %0, %1, %2, %3 {mode = NEAREST_NEIGHBOR} : (tensor<2x3x2x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<2x6x4x2xf32>)
  return %r0 : tensor<2x6x4x2xf32>
}

// CHECK-LABEL: @resize_10(
// CHECK: tensor.collapse_shape
// CHECK: linalg.generic
func.func @resize_10(%0: tensor<2x1x1x2xf32>) -> (tensor<2x2x1x2xf32>) {
  %1 = tosa.const_shape {values = dense<[4, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %2 = tosa.const_shape {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r0 = tosa.resize %0, %1, %2, %3 {mode = BILINEAR} : (tensor<2x1x1x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<2x2x1x2xf32>)
  return %r0 : tensor<2x2x1x2xf32>
}

// CHECK-LABEL: @rescale(
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: tosa.const
// CHECK: linalg.generic
// CHECK: arith.subi
// CHECK: tosa.apply_scale
// CHECK: arith.addi
// CHECK: arith.maxsi
// CHECK: arith.minsi
// CHECK: arith.trunci
func.func @rescale(%0: tensor<40x2xi32>) -> (tensor<40x2xi8>) {
  %1 = "tosa.const"() <{values = dense<[1518500250, 1073741824]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tosa.const"() <{values = dense<[34, 33]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %3 = "tosa.const"() <{values = dense<[0]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tosa.const"() <{values = dense<[-4]> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.rescale %0, %1, %2, %3, %4 {scale32 = true, per_channel = true, input_unsigned = false, output_unsigned = false, rounding_mode = SINGLE_ROUND} : (tensor<40x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> (tensor<40x2xi8>)
  return %r0 : tensor<40x2xi8>
}
