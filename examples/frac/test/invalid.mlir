// RUN: pyopt %plugins --split-input-file --verify-diagnostics %s

// expected-error @below {{expected a 64-bit fraction in lowest terms}}
%half = frac.constant <2 over 4>

// -----

func.func @integer(%x: i32) {
  // expected-error @below {{operand #0 must be a ratio, but got 'i32'}}
  "frac.print"(%x) : (i32) -> ()
  return
}
