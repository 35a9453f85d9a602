// RUN: pyopt %s --split-input-file --verify-diagnostics

#size = 1
// expected-error @below {{redefinition of attribute alias id 'size'}}
#size = 2

// -----

// expected-error @below {{type names with a '.' are reserved for dialect-defined names}}
!my.type = i32

// -----

// expected-error @below {{type created with unregistered dialect}}
!handle = !unheard_of.handle

// -----

// expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
#weights = dense<[1, 2]> : tensor<3xi8>

// -----

// expected-error @below {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
#wrap = affine_map<(i, j) -> (i mod j)>

// -----

// expected-error @below {{but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {weights: "0x0300000001"}} #-}
