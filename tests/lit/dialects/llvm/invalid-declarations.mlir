// RUN: pyopt %s --mlir-version=22 --split-input-file --allow-unregistered-dialect --verify-diagnostics

// expected-error @+2 {{'llvm.return' op expected 1 operand}}
// expected-note @+1 {{when returning from function}}
llvm.func @f() -> i32 { llvm.return }

// -----

// expected-error @+2 {{'llvm.return' op mismatching result types}}
// expected-note @+1 {{when returning from function}}
llvm.func @f(%a: i32) -> f32 { llvm.return %a : i32 }

// -----

// expected-error @+1 {{custom op 'llvm.func' variadic arguments must be in the end of the argument list}}
llvm.func @f(..., i32)

// -----

// expected-error @+1 {{'llvm.func' op expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0}}
llvm.func @f() -> (!llvm.void {llvm.noundef})

// -----

// expected-error @+1 {{custom op 'llvm.func' expected valid '@'-identifier for symbol name}}
llvm.func weak weak @f()

// -----

// expected-error @+1 {{'llvm.func' op external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @+1 {{custom op 'llvm.func' attribute 'sym_name' occurs more than once in the attribute list}}
llvm.func @f() attributes {sym_name = "g"}

// -----

// expected-error @+1 {{custom op 'llvm.func' attribute 'linkage' occurs more than once in the attribute list}}
llvm.func @f() attributes {linkage = #llvm.linkage<weak>} { llvm.return }

// -----

// expected-error @+1 {{no_inline and always_inline attributes are incompatible}}
llvm.func @f() attributes {no_inline, always_inline} { llvm.return }

// -----

// expected-error @+1 {{'llvm.func' op with optimize_none must also be no_inline}}
llvm.func @f() attributes {optimize_none} { llvm.return }

// -----

// expected-error @+1 {{target features must start with '+' or '-'}}
llvm.func @f() attributes {target_features = #llvm.target_features<["a"]>}

// -----

// expected-error @+1 {{target features can not contain ','}}
llvm.func @f() attributes {target_features = #llvm.target_features<["+a,b"]>}

// -----

// expected-error @+1 {{target features can not be null or empty}}
llvm.func @f() attributes {target_features = #llvm.target_features<[""]>}

// -----

// expected-error @+1 {{expected one of [none, read, write, readwrite] for LLVM ModRefInfo, got: foo}}
llvm.func @f() attributes {memory_effects = #llvm.memory_effects<other = foo>}

// -----

// expected-error @+1 {{expected comdat symbol}}
llvm.func @f() comdat(@a::@b)

// -----

// expected-error @+1 {{"llvm.noalias" attribute attached to non-pointer LLVM type}}
llvm.func @f(i32 {llvm.noalias})

// -----

// expected-error @+1 {{"llvm.noalias" should be a unit attribute}}
llvm.func @f(!llvm.ptr {llvm.noalias = 1})

// -----

// expected-error @+1 {{"llvm.byval" should be a type attribute}}
llvm.func @f(!llvm.ptr {llvm.byval})

// -----

// expected-error @+1 {{"llvm.align" should be an integer attribute}}
llvm.func @f(!llvm.ptr {llvm.align = "a"})

// -----

// expected-error @+1 {{"llvm.signext" attribute attached to non-integer LLVM type}}
llvm.func @f(f32 {llvm.signext})

// -----

// expected-error @+1 {{"llvm.alignstack" should be an integer attribute}}
llvm.func @f(f32 {llvm.alignstack})

// -----

// expected-error @+1 {{"llvm.noundef" should be a unit attribute}}
llvm.func @f(f32 {llvm.noundef = 1})

// -----

// expected-error @+1 {{"llvm.elementtype" attribute attached to non-pointer LLVM type}}
llvm.func @f(f32 {llvm.elementtype = f32})

// -----

// expected-error @+1 {{'llvm.func' op arguments may only have dialect attributes}}
llvm.func @f(f32 {foo})

// -----

// expected-error @+1 {{"llvm.sret" is not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.sret = i32})

// -----

// expected-error @+1 {{"llvm.nonnull" attribute attached to non-pointer LLVM type}}
llvm.func @f() -> (i32 {llvm.nonnull})

// -----

// expected-error @+1 {{'llvm.mlir.global' op requires an i8 array type of the length equal to that of the string attribute}}
llvm.mlir.global @a("a") : i32

// -----

// expected-error @+1 {{'llvm.mlir.global' op expected zero value for 'common' linkage}}
llvm.mlir.global common @a(1 : i32) : i32

// -----

// expected-error @+1 {{'llvm.mlir.global' op expected array type for 'appending' linkage}}
llvm.mlir.global appending @a(1 : i32) : i32

// -----

// expected-error @+1 {{alignment attribute is not a power of 2}}
llvm.mlir.global @a() {alignment = 3} : i32

// -----

// expected-error @+1 {{custom op 'llvm.mlir.global' attribute 'linkage' occurs more than once in the attribute list}}
llvm.mlir.global @a() {linkage = #llvm.linkage<weak>} : i32

// -----

// expected-error @+1 {{'llvm.mlir.global' op this target extension type cannot be used in a global}}
llvm.mlir.global @a() : !llvm.target<"a">

// -----

// expected-error @+1 {{'llvm.mlir.global' op global with target extension type can only be initialized with zero-initializer}}
llvm.mlir.global @a(0) : !llvm.target<"spirv.Image">

// -----

// expected-error @+1 {{'llvm.mlir.global' op initializer region cannot return void}}
llvm.mlir.global @a() : i32 { llvm.return }

// -----

// expected-error @+2 {{'llvm.mlir.global' op expects regions to end with 'llvm.return', found 'llvm.unreachable'}}
// expected-note @+1 {{in custom textual format, the absence of terminator implies 'llvm.return'}}
llvm.mlir.global @a() : i32 { llvm.unreachable }

// -----

// expected-error @+1 {{ops with side effects not allowed in global initializers}}
llvm.mlir.global @a() : i32 { %0 = "t.x"() : () -> i32
 llvm.return %0 : i32 }

// -----

// expected-error @+1 {{expected non-function type}}
llvm.mlir.global @a() :

// -----

// expected-error @+1 {{custom op 'llvm.mlir.global' expected valid '@'-identifier for symbol name}}
llvm.mlir.global unnamed_addr thread_local @a() : i32

// -----

// expected-error @+1 {{'llvm.mlir.global' op attribute 'dbg_exprs' failed to satisfy constraint: an array of variable expressions}}
llvm.mlir.global @a() {dbg_exprs = [1]} : i32

// -----

// expected-error @+1 {{'llvm.mlir.alias' op initializer region must always return a pointer}}
llvm.mlir.alias @a : i32 { %0 = llvm.mlir.zero : i32
 llvm.return %0 : i32 }

// -----

// expected-error @+1 {{'llvm.mlir.alias' op expects type to be a valid element type for an LLVM global alias}}
llvm.mlir.alias @a : !llvm.void { %0 = llvm.mlir.zero : !llvm.ptr
 llvm.return %0 : !llvm.ptr }

// -----

// expected-error @+1 {{ops with side effects are not allowed in alias initializers}}
llvm.mlir.alias @a : i32 { %0 = "t.x"() : () -> !llvm.ptr
 llvm.return %0 : !llvm.ptr }

// -----

llvm.func @b() -> !llvm.ptr
// expected-error @+1 {{'llvm.mlir.ifunc' op resolver must be a definition}}
llvm.mlir.ifunc @a : !llvm.func<void ()>, !llvm.ptr @b

// -----

llvm.func @b() { llvm.return }
// expected-error @+1 {{'llvm.mlir.ifunc' op resolver must return a pointer}}
llvm.mlir.ifunc @a : !llvm.func<void ()>, !llvm.ptr @b

// -----

llvm.func @b() -> !llvm.ptr { llvm.unreachable }
// expected-error @+1 {{'llvm.mlir.ifunc' op resolver has incorrect type}}
llvm.mlir.ifunc @a : !llvm.func<void ()>, i32 @b

// -----

llvm.func @b() -> !llvm.ptr { llvm.unreachable }
// expected-error @+1 {{'llvm.mlir.ifunc' op 'common' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage}}
llvm.mlir.ifunc common @a : !llvm.func<void ()>, !llvm.ptr @b

// -----

// expected-error @+1 {{ctors, priorities, and data must have the same number of elements}}
llvm.mlir.global_ctors ctors = [@a], priorities = [], data = []

// -----

// expected-error @+1 {{data element must be symbol or #llvm.zero}}
llvm.mlir.global_dtors dtors = [@a], priorities = [0 : i32], data = [1]

// -----

// expected-error @+1 {{'llvm.mlir.global_ctors' op 'a' does not reference a valid LLVM function}}
llvm.mlir.global_ctors ctors = [@a], priorities = [0 : i32], data = [#llvm.zero]

// -----

llvm.func @a()
// expected-error @+1 {{'llvm.mlir.global_ctors' op 'a' does not have a definition}}
llvm.mlir.global_ctors ctors = [@a], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @+1 {{only comdat selector symbols can appear in a comdat region}}
llvm.comdat @a { llvm.return }

// -----

// expected-error @+1 {{'llvm.comdat' op region #0 ('body') failed to verify constraint: region with 1 blocks}}
llvm.comdat @a {}

// -----

// expected-error @+1 {{'llvm.module_flags' op expected a module flag attribute}}
llvm.module_flags [1]

// -----

// expected-error @+1 {{only integer and string values are currently supported for unknown key '"a"'}}
llvm.module_flags [#llvm.mlir.module_flag<error, "a", [1]>]

// -----

// expected-error @+1 {{expected one of [error, warning, require, override, append, append_unique, max, min] for LLVM Module Flag Behavior, got: foo}}
llvm.module_flags [#llvm.mlir.module_flag<foo, "a", 1>]

// -----

// expected-error @+1 {{'CG Profile' key expects an array of '#llvm.cgprofile_entry'}}
llvm.module_flags [#llvm.mlir.module_flag<error, "CG Profile", 1>]

// -----

// expected-error @+1 {{'ProfileSummary' key expects a '#llvm.profile_summary' attribute}}
llvm.module_flags [#llvm.mlir.module_flag<error, "ProfileSummary", 1>]

// -----

// expected-error @+1 {{'builtin.module' op expected 'llvm.data_layout' to be a string attributes}}
module attributes {llvm.data_layout = 1} {}

// -----

// expected-error @+1 {{'builtin.module' op invalid data layout descriptor: unknown specifier '#'}}
module attributes {llvm.data_layout = "#vjkr32"} {}

// -----

// expected-error @+1 {{'builtin.module' op invalid data layout descriptor: ABI alignment must be a power of two times the byte width}}
module attributes {llvm.data_layout = "i64:63"} {}

// -----

// expected-error @+1 {{'builtin.module' op invalid data layout descriptor: malformed specification, must be of the form "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]"}}
module attributes {llvm.data_layout = "p:64"} {}

// -----

// expected-error @+1 {{attribute 'dlti.foo' not supported by dialect}}
module attributes {dlti.foo = 1} {}

// -----

// expected-error @+1 {{'dlti.dl_spec' is expected to be a #dlti.dl_spec attribute}}
module attributes {dlti.dl_spec = 1} {}

// -----

// expected-error @+1 {{repeated DLTI key: "a.a"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"a.a" = 1, "a.a" = 2>} {}

// -----

// expected-error @+1 {{repeated DLTI key: i32}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 1, i32 = 2>} {}

// -----

// expected-error @+1 {{expected a dense i64 elements attribute in the data layout entry #dlti.dl_entry<i32, 1 : i64>}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 1>} {}

// -----

// expected-error @+1 {{unknown data layout entry name: dlti.a}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.a" = 1>} {}

// -----

// expected-error @+1 {{'dlti.endianness' data layout entry is expected to be either 'big' or 'little'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = 1>} {}

// -----

// expected-error @+1 {{value associated with key "a" is not a DLTI device spec}}
module attributes {a.a = #dlti.target_system_spec<"a" = 1>} {}

// -----

// expected-error @+1 {{unknown LLVM type: foo}}
"t.x"() : () -> !llvm.foo

// -----

// expected-error @+1 {{expected integer value}}
"t.x"() : () -> !llvm.ptr<>

// -----

// expected-error @+1 {{expected 'x'}}
"t.x"() : () -> !llvm.array<2 i32>

// -----

// expected-error @+1 {{invalid array element type: '!llvm.void'}}
"t.x"() : () -> !llvm.array<2 x void>

// -----

// expected-error @+1 {{invalid function argument type: '!llvm.void'}}
"t.x"() : () -> !llvm.func<void (void)>

// -----

// expected-error @+1 {{invalid function result type: '!llvm.label'}}
"t.x"() : () -> !llvm.func<label ()>

// -----

// expected-error @+1 {{expected ')'}}
"t.x"() : () -> !llvm.func<void (..., i32)>

// -----

// expected-error @+1 {{struct without a body only allowed in a recursive struct}}
"t.x"() : () -> !llvm.struct<"a">

// -----

// expected-error @+1 {{only identified structs can be opaque}}
"t.x"() : () -> !llvm.struct<opaque>

// -----

// expected-error @+1 {{invalid LLVM structure element type: '!llvm.void'}}
"t.x"() : () -> !llvm.struct<(void)>

// -----

// expected-error @+1 {{identifier already used for an enclosing struct}}
"t.x"() : () -> !llvm.struct<"a", (struct<"a", (i32)>)>

// -----

// expected-error @+1 {{identified type already used with a different body}}
"t.x"() : () -> !llvm.struct<(struct<"a", (i32)>, struct<"a", (f32)>)>

// -----

// expected-error @+1 {{redeclaring defined struct as opaque}}
"t.x"() : () -> !llvm.struct<(struct<"a", (i32)>, struct<"a", opaque>)>

// -----

// expected-error @+1 {{expected valid keyword}}
"t.x"() : () -> !llvm.struct<(i32,)>

// -----

// expected-error @+1 {{expected string}}
"t.x"() : () -> !llvm.target<a>

// -----

// expected-error @+1 {{failed to parse parameter list for target extension type}}
"t.x"() : () -> !llvm.target<"a", 1, i32>

// -----

// expected-error @+1 {{unknown LLVM type: vec}}
"t.x"() : () -> !llvm.vec<4 x i32>

// -----

// expected-error @+1 {{unknown attribute `foo` in dialect `llvm`}}
"t.x"() {a = #llvm.foo} : () -> ()

// -----

// expected-error @+1 {{invalid debug info debug info tag name: DW_TAG_foo}}
"t.x"() {a = #llvm.di_basic_type<tag = DW_TAG_foo, name = "a">} : () -> ()

// -----

// expected-error @+1 {{invalid kind of attribute specified}}
"t.x"() {a = #llvm.di_basic_type<name = 1>} : () -> ()

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: name}}
"t.x"() {a = #llvm.di_basic_type<name = "a", name = "b">} : () -> ()

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: foo}}
"t.x"() {a = #llvm.di_basic_type<name = "a", foo = 1>} : () -> ()

// -----

// expected-error @+1 {{expected 'in'}}
"t.x"() {a = #llvm.di_file<"a">} : () -> ()

// -----

// expected-error @+1 {{invalid debug info debug info operation encoding name: DW_OP_foo}}
"t.x"() {a = #llvm.di_expression<[DW_OP_foo]>} : () -> ()

// -----

// expected-error @+1 {{id of an alias scope must be a StringAttr or a DistrinctAttr}}
"t.x"() {a = #llvm.alias_scope<id = 1, domain = <id = 1>>} : () -> ()

// -----

// expected-error @+1 {{invalid kind of type specified: expected builtin.integer, but found 'f32'}}
"t.x"() {a = #llvm.constant_range<f32, 1, 2>} : () -> ()

// -----

// expected-error @+1 {{expected integer attribute in the data layout entry for 'index'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "a">} {}

// -----

// expected-error @+1 {{unexpected data layout for a built-in type}}
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi32> = 1>} {}

// -----

// expected-error @+1 {{data layout specified for a type that does not support it}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.void = 1>} {}

// -----

// expected-error @+1 {{for '!llvm.ptr' to be a dense integer elements attribute with 3 or 4 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = 1>} {}

// -----

// expected-error @+1 {{expected i64 parameters for '!llvm.ptr'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<3xi32>>} {}

// -----

// expected-error @+1 {{preferred alignment is expected to be at least as large as ABI alignment}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[32, 64, 32]> : vector<3xi64>>} {}

// -----

// expected-error @+1 {{to be a dense integer elements attribute of 1 or 2 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<()> = 1>} {}

// -----

// expected-error @+1 {{unexpected layout attribute for struct '!llvm.struct<(i32)>'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i32)> = dense<32> : vector<2xi64>>} {}

// -----

// expected-note @+1 {{enclosing op with data layout}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  // expected-error @+1 {{data layout does not combine with layouts of enclosing ops}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {}
}
