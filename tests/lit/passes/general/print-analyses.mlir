// RUN: pyopt %s --test-print-callgraph 2>&1 | FileCheck %s --check-prefix=CALLS
// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(test-print-dominance,test-print-liveness))' -o %t 2>%t.live | FileCheck %s
// RUN: FileCheck %s --check-prefix=LIVE < %t.live

// CALLS:      - Node : 'func.func' - Region #0 : {{.*}} sym_name = "f"
// CALLS-NEXT: -- Call-Edge : {{.*}} sym_name = "f"
// CALLS-NEXT: -- Call-Edge : <Unknown-Callee-Node>
// CALLS:      -- SCCs --
// CALLS-NEXT: - SCC :
// CALLS-NEXT: -- Node :<Unknown-Callee-Node>

// CHECK: Testing : f
// CHECK: --- DominanceInfo ---
// CHECK: Nearest(1, 2) = 0
// CHECK: --- PostDominanceInfo ---
// CHECK: Nearest(0, 1) = 2
// CHECK: dominates(1, 2) = 0 (properly = 0)
// CHECK: postdominates(2, 1) = 1 (properly = 1)

// LIVE:      - Block: 1
// LIVE-NEXT: --- LiveIn: arg0@0 arg1@0
// LIVE-NEXT: --- LiveOut: arg1@0
// LIVE-NEXT: --- BeginLivenessIntervals
// LIVE-NEXT: val_2 :
// LIVE-NEXT:     func.call @f
// LIVE-NEXT:     func.call @outside
// LIVE-NEXT: --- EndLivenessIntervals
func.func @f(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^more, ^end
^more:
  %y = call @f(%c, %x) : (i1, i32) -> i32
  call @outside(%y) : (i32) -> ()
  cf.br ^end
^end:
  return %x : i32
}

func.func private @outside(i32)
