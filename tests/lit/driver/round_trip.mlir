// RUN: pyopt %s --verify-roundtrip | FileCheck %s

// The custom form of a loop has no place for its arguments' locations; that is no difference.
// CHECK: scf.for
func.func @loop(%n: index) {
  scf.for %i = %n to %n step %n {
  }
  return
}
