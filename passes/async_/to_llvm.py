"""--convert-async-to-llvm, and the whole way there."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import arith, async_, cf, func, llvm
from pyopt.hints import Sequence
from pyopt.ir import I1, I8, I32, I64, INDEX, FunctionType, Operation, StringAttr, Type, Value
from pyopt.passes.async_.references import AsyncRuntimeRefCounting
from pyopt.passes.async_.to_runtime import AsyncFuncToAsyncRuntime, AsyncToAsyncRuntime
from pyopt.passes.convert.llvm.runtime import call_external
from pyopt.passes.convert.llvm.types import LLVMTypes, llvm_types
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert
from pyopt.rewrite.retyping import retype

_RESUME = "__resume"
_TYPES: dict[str, Type] = {"p": llvm.PTR, "n": I64, "b": I1, "i": INDEX}
# Each function after "mlirAsyncRuntim", with its parameters and results.
_API = """eAddRef:pn: eDropRef:pn: eCreateToken::p eCreateValue:n:p eCreateGroup:n:p
    eEmplaceToken:p: eEmplaceValue:p: eSetTokenError:p: eSetValueError:p: eIsTokenError:p:b
    eIsValueError:p:b eIsGroupError:p:b eAwaitToken:p: eAwaitValue:p: eAwaitAllInGroup:p:
    eExecute:pp: eGetValueStorage:p:p eAddTokenToGroup:pp:n eAwaitTokenAndExecute:ppp:
    eAwaitValueAndExecute:ppp: eAwaitAllInGroupAndExecute:ppp: GetNumWorkerThreads::i"""
_SIGNATURES = {
    f"mlirAsyncRuntim{name}": FunctionType([_TYPES[c] for c in ins], [_TYPES[c] for c in outs])
    for name, ins, outs in [entry.split(":") for entry in _API.split()]
}

lowerings = PatternSet()
lowerings.add(Operation, retype, benefit=0)


class _Handles(LLVMTypes):
    """Converts only the types of async. `stored` is for what the runtime holds or takes."""

    def rule(self, type: Type) -> Type | None:
        if isinstance(type, async_.CoroIdType | async_.CoroStateType):
            return llvm.TokenType()
        return llvm.PTR if type.dialect_name == "async" else type

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value | None:
        """A memref stays whole here, so it is only cast to and from its descriptor."""
        return None

    def stored(self, op: Operation, type: Type) -> Type:
        converted = llvm.PTR if type.dialect_name == "async" else LLVMTypes().convert(type)
        if converted is None:
            raise op.error(f"cannot keep '{type}' in an async value: llvm has no such type")
        return converted


class ConvertAsyncToLLVM(Pass, name="convert-async-to-llvm"):
    """Lower async.runtime ops to calls, and async.coro ops to LLVM's intrinsics."""

    anchor = "builtin.module"
    display_name = "ConvertAsyncToLLVMPass"

    def run(self, op: Operation) -> None:
        types, b = _Handles(), Builder(location=op.location)
        symbols = types.symbols.table(op)
        b.at_end(op.regions[0].entry)
        for name, signature in _SIGNATURES.items():
            if symbols.get(name) is None:
                symbols.add(b.insert(func.Func(name, signature, "private")))
        target = Target().legal("llvm", UnrealizedCast, arith.Constant, func.Constant)
        target.illegal("async").legal_if(types.is_legal, "func", "scf", "cf")
        convert(op, lowerings, target, types, options=op)


