// RUN: pyopt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{name of dialect should not contain uppercase letters}}
irdl.dialect @Units

// -----
irdl.dialect @d {
  // expected-error @+1 {{name of type should not contain leading or double underscores}}
  irdl.type @a__b
}

// -----
irdl.dialect @d {
  // expected-error @+1 {{contains a value named 'x' for both its operands and results}}
  irdl.operation @op {
    %0 = irdl.any
    irdl.operands(x: %0)
    irdl.results(x: %0)
  }
}

// -----
irdl.dialect @d {
  irdl.operation @op {
    %0 = irdl.any
    // expected-error @+1 {{name of operand #1 is a duplicate of the name of operand #0}}
    irdl.operands(x: %0, x: %0)
  }
}

// -----
irdl.dialect @d {
  irdl.type @t {
    // expected-error @+1 {{symbol '@d::@missing' not found}}
    %0 = irdl.base @d::@missing
  }
}
