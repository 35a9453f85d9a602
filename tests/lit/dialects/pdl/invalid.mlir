// RUN: pyopt %s --split-input-file --verify-diagnostics

pdl.pattern : benefit(1) {
  // expected-error @+1 {{expected a bindable user when defined in the matcher body}}
  %unused = operand
  %root = operation
  rewrite %root with "f"
}

// -----
// expected-error @+1 {{the operations must form a connected component}}
pdl.pattern : benefit(1) {
  %a = operation "my.a"
  // expected-note @+1 {{see a disconnected value / operation here}}
  %b = operation "my.b"
  rewrite %a {
    erase %b
  }
}

// -----
pdl.pattern : benefit(1) {
  %root = operation
  rewrite %root {
    %open = type
    // expected-error @+2 {{must have inferable or constrained result types}}
    // expected-note @+1 {{result type #0 was not constrained}}
    %new = operation "builtin.unrealized_conversion_cast" -> (%open : !pdl.type)
  }
}

// -----
// expected-error @+1 {{element of pdl.range cannot be another range}}
!t = !pdl.range<range<value>>