class LowerAsync(Pass, name="lower-async", consumes="async", produces="arith cf func llvm"):
    """Run the passes that take async to llvm, counting references unless the input does."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        is_counted = any(isinstance(nested, async_.RefCounting) for nested in op.walk())
        AsyncFuncToAsyncRuntime().run(op)
        AsyncToAsyncRuntime().run(op)
        if not is_counted:
            AsyncRuntimeRefCounting().run(op)
        ConvertAsyncToLLVM().run(op)


def _call(name: str, *arguments: Value) -> func.Call:
    callee = f"mlirAsyncRuntime{name}"
    return func.Call(callee, arguments, types=_SIGNATURES[callee].results)


def _kind(value: Value, group: str = "Group") -> str:
    return (
        "Token" if value.type is async_.TOKEN else group if value.type is async_.GROUP else "Value"
    )


def _stored(op: Operation, type: Type, new: Converter) -> Type:
    assert isinstance(new.type_converter, _Handles)
    return new.type_converter.stored(op, type)


def _resumption(handle: Value, new: Converter) -> Sequence[Value]:
    """What the runtime needs to resume a coroutine: its frame, and a function to call on that."""
    assert isinstance(new.options, Operation)
    symbols = llvm_types(new).symbols.table(new.options)
    if symbols.get(_RESUME) is None:
        b = Builder(location=new.options.location)
        b.at_end(new.options.regions[0].entry)
        function = b.insert(llvm.Func(_RESUME, llvm.FunctionType(llvm.VOID, (llvm.PTR,))))
        function.set_attr("sym_visibility", StringAttr("private"))
        symbols.add(function)
        b.insert(llvm.CoroResume(b.add_block(function.body, [llvm.PTR]).arguments[0]))
        b.insert(llvm.Return())
    return new[handle], new.emit(llvm.AddressOf(_RESUME, type=llvm.PTR))


@lowerings.on(async_.RuntimeCreate)
def lower_create(op: async_.RuntimeCreate, new: Converter) -> Replacement:
    if op.type is async_.TOKEN:
        return _call("CreateToken")
    element = _stored(op, async_.payload(op.type), new)
    end = new.emit(llvm.gep(new.emit(llvm.Zero(type=llvm.PTR)), element, [1]))
    return _call("CreateValue", new.emit(llvm.PtrToInt(end, type=I64)))


@lowerings.on(async_.RuntimeCreateGroup)
def lower_create_group(op: async_.RuntimeCreateGroup, new: Converter) -> Replacement:
    return _call("CreateGroup", new.as_type(op.size, I64))


@lowerings.on(async_.RuntimeSetAvailable)
def lower_set_available(op: async_.RuntimeSetAvailable, new: Converter) -> Replacement:
    return _call(f"Emplace{_kind(op.operand)}", new[op.operand])


@lowerings.on(async_.RuntimeSetError, async_.RuntimeIsError)
def lower_error(op: async_.RuntimeSetError | async_.RuntimeIsError, new: Converter) -> Replacement:
    return _call(f"{'Is' if op.results else 'Set'}{_kind(op.operand)}Error", new[op.operand])


@lowerings.on(async_.RuntimeAwait)
def lower_await(op: async_.RuntimeAwait, new: Converter) -> Replacement:
    return _call(f"Await{_kind(op.operand, 'AllInGroup')}", new[op.operand])


@lowerings.on(async_.RuntimeAwaitAndResume)
def lower_await_and_resume(op: async_.RuntimeAwaitAndResume, new: Converter) -> Replacement:
    name = f"Await{_kind(op.operand, 'AllInGroup')}AndExecute"
    return _call(name, new[op.operand], *_resumption(op.handle, new))


@lowerings.on(async_.RuntimeResume)
def lower_resume(op: async_.RuntimeResume, new: Converter) -> Replacement:
    return _call("Execute", *_resumption(op.handle, new))


@lowerings.on(async_.RuntimeStore)
def lower_store(op: async_.RuntimeStore, new: Converter) -> Replacement:
    value = new.as_type(op.value, _stored(op, op.value.type, new))
    return llvm.Store(value, new.emit(_call("GetValueStorage", new[op.storage])))


@lowerings.on(async_.RuntimeLoad)
def lower_load(op: async_.RuntimeLoad, new: Converter) -> Replacement:
    storage = new.emit(_call("GetValueStorage", new[op.storage]))
    return llvm.Load(storage, type=_stored(op, op.type, new))


@lowerings.on(async_.RuntimeAddToGroup)
def lower_add_to_group(op: async_.RuntimeAddToGroup, new: Converter) -> Replacement:
    is_token = op.member.type is async_.TOKEN
    return _call("AddTokenToGroup", *new.all(op.operands)) if is_token else None


@lowerings.on(async_.RefCounting)
def lower_ref_counting(op: async_.RefCounting, new: Converter) -> Replacement:
    name = "AddRef" if isinstance(op, async_.RuntimeAddRef) else "DropRef"
    return _call(name, new[op.operand], arith.constant(new, op.count, I64))


@lowerings.on(async_.RuntimeNumWorkerThreads)
def lower_num_workers(op: async_.RuntimeNumWorkerThreads, new: Converter) -> Replacement:
    return func.Call("mlirAsyncRuntimGetNumWorkerThreads", types=[INDEX])


@lowerings.on(async_.CoroId)
def lower_id(op: async_.CoroId, new: Converter) -> Replacement:
    alignment, null = llvm.constant(new, 0, I32), new.emit(llvm.Zero(type=llvm.PTR))
    return llvm.CoroId(alignment, null, null, null, type=llvm.TokenType())


@lowerings.on(async_.CoroBegin)
def lower_begin(op: async_.CoroBegin, new: Converter) -> Replacement:
    """`aligned_alloc` wants a multiple of the alignment."""
    size, alignment = new.emit(llvm.CoroSize(type=I64)), new.emit(llvm.CoroAlign(type=I64))
    padded = new.emit(llvm.Sub(new.emit(llvm.Add(size, alignment)), llvm.constant(new, 1, I64)))
    mask = new.emit(llvm.Sub(llvm.constant(new, 0, I64), alignment))
    rounded = new.emit(llvm.And(padded, mask))
    frame = call_external(new, "aligned_alloc", [alignment, rounded], llvm.PTR).result
    return llvm.CoroBegin(new[op.id], frame, type=llvm.PTR)


@lowerings.on(async_.CoroFree)
def lower_free(op: async_.CoroFree, new: Converter) -> Replacement:
    frame = new.emit(llvm.CoroFree(new[op.id], new[op.handle], type=llvm.PTR))
    call_external(new, "free", [frame])
    return []


@lowerings.on(async_.CoroEnd)
def lower_end(op: async_.CoroEnd, new: Converter) -> Replacement:
    unwinds, none = llvm.constant(new, 0, I1), new.emit(llvm.NoneToken())
    new.insert(llvm.CoroEnd(new[op.handle], unwinds, none, type=I1))
    return []


@lowerings.on(async_.CoroSave)
def lower_save(op: async_.CoroSave, new: Converter) -> Replacement:
    return llvm.CoroSave(new[op.handle], type=llvm.TokenType())


@lowerings.on(async_.CoroSuspend)
def lower_suspend(op: async_.CoroSuspend, new: Converter) -> Replacement:
    way = new.emit(llvm.CoroSuspend(new[op.state], llvm.constant(new, 0, I1), type=I8))
    cases = cf.case_values([0, 1], I32)
    wide = new.emit(llvm.SExt(way, type=I32))
    return llvm.Switch(wide, op.suspend, (), cases, [op.resume, op.cleanup], [(), ()])
