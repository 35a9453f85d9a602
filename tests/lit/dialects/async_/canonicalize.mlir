// RUN: pyopt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @empty_group
// CHECK-NEXT: return
func.func @empty_group(%n: index) {
  %group = async.create_group %n : !async.group
  async.await_all %group
  return
}
