"""Loads compiled modules into this process with LLVM's ORC linker."""

from __future__ import annotations

import ctypes
import os
import re
import weakref

from llvmlite import binding as llvm

from pyopt.hints import Callable, Sequence
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import libc
from pyopt.machine.target import Target
from pyopt.native.codegen import Compilation, compile_isolated

# The code generator calls into these on its own, for math and for wide or narrow arithmetic.
_SUPPORT_LIBRARIES = ["libm.so.6", "libgcc_s.so.1"]
_BUILT_IN_LIBRARY = re.compile(r"libmlir_(runner|c_runner|float16)_utils\.")

_LOCAL_LINKAGES = {
    llvm.Linkage.private,
    llvm.Linkage.internal,
    llvm.Linkage.appending,
    llvm.Linkage.available_externally,
}

# ORC does not run an object file's constructors, so their tables are exported under new names.
_CONSTRUCTORS = "pyopt.global_ctors"
_DESTRUCTORS = "pyopt.global_dtors"
_HOOK_TABLES = {"llvm.global_ctors": _CONSTRUCTORS, "llvm.global_dtors": _DESTRUCTORS}


class _Hook(ctypes.Structure):
    """An entry of `llvm.global_ctors` or `llvm.global_dtors`."""

    _fields_ = (
        ("priority", ctypes.c_int32),
        ("function", ctypes.CFUNCTYPE(None)),
        ("data", ctypes.c_void_p),
    )


class _Image:
    """An object file, with what linking it takes."""

    def __init__(self, compilation: Compilation, unroll: bool) -> None:
        module = compilation.module
        self.hook_counts = _export_hook_tables(module)
        compilation.optimize(unroll)
        self.exports: list[str] = []
        self.imports: list[str] = []
        self.optional_imports: list[str] = []
        for symbol in (*module.functions, *module.global_variables):
            if symbol.name.startswith("llvm.") or symbol.linkage in _LOCAL_LINKAGES:
                continue
            if symbol.linkage == llvm.Linkage.external_weak:
                self.optional_imports.append(symbol.name)
            elif symbol.is_declaration:
                self.imports.append(symbol.name)
            else:
                symbol.visibility = llvm.Visibility.default
                self.exports.append(symbol.name)
        self.code = compilation.emit("object")


class Library:
    """A module compiled for this CPU and loaded. Its code lives until it is closed or collected.

    Undefined symbols come from `shared_libs`, then the built-in runtime, then this process.
    `prepare` may inspect or adjust the parsed module; it runs in a child process.
    """

    def __init__(
        self,
        ir: str,
        *,
        opt_level: int | None = None,
        unroll: bool = True,
        shared_libs: Sequence[str] = (),
        prepare: Callable[[llvm.ModuleRef], None] = lambda _: None,
    ) -> None:
        target = Target(cpu="native")
        libraries = _open_libraries(shared_libs)

        def build(compilation: Compilation) -> _Image:
            if "thread_local" in ir:
                _refuse_thread_locals(compilation.module)
            prepare(compilation.module)
            compilation.link_runtime(lambda name: _find_symbol(libraries, name) is not None)
            return _Image(compilation, unroll)

        image = compile_isolated(ir, target, opt_level, build)
        engine, tracker = _link(image, target, [*libraries, libc])
        self._addresses: dict[str, int] = {name: tracker[name] for name in image.exports}
        constructors = self._take_hooks(_CONSTRUCTORS, image)
        destructors = self._take_hooks(_DESTRUCTORS, image)[::-1]
        self._unload = weakref.finalize(self, _unload, destructors, tracker, engine)
        self._unload.atexit = bool(destructors)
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
        """Runs the global destructors and frees the code."""
        self._unload()

    def _take_hooks(self, table: str, image: _Image) -> list[Callable[[], None]]:
        if table not in self._addresses:
            return []
        hooks = (_Hook * image.hook_counts[table]).from_address(self._addresses.pop(table))
        ordered = sorted(hooks, key=lambda hook: hook.priority)
        return [hook.function for hook in ordered if hook.function]


def _refuse_thread_locals(module: llvm.ModuleRef) -> None:
    for variable in module.global_variables:
        if re.match(r'@("[^"]*"|\S+) = (\w+ )*thread_local\b', str(variable)):
            raise NativeError(
                f"the JIT cannot load the thread-local global '{variable.name}'; "
                "compile the module to an object file instead"
            )


def _export_hook_tables(module: llvm.ModuleRef) -> dict[str, int]:
    """Returns the length of each table."""
    counts = {}
    for variable in module.global_variables:
        if name := _HOOK_TABLES.get(variable.name):
            variable.name = name
            variable.linkage = llvm.Linkage.external
            counts[name] = variable.global_value_type.element_count
    return counts


def _open_libraries(paths: Sequence[str]) -> list[ctypes.CDLL]:
    for name in _SUPPORT_LIBRARIES:
        try:
            ctypes.CDLL(name, ctypes.RTLD_GLOBAL)
        except OSError:
            pass  # this system keeps those functions elsewhere
    libraries = []
    for path in paths:
        try:
            libraries.append(ctypes.CDLL(os.path.abspath(path) if os.path.exists(path) else path))
        except OSError as error:
            if not _BUILT_IN_LIBRARY.match(os.path.basename(path)):
                raise NativeError(f"cannot load shared library: {error}") from None
    return libraries


def _find_symbol(libraries: list[ctypes.CDLL], name: str) -> int | None:
    for library in libraries:
        try:
            return ctypes.addressof(ctypes.c_char.in_dll(library, name))
        except ValueError:
            continue
    return None


def _link(
    image: _Image, target: Target, libraries: list[ctypes.CDLL]
) -> tuple[llvm.LLJIT, llvm.ResourceTracker]:
    builder = llvm.JITLibraryBuilder().add_object_img(image.code).add_current_process()
    missing = []
    for name in (*image.imports, *image.optional_imports):
        if address := _find_symbol(libraries, name):
            builder.import_symbol(name, address)
        elif name in image.imports:
            missing.append(f"'{name}'")
    if missing:
        raise NativeError(
            f"undefined symbol{'s' if len(missing) > 1 else ''} {', '.join(missing)}: "
            "not in the module, the built-in runtime, libc or a library given by --shared-libs"
        )
    for name in image.exports:
        builder.export_symbol(name)
    try:
        # JITLink reports what it cannot link, where the older RuntimeDyld aborts.
        engine = llvm.create_lljit_compiler(target.machine(0), use_jit_link=True)
        return engine, builder.link(engine, "module")
    except RuntimeError as error:
        raise NativeError(f"cannot load the compiled module: {error}") from None


def _unload(
    destructors: list[Callable[[], None]], tracker: llvm.ResourceTracker, engine: llvm.LLJIT
) -> None:
    for destructor in destructors:
        destructor()
    tracker.close()
    engine.close()
