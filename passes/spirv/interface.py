"""--spirv-lower-abi-attrs and --spirv-update-vce: what a module says of itself to its host."""

from __future__ import annotations

from pyopt.dialects import spirv
from pyopt.dialects.spirv.capabilities import CAPABILITY_NUMBERS
from pyopt.ir import I32, IntegerAttr, Operation, SymbolTable, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder


def _environment(module: Operation, complaint: str) -> spirv.Environment:
    target = spirv.find_target(module)
    if target is None:
        raise module.plain_error(complaint)
    return spirv.Environment(target)


class SPIRVLowerABIAttributesPass(Pass, name="spirv-lower-abi-attrs"):
    """Turn the arguments of kernels into bound variables, and declare the entry points."""

    anchor = "spirv.module"

    def run(self, op: Operation) -> None:
        environment = _environment(op, "'spirv.module' op missing SPIR-V target env attribute")
        for function in op.find(spirv.Func):
            entry = function.attr(spirv.ENTRY_POINT_ABI)
            if isinstance(entry, spirv.EntryPointAttr):
                _bind_arguments(function)
                _declare_entry_point(function, entry, environment)


def _bind_arguments(function: spirv.Func) -> None:
    bindings = [attrs.get(spirv.INTERFACE_ABI) for attrs in function.argument_attrs()]
    if not any(bindings):
        return
    entry = function.body.entry
    b = Builder(entry.ops[0])
    b.location = function.location
    for argument, bound in zip(entry.arguments, bindings):
        if not isinstance(bound, spirv.InterfaceAttr):
            raise function.error(f"has no '{spirv.INTERFACE_ABI}' on argument #{argument.index}")
        argument.replace_uses(_bound_value(b, function, argument, bound))
    entry.erase_arguments(range(len(bindings)))
    function.set_signature([], function.result_types)
    function.set_argument_attrs([])


def _bound_value(
    b: Builder, function: spirv.Func, argument: Value, bound: spirv.InterfaceAttr
) -> Value:
    type, name = argument.type, f"{function.symbol}_arg_{argument.index}"
    if not isinstance(type, spirv.PointerType):
        if bound.storage is None:
            raise function.error(f"needs a storage class for argument #{argument.index}")
        type = spirv.PointerType(spirv.StructType([type], [0]), bound.storage)
    with b.before(function):
        b.insert(
            spirv.GlobalVariable(
                type, name, binding=bound.binding, descriptor_set=bound.descriptor_set
            )
        )
    address = b.emit(spirv.AddressOf(name, type=type))
    if type is argument.type:
        return address
    zero = b.emit(spirv.Constant(IntegerAttr(0, I32), type=I32))
    return b.emit(spirv.Load(b.emit(spirv.AccessChain(address, [zero]))))


def _declare_entry_point(
    function: spirv.Func, entry: spirv.EntryPointAttr, environment: spirv.Environment
) -> None:
    module, reached = function.block.parent_op, [function]
    interface: dict[str, None] = {}
    assert module is not None
    symbols = SymbolTable(module)
    for caller in reached:
        for op in caller.walk():
            if isinstance(op, spirv.FunctionCall):
                callee = symbols.get(op.callee)
                reached += (
                    [callee] if isinstance(callee, spirv.Func) and callee not in reached else []
                )
            elif isinstance(op, spirv.AddressOf):
                storage = spirv.pointer_of(op.type).storage
                if environment.has("v1.4") or storage in ("Input", "Output"):
                    interface[op.variable] = None
    b, name = Builder(function), function.symbol
    b.anchor = None
    is_kernel = environment.first_of("Kernel", "Shader") == "Kernel"
    b.insert(spirv.EntryPoint("Kernel" if is_kernel else "GLCompute", name, list(interface)))
    if entry.workgroup_size:
        b.insert(spirv.ExecutionMode(name, "LocalSize", entry.workgroup_size))
    subgroup_size = entry.subgroup_size
    if subgroup_size is not None and environment.has("SubgroupDispatch"):
        b.insert(spirv.ExecutionMode(name, "SubgroupSize", [subgroup_size]))
        subgroup_size = None
    rest = spirv.EntryPointAttr(None, subgroup_size, entry.target_width)
    function.set_attr(spirv.ENTRY_POINT_ABI, None if rest is spirv.EntryPointAttr() else rest)


class SPIRVUpdateVCEPass(Pass, name="spirv-update-vce"):
    """Record the least version, capabilities and extensions that a module needs."""

    anchor = "spirv.module"

    def run(self, op: Operation) -> None:
        environment = _environment(op, f"missing '{spirv.TARGET_ENV}' attribute")
        features: dict[str, None] = {}
        for nested in op.walk(post_order=True):
            for need in spirv.op_needs(nested):
                feature = environment.choice(need)
                if feature is None:
                    raise nested.plain_error(f"'{nested.name}' requires {_lack(need, environment)}")
                features[feature] = None
        capabilities = spirv.with_implied([f for f in features if f in CAPABILITY_NUMBERS])
        versions = [feature for feature in features if feature in spirv.enums.VERSIONS]
        extensions = [feature for feature in features if feature.startswith("SPV_")]
        extensions += ["SPV_KHR_subgroup_rotate"] * ("GroupNonUniformRotateKHR" in capabilities)
        op.set_attr(
            "vce_triple", spirv.RequirementsAttr(max(["v1.0", *versions]), capabilities, extensions)
        )


def _lack(need: str, environment: spirv.Environment) -> str:
    if need in spirv.enums.VERSIONS:
        offered = environment.target.offered.version
        return f"min version {need} but target environment allows up to {offered}"
    kind = "extension" if need.startswith("SPV_") else "capability"
    choices = ", ".join(need.split())
    return f"at least one {kind} in [{choices}] but none allowed in target environment"
