// RUN: pyopt %s --split-input-file --verify-diagnostics

func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %k = arith.muli %i, %i : index
    // expected-error @below {{operand cannot be used as a dimension id}}
    %0 = affine.load %m[%k] : memref<?xf32>
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %row = memref.alloc(%i) : memref<?xf32>
    %c0 = arith.constant 0 : index
    %size = memref.dim %row, %c0 : memref<?xf32>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %size {}
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s] -> (s)>()[%i]
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{dimension or symbol index mismatch}}
  %0 = affine.apply affine_map<(i) -> (i)>()[%n]
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{affine map expect at least one result}}
  %0 = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{requires 'min' prefix}}
  affine.for %i = 0 to affine_map<() -> (1, 2)>() {}
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{expected step to be representable as a positive signed integer}}
  affine.for %i = 0 to 4 step -2 {}
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{symbol operand count and integer set symbol count must match}}
  affine.if affine_set<()[s] : (s >= 0)>() {}
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  scf.execute_region {
    // expected-error @below {{only terminates affine.if/for/parallel regions}}
    affine.yield
  }
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{steps must be constant integers}}
  affine.parallel (%i) = (0) to (4) step (%n) {}
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{must all match}}
  affine.parallel (%i, %j) = (0) to (4) {}
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addf") -> index { affine.yield %n : index }
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{affine map num results must equal memref rank}}
  %0 = affine.load %m[0, 0] : memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[0] : memref<?xf32>, vector<2xi8>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  affine.prefetch %m[0], peek, locality<0>, data : memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{requires an affine map attribute named 'tag_map'}}
  "affine.dma_wait"(%m, %n) : (memref<?xf32>, index) -> ()
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %n into (0) : index, index
  return
}

// -----

func.func @f(%m: memref<?xf32>, %n: index) {
  // expected-error @below {{should be passed a basis element for each index except possibly the first}}
  %0 = affine.linearize_index [%n] by (2, 3) : index
  return
}
