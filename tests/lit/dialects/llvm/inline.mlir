// RUN: pyopt %s --split-input-file --inline=default-pipeline= | FileCheck %s

llvm.func @use(!llvm.ptr)
llvm.func @frame(%n: i32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %static = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  %dynamic = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.return
}
// CHECK-LABEL: @in_loop
// CHECK: %[[STATIC:.*]] = llvm.alloca %{{.*}} x f32
// CHECK: ^bb1:
// CHECK-NEXT: %[[SAVED:.*]] = llvm.intr.stacksave
// CHECK: llvm.intr.lifetime.start %[[STATIC]]
// CHECK-NEXT: llvm.alloca %arg0 x i8
// CHECK-NEXT: llvm.intr.stackrestore %[[SAVED]]
// CHECK-NEXT: llvm.intr.lifetime.end %[[STATIC]]
llvm.func @in_loop(%n: i32) {
  llvm.br ^loop
^loop:
  llvm.call @frame(%n) : (i32) -> ()
  llvm.br ^loop
}

llvm.func @writer(%p: !llvm.ptr {llvm.byval = !llvm.array<3 x i16>, llvm.align = 8 : i64}) {
  llvm.call @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @reader(%p: !llvm.ptr {llvm.byval = i16, llvm.align = 16 : i64}) attributes {
    memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none,
                                          errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  %value = llvm.load %p : !llvm.ptr -> i16
  llvm.return
}
// CHECK-LABEL: @by_value
// CHECK: %[[COPY:.*]] = llvm.alloca %{{.*}} x !llvm.array<3 x i16> {alignment = 8 : i64}
// CHECK: %[[OWN:.*]] = llvm.alloca %{{.*}} x i64 {alignment = 16 : i64}
// CHECK-NEXT: %[[SIZE:.*]] = llvm.mlir.constant(6 : i64)
// CHECK-NEXT: "llvm.intr.memcpy"(%[[COPY]], %[[OWN]], %[[SIZE]])
// CHECK-NEXT: llvm.call @use(%[[COPY]])
// CHECK-NEXT: llvm.load %[[OWN]]
llvm.func @by_value() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %own = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.call @writer(%own) : (!llvm.ptr) -> ()
  llvm.call @reader(%own) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @plain() { llvm.return }
llvm.func @marked() attributes {no_inline} { llvm.return }
llvm.func @strict() attributes {passthrough = ["strictfp"]} { llvm.return }
llvm.func @variadic(...) { llvm.return }
// CHECK-LABEL: @refused
// CHECK-COUNT-4: llvm.call
llvm.func @refused() {
  llvm.call @plain() {no_inline} : () -> ()
  llvm.call @marked() : () -> ()
  llvm.call @strict() : () -> ()
  llvm.call @variadic() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}

// -----

// CHECK: #[[DOMAIN:.*]] = #llvm.alias_scope_domain<{{.*}}description = "move">
// CHECK: #[[SCOPE:.*]] = #llvm.alias_scope<{{.*}}domain = #[[DOMAIN]]>
llvm.func @move(%to: !llvm.ptr {llvm.noalias}, %from: !llvm.ptr) {
  %unknown = llvm.load %from : !llvm.ptr -> !llvm.ptr
  %value = llvm.load %unknown : !llvm.ptr -> i8
  %next = llvm.getelementptr %to[1] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %value, %next : i8, !llvm.ptr
  llvm.return
}
// CHECK: @restricted
// CHECK-NEXT: noalias.scope.decl #[[SCOPE]]
// CHECK-NEXT: llvm.load %arg1 {noalias_scopes = [#[[SCOPE]]]}
// CHECK-NEXT: llvm.load %0 : !llvm.ptr -> i8
// CHECK: llvm.store %1, %2 {alias_scopes = [#[[SCOPE]]]}
llvm.func @restricted(%a: !llvm.ptr, %b: !llvm.ptr) {
  llvm.call @move(%a, %b) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// -----

#group = #llvm.access_group<id = distinct[0]<>>
#domain = #llvm.alias_scope_domain<id = distinct[1]<>>
#scope = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>
llvm.func @scoped(%p: !llvm.ptr) {
  %value = llvm.load %p {alias_scopes = [#scope]} : !llvm.ptr -> i8
  llvm.return
}
// CHECK-LABEL: @twice
// CHECK-NEXT: llvm.load %arg0 {alias_scopes = [#alias_scope1]}
// CHECK-NEXT: llvm.load %arg0 {access_groups = [#access_group], alias_scopes = [#alias_scope2]}
llvm.func @twice(%p: !llvm.ptr) {
  llvm.call @scoped(%p) : (!llvm.ptr) -> ()
  llvm.call @scoped(%p) {access_groups = [#group]} : (!llvm.ptr) -> ()
  llvm.return
}
