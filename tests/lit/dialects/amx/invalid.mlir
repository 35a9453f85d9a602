// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{bad row height: 17}}
func.func @f() { %z = amx.tile_zero : !amx.tile<17x16xi32> return }

// -----
// expected-error @+1 {{bad column width: 68}}
func.func @f() { %z = amx.tile_zero : !amx.tile<16x17xi32> return }

// -----
// expected-error @+1 {{bad column width: 3}}
func.func @f() { %z = amx.tile_zero : !amx.tile<16x3xi8> return }

// -----
// expected-error @+1 {{failed to verify 'elementType': 32-bit float or 16-bit float or bfloat}}
func.func @f() { %z = amx.tile_zero : !amx.tile<16x3xi64> return }

// -----
// expected-error @+1 {{result #0 must be tile of 32-bit float or 16-bit float or bfloat16 typ}}
func.func @f() { %z = amx.tile_zero : !amx.tile<16xi32> return }

// -----
// expected-error @+1 {{expected static shape}}
func.func @f() { %z = amx.tile_zero : !amx.tile<?x4xi32> return }

// -----
// expected-error @+1 {{'amx.tile_load' op requires at least 2D memref}}
func.func @f(%a: memref<?xi8>, %i: index) { %z = amx.tile_load %a[%i] : memref<?xi8> into !amx.tile<16x4xi32> return }

// -----
// expected-error @+1 {{'amx.tile_load' op requires 2 indices}}
func.func @f(%a: memref<?x?xi8>, %i: index) { %z = amx.tile_load %a[%i] : memref<?x?xi8> into !amx.tile<16x4xi32> return }

// -----
// expected-error @+1 {{'amx.tile_load' op requires memref with unit innermost stride}}
func.func @f(%a: memref<?x?xi8, strided<[?, 2]>>, %i: index) { %z = amx.tile_load %a[%i, %i] : memref<?x?xi8, strided<[?, 2]>> into !amx.tile<16x4xi32> return }

// -----
// expected-error @+1 {{'amx.tile_muli' op bad mult shape: 8 x 8 x 2}}
func.func @f(%a: !amx.tile<8x8xi8>, %c: !amx.tile<8x8xi32>) { %z = amx.tile_muli %a, %a, %c : !amx.tile<8x8xi8>, !amx.tile<8x8xi8>, !amx.tile<8x8xi32> return }

// -----
// expected-error @+1 {{'amx.tile_mulf' op unsupported type combination}}
func.func @f(%a: !amx.tile<2x4xf16>, %b: !amx.tile<2x4xbf16>, %c: !amx.tile<2x2xf32>) { %z = amx.tile_mulf %a, %b, %c : !amx.tile<2x4xf16>, !amx.tile<2x4xbf16>, !amx.tile<2x2xf32> return }
