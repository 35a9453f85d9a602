// RUN: pytranslate --mlir-to-llvmir %s | FileCheck %s
// RUN: pytranslate --mlir-to-object %s -o %t.o

// CHECK: %pair = type { i32, ptr }
// CHECK: @table = internal constant [2 x [2 x i16]] {{.}}[2 x i16] [i16 1, i16 2], [2 x i16] zeroinitializer], align 8
llvm.mlir.global internal constant @table(dense<[[1, 2], [0, 0]]> : tensor<2x2xi16>) {alignment = 8} : !llvm.array<2 x array<2 x i16>>
// CHECK: @"a \22name\22" = private constant [3 x i8] c"%\0A\00"
llvm.mlir.global private constant @"a \"name\""("%\0A\00")
// CHECK: @second = global %pair { i32 7, ptr getelementptr inbounds nuw (i8, ptr @table, i64 4) }
llvm.mlir.global @second() : !llvm.struct<"pair", (i32, ptr)> {
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %row = llvm.getelementptr %table[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x i16>
  %seven = llvm.mlir.constant(7 : i32) : i32
  %0 = llvm.mlir.poison : !llvm.struct<"pair", (i32, ptr)>
  %1 = llvm.insertvalue %seven, %0[0] : !llvm.struct<"pair", (i32, ptr)>
  %2 = llvm.insertvalue %row, %1[1] : !llvm.struct<"pair", (i32, ptr)>
  llvm.return %2 : !llvm.struct<"pair", (i32, ptr)>
}

// Ops alike but for their operands each get their own, and fold only when those are constant.
// CHECK-LABEL: define i8 @repeats(i8 %0, i8 %1) {
// CHECK-NEXT: %3 = sub nsw i8 %0, %1
// CHECK-NEXT: %4 = sub nsw i8 %1, %3
// CHECK-NEXT: %5 = sub nsw i8 %4, %4
// CHECK-NEXT: %6 = sub nsw i8 %5, 100
// CHECK-NEXT: %7 = sub nsw i8 %6, -56
llvm.func @repeats(%a: i8, %b: i8) -> i8 {
  %c = llvm.mlir.constant(100 : i8) : i8
  %n = llvm.mlir.constant(-100 : i8) : i8
  %0 = llvm.sub %a, %b overflow<nsw> : i8
  %1 = llvm.sub %b, %0 overflow<nsw> : i8
  %2 = llvm.sub %1, %1 overflow<nsw> : i8
  %3 = llvm.sub %2, %c overflow<nsw> : i8
  %4 = llvm.sub %c, %n overflow<nsw> : i8
  %5 = llvm.sub %3, %4 overflow<nsw> : i8
  llvm.return %5 : i8
}

// CHECK-LABEL: define i64 @size_of()
// CHECK-NEXT: ret i64 24
llvm.func @size_of() -> i64 {
  %null = llvm.mlir.zero : !llvm.ptr
  %end = llvm.getelementptr %null[3] : (!llvm.ptr) -> !llvm.ptr, f64
  %size = llvm.ptrtoint %end : !llvm.ptr to i64
  llvm.return %size : i64
}

// CHECK-LABEL: define i32 @undefined_division()
// CHECK-NEXT: ret i32 poison
llvm.func @undefined_division() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %0 = llvm.sdiv %zero, %zero : i32
  llvm.return %0 : i32
}

// Two edges to one block pass different values, so one needs a block of its own.
// CHECK-LABEL: define float @both_edges(
// CHECK-NEXT: br i1 %0, label %4, label %7
// CHECK: 4: ; preds = %7, %3
// CHECK-NEXT: %5 = phi float [ %8, %7 ], [ %1, %3 ]
// CHECK-NEXT: %6 = call fast float @llvm.sqrt.f32(float %5)
// CHECK: %8 = phi float [ %2, %3 ]
llvm.func @both_edges(%c: i1, %a: f32, %b: f32) -> f32 {
  llvm.cond_br %c, ^join(%a : f32), ^join(%b : f32)
^join(%x: f32):
  %root = llvm.intr.sqrt(%x) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  llvm.return %root : f32
}

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @personality(...) -> i32

// CHECK-LABEL: define internal fastcc void @effects(ptr noalias align 16 %0) #0 personality ptr @personality
// CHECK: atomicrmw add ptr %0, i32 1 acq_rel, align 4
// CHECK: load atomic volatile i32, ptr %0 acquire, align 4
// CHECK: call void asm sideeffect "", "r"(i32 %3)
// CHECK: invoke i32 (ptr, ...) @printf(ptr %0, i32 %3)
// CHECK: landingpad { ptr, i32 }
// CHECK-NEXT: cleanup
llvm.func internal fastcc @effects(%p: !llvm.ptr {llvm.align = 16, llvm.noalias}) attributes {no_inline, passthrough = [["key", "value"]], personality = @personality} {
  %one = llvm.mlir.constant(1 : i32) : i32
  %old = llvm.atomicrmw add %p, %one acq_rel : !llvm.ptr, i32
  %new = llvm.load volatile %p atomic acquire {alignment = 4} : !llvm.ptr -> i32
  llvm.inline_asm has_side_effects "", "r" %new : (i32) -> ()
  %n = llvm.invoke @printf(%p, %new) to ^done unwind ^failed vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
^done:
  llvm.return
^failed:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}

#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain, description = "in">
// CHECK-LABEL: define void @annotated(
// CHECK: load i32, ptr %0, align 4, !alias.scope
// CHECK: br label %2, !llvm.loop [[LOOP:![0-9]+]]
// CHECK: attributes #0 = { noinline "key"="value" }
// CHECK: [[LOOP]] = distinct !{[[LOOP]], [[UNROLL:![0-9]+]]}
// CHECK: [[UNROLL]] = !{!"llvm.loop.unroll.count", i32 4}
llvm.func @annotated(%p: !llvm.ptr) {
  llvm.br ^loop
^loop:
  %0 = llvm.load %p {alias_scopes = [#scope]} : !llvm.ptr -> i32
  llvm.br ^loop {loop_annotation = #llvm.loop_annotation<unroll = <count = 4 : i32>>}
}
