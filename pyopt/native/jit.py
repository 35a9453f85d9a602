"""Loads compiled modules into this process with LLVM's ORC linker."""

from __future__ import annotations

import ctypes
import re
import weakref
from functools import partial

from llvmlite import binding as llvm

from pyopt.hints import Callable, Sequence
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import core_count
from pyopt.machine.target import Target
from pyopt.native.codegen import compile_isolated
from pyopt.native.data import Data, LoadedData
from pyopt.native.guards import HOOK_ENTRY
from pyopt.native.images import CONSTRUCTORS, DESTRUCTORS, Image, Preparation, without_ifuncs
from pyopt.native.linking import ATEXIT, ExitHandlers, SharedLibraries
from pyopt.native.shares import divided
from pyopt.native.x86 import fitted_to_host

_DECLARED = re.compile(r"^declare [^@]*@(\w+)\(", re.MULTILINE)


class _Hook(ctypes.Structure):
    """An entry of `llvm.global_ctors` or `llvm.global_dtors`."""

    _fields_ = (
        ("priority", ctypes.c_int32),
        ("function", ctypes.c_void_p),
        ("data", ctypes.c_void_p),
    )


class Library:
    """A module compiled for this CPU and loaded. Its code lives until it is closed or collected.

    Undefined symbols come from `data` and `symbols`, then `shared_libs`, then the built-in runtime,
    then this process. `prepare` may inspect or adjust the parsed module, in another process. With
    `guards_teams`, the built-in runtime manages OpenMP's teams even if their threads are libomp's.
    `run_hook` gets the addresses of `HOOK_ENTRY`, and of a constructor or destructor to call.
    """

    def __init__(
        self,
        ir: str,
        *,
        target: Target | None = None,
        opt_level: int | None = None,
        unroll: bool = True,
        data: Sequence[Data] = (),
        symbols: dict[str, int] | None = None,
        shared_libs: Sequence[str] = (),
        is_lazy: bool = False,
        guards_teams: bool = False,
        run_hook: Callable[[int, int], None] | None = None,
        prepare: Preparation | None = None,
    ) -> None:
        target = target.within_host() if target else Target(cpu="native")
        libraries = SharedLibraries(shared_libs, is_lazy)
        provided = [name for name in _DECLARED.findall(ir) if libraries.find(name)]
        provided, lent = libraries.borrow_threads(provided) if guards_teams else (provided, {})
        shares = divided(without_ifuncs(fitted_to_host(ir)), core_count())
        jobs = [(share.ir, partial(Image, provided, prepare, unroll, share)) for share in shares]
        images = [outcome.value for outcome in compile_isolated(jobs, target, opt_level)]

        memory, exit_handlers = LoadedData(data), ExitHandlers()
        known = exit_handlers.symbols | memory.addresses | lent | (symbols or {})
        engine, tracker = _link(
            images, target, lambda n: known.get(n) or libraries.find_anywhere(n)
        )
        self._addresses: dict[str, int] = {n: tracker[n] for each in images for n in each.exports}
        self._addresses |= {d.name: known[d.name] for d in data if d.linkage == "external"}
        constructors = self._take_hooks(CONSTRUCTORS, images[0], run_hook)
        destructors = [exit_handlers.run, *self._take_hooks(DESTRUCTORS, images[0], run_hook)[::-1]]
        self._unload = weakref.finalize(self, _unload, destructors, tracker, engine, memory)
        self._unload.atexit = len(destructors) > 1 or any(ATEXIT in i.imports for i in images)
        for constructor in constructors:
            constructor()

    def __contains__(self, name: str) -> bool:
        return name in self._addresses

    def address(self, name: str) -> int:
        """The address of a public function or global. Keep the library alive while using it."""
        if not self._unload.alive:
            raise NativeError("the library is closed")
        if name not in self._addresses:
            raise NativeError(f"the module has no public symbol '{name}'")
        return self._addresses[name]

    def close(self) -> None:
        """Runs the exit handlers and global destructors, and frees the code."""
        self._unload()

    def _take_hooks(
        self, table: str, image: Image, run: Callable[[int, int], None] | None
    ) -> list[Callable[[], None]]:
        if table not in self._addresses:
            return []
        hooks = (_Hook * image.hook_counts[table]).from_address(self._addresses.pop(table))
        ordered = sorted(hooks, key=lambda hook: hook.priority)
        functions = [hook.function for hook in ordered if hook.function]
        if run and HOOK_ENTRY in self:
            return [partial(run, self._addresses[HOOK_ENTRY], each) for each in functions]
        return [ctypes.CFUNCTYPE(None)(each) for each in functions]


def _link(
    images: list[Image], target: Target, find: Callable[[str], int | None]
) -> tuple[llvm.LLJIT, llvm.ResourceTracker]:
    builder = llvm.JITLibraryBuilder().add_current_process()
    exports = {name for image in images for name in image.exports}
    imports = [name for image in images for name in image.imports]
    missing = []
    for name in dict.fromkeys(imports + [n for image in images for n in image.optional_imports]):
        if name in exports:
            continue
        if address := find(name):
            builder.import_symbol(name, address)
        elif name in imports:
            missing.append(f"'{name}'")
    if missing:
        raise NativeError(
            f"undefined symbol{'s' if len(missing) > 1 else ''} {', '.join(missing)}: "
            "not in the module, the built-in runtime, libc or a library given by --shared-libs"
        )
    for image in images:
        builder.add_object_img(image.code)
    for name in exports:
        builder.export_symbol(name)
    try:
        # JITLink reports what it cannot link, where the older RuntimeDyld aborts.
        engine = llvm.create_lljit_compiler(target.machine(0), use_jit_link=True)
        return engine, builder.link(engine, "module")
    except RuntimeError as error:
        raise NativeError(f"cannot load the compiled module: {error}") from None


def _unload(
    destructors: list[Callable[[], None]],
    tracker: llvm.ResourceTracker,
    engine: llvm.LLJIT,
    memory: LoadedData,
) -> None:
    """`memory` is here so that it outlives the destructors."""
    for destructor in destructors:
        destructor()
    tracker.close()
    engine.close()
