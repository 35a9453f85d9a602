// RUN: pyopt %s | filecheck %s

// The attributes of a named argument use aliases that the rest of the file defines, and add none.
// CHECK: #map = affine_map<(d0) -> (d0 + 3)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: module
// CHECK-NEXT: %arg0: i32 {x.alone = affine_map<(d0) -> (d0 + 1)>, x.shared = [#map1]}
func.func @f(%a: i32 {x.alone = affine_map<(d0) -> (d0 + 1)>, x.shared = [affine_map<(d0) -> (d0 + 2)>]}) {
  return {x.a = affine_map<(d0) -> (d0 + 3)>, x.b = [affine_map<(d0) -> (d0 + 2)>]}
}
