// RUN: pyrun --host-supports-jit | FileCheck %s --check-prefix=HOST
// RUN: pyrun %s --march=native --mattr= --entry-point-result=i32 | FileCheck %s
// RUN: not pyrun %s --march=sparc 2>&1 | FileCheck %s --check-prefix=MARCH
// RUN: not pyrun %s --mattr=+absent 2>&1 | FileCheck %s --check-prefix=MATTR
// RUN: echo | not pyrun 2>&1 | FileCheck %s --check-prefix=EMPTY

// HOST: true
// MARCH: error: unsupported target 'sparc'
// MATTR: error: unknown {{.*}} feature '+absent'
// EMPTY: error: entry point not found: the input is empty

// CHECK: 7
func.func @main() -> i32 {
  %0 = arith.constant 7 : i32
  return %0 : i32
}
