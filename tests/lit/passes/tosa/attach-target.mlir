// RUN: pyopt %s '--tosa-attach-target=level=none profiles=pro_fp extensions=bf16,fft' --mlir-print-local-scope | FileCheck %s

// CHECK: tosa.target_env = #tosa.target_env<specification_version = "1.0", level = none, profiles = [pro_fp], extensions = [bf16, fft]>
module {}
