// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics \
// RUN:   --symbol-dce | FileCheck %s

// CHECK: func.func private @called
// CHECK: func.func private @mentioned
func.func private @called()
func.func private @mentioned()
func.func @root() attributes {my.list = [{entry = @mentioned}]} {
  call @called() : () -> ()
  return
}

func.func private @dead_ping() {
  call @dead_pong() : () -> ()
  return
}
func.func private @dead_pong() {
  call @dead_ping() : () -> ()
  return
}

// CHECK-NOT: @dead
// CHECK: module @visible
// CHECK-NEXT: func.func @public
// CHECK-NOT: @dead
module @visible {
  func.func @public() { return }
  func.func private @dead_inner()
}

// CHECK: module @hidden
// CHECK-NEXT: func.func nested @reached
// CHECK-NOT: @dead
module @hidden attributes {sym_visibility = "private"} {
  func.func nested @reached()
  func.func nested @dead_nested()
}
"my.user"() {target = @hidden::@reached} : () -> ()

// -----

// expected-error @below {{potentially unknown symbol table}}
"my.container"() ({ "my.end"() : () -> () }) : () -> ()
