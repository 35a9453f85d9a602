; The support routines of Arm's procedure call standard for SME. Calls to them appear only during
; code generation, and libgcc has them only since GCC 14. They are private to each object.
;
; The first four must preserve nearly all registers, which LLVM IR cannot say, and llvmlite has no
; assembler for other processors than its host. So they are machine code.

@llvm.compiler.used = appending global [7 x ptr] [
  ptr @__arm_tpidr2_save, ptr @__arm_tpidr2_restore, ptr @__arm_sme_state, ptr @__arm_get_current_vg,
  ptr @__arm_sc_memcpy, ptr @__arm_sc_memmove, ptr @__arm_sc_memset
], section "llvm.metadata"

; Saves the rows of ZA that a caller has left there, if any. Reserved bytes that are set trap.
define internal void @__arm_tpidr2_save() naked noinline nounwind prologue [16 x i32] [
  i32 u0xD53BD0B0, ; mrs x16, TPIDR2_EL0
  i32 u0xB40001B0, ; cbz x16, .+52
  i32 u0xF940060E, ; ldr x14, [x16, #8]
  i32 u0xD350FDCF, ; lsr x15, x14, #16
  i32 u0xB500016F, ; cbnz x15, .+44
  i32 u0xB400012E, ; cbz x14, .+36
  i32 u0xF9400210, ; ldr x16, [x16]
  i32 u0xB40000F0, ; cbz x16, .+28
  i32 u0x5280000F, ; mov w15, #0
  i32 u0xE1206200, ; str za[w15, 0], [x16]
  i32 u0x04305830, ; addsvl x16, x16, #1
  i32 u0x110005EF, ; add w15, w15, #1
  i32 u0x6B0F01DF, ; cmp w14, w15
  i32 u0x54FFFF81, ; b.ne .-16
  i32 u0xD65F03C0, ; ret
  i32 u0xD4200020  ; brk #0x1
] {
  unreachable
}

; Loads the rows that were saved for the block at x0.
define internal void @__arm_tpidr2_restore() naked noinline nounwind prologue [16 x i32] [
  i32 u0xD53BD0AE, ; mrs x14, TPIDR2_EL0
  i32 u0xB50001CE, ; cbnz x14, .+56
  i32 u0xF940040E, ; ldr x14, [x0, #8]
  i32 u0xD350FDCF, ; lsr x15, x14, #16
  i32 u0xB500016F, ; cbnz x15, .+44
  i32 u0xB400012E, ; cbz x14, .+36
  i32 u0xF9400010, ; ldr x16, [x0]
  i32 u0xB40000F0, ; cbz x16, .+28
  i32 u0x5280000F, ; mov w15, #0
  i32 u0xE1006200, ; ldr za[w15, 0], [x16]
  i32 u0x04305830, ; addsvl x16, x16, #1
  i32 u0x110005EF, ; add w15, w15, #1
  i32 u0x6B0F01DF, ; cmp w14, w15
  i32 u0x54FFFF81, ; b.ne .-16
  i32 u0xD65F03C0, ; ret
  i32 u0xD4200020  ; brk #0x1
] {
  unreachable
}

; The streaming and ZA bits in x0, with those that say that SME is there, and TPIDR2 in x1.
define internal void @__arm_sme_state() naked noinline nounwind prologue [5 x i32] [
  i32 u0xD53B4240, ; mrs x0, SVCR
  i32 u0x92400400, ; and x0, x0, #0x3
  i32 u0xB2420400, ; orr x0, x0, #0xc000000000000000
  i32 u0xD53BD0A1, ; mrs x1, TPIDR2_EL0
  i32 u0xD65F03C0  ; ret
] {
  unreachable
}

; The number of 64-bit lanes in a vector now, or 0 outside streaming mode without SVE.
define internal void @__arm_get_current_vg() naked noinline nounwind prologue [7 x i32] [
  i32 u0xD53B4240, ; mrs x0, SVCR
  i32 u0x37000080, ; tbnz w0, #0, .+16
  i32 u0xD5380400, ; mrs x0, ID_AA64PFR0_EL1
  i32 u0xD3608C00, ; ubfx x0, x0, #32, #4
  i32 u0xB4000040, ; cbz x0, .+8
  i32 u0x04E0E3E0, ; cntd x0
  i32 u0xD65F03C0  ; ret
] {
  unreachable
}

; What libc's functions of these names do, in either mode.
define internal ptr @__arm_sc_memcpy(ptr %to, ptr %from, i64 %count) "aarch64_pstate_sm_compatible" "no-builtins" {
  %same = call ptr @__arm_sc_memmove(ptr %to, ptr %from, i64 %count)
  ret ptr %same
}

define internal ptr @__arm_sc_memmove(ptr %to, ptr %from, i64 %count) "aarch64_pstate_sm_compatible" "no-builtins" {
entry:
  %forwards = icmp ult ptr %to, %from
  br label %test
test:
  %done = phi i64 [ 0, %entry ], [ %next, %copy ]
  %more = icmp ult i64 %done, %count
  br i1 %more, label %copy, label %exit
copy:
  %next = add i64 %done, 1
  %from_end = sub i64 %count, %next
  %offset = select i1 %forwards, i64 %done, i64 %from_end
  %source = getelementptr i8, ptr %from, i64 %offset
  %target = getelementptr i8, ptr %to, i64 %offset
  %byte = load i8, ptr %source
  store i8 %byte, ptr %target
  br label %test
exit:
  ret ptr %to
}

define internal ptr @__arm_sc_memset(ptr %to, i32 %value, i64 %count) "aarch64_pstate_sm_compatible" "no-builtins" {
entry:
  %byte = trunc i32 %value to i8
  br label %test
test:
  %done = phi i64 [ 0, %entry ], [ %next, %set ]
  %more = icmp ult i64 %done, %count
  br i1 %more, label %set, label %exit
set:
  %target = getelementptr i8, ptr %to, i64 %done
  store i8 %byte, ptr %target
  %next = add i64 %done, 1
  br label %test
exit:
  ret ptr %to
}
