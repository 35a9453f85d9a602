"""The `mgpu*` functions that lowered host code calls, over the CUDA driver."""

from __future__ import annotations

import ctypes
import os
import sys
from contextlib import suppress
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_ushort, c_void_p
from dataclasses import dataclass, field
from functools import cache, partial
from threading import get_ident

from pyopt.hints import Any, Callable
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import libc
from pyopt.native.guards import BEFORE_FREEING, current_frame

LAST_ERROR = "pyopt_cuda_error"
"""The function that gives a thread of a `guarded` call the address of its error's message, or 0."""

_HANDLE = _OUT = c_void_p
_ADDRESS = c_uint64

# The parameters of the driver's functions, by the names that cuda.h defines theirs as.
SIGNATURES: dict[str, list[Any]] = {
    "cuInit": [c_uint],
    "cuGetErrorName": [c_int, _OUT],
    "cuDeviceGet": [_OUT, c_int],
    "cuDevicePrimaryCtxRetain": [_OUT, c_int],
    "cuCtxPushCurrent_v2": [_HANDLE],
    "cuCtxPopCurrent_v2": [_OUT],
    "cuModuleLoadData": [_OUT, c_void_p],
    "cuModuleUnload": [_HANDLE],
    "cuModuleGetFunction": [_OUT, _HANDLE, c_void_p],
    "cuFuncSetAttribute": [_HANDLE, c_int, c_int],
    "cuLaunchKernel": [_HANDLE, *[c_uint] * 7, _HANDLE, c_void_p, c_void_p],
    "cuLaunchKernelEx": [c_void_p, _HANDLE, c_void_p, c_void_p],
    "cuStreamCreate": [_OUT, c_uint],
    "cuStreamDestroy_v2": [_HANDLE],
    "cuStreamSynchronize": [_HANDLE],
    "cuStreamWaitEvent": [_HANDLE, _HANDLE, c_uint],
    "cuEventCreate": [_OUT, c_uint],
    "cuEventDestroy_v2": [_HANDLE],
    "cuEventSynchronize": [_HANDLE],
    "cuEventRecord": [_HANDLE, _HANDLE],
    "cuMemAlloc_v2": [_OUT, c_size_t],
    "cuMemAllocManaged": [_OUT, c_size_t, c_uint],
    "cuMemFree_v2": [_ADDRESS],
    "cuMemcpyAsync": [_ADDRESS, _ADDRESS, c_size_t, _HANDLE],
    "cuMemsetD16Async": [_ADDRESS, c_ushort, c_size_t, _HANDLE],
    "cuMemsetD32Async": [_ADDRESS, c_uint, c_size_t, _HANDLE],
    "cuMemHostRegister_v2": [c_void_p, c_size_t, c_uint],
    "cuMemHostUnregister": [c_void_p],
}
CU_STREAM_NON_BLOCKING = 1
CU_EVENT_DISABLE_TIMING = 2
CU_MEM_ATTACH_GLOBAL = 1
CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8
CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4

_WORDS: dict[str, Any] = {"p": c_uint64, "i": c_int, "h": c_ushort, "b": ctypes.c_bool}

# What undoes each function.
_UNDOING = {
    "cuStreamCreate": "cuStreamDestroy_v2",
    "cuEventCreate": "cuEventDestroy_v2",
    "cuMemHostRegister_v2": "cuMemHostUnregister",
    "cuMemAlloc_v2": "cuMemFree_v2",
    "cuMemAllocManaged": "cuMemFree_v2",
}


class _LaunchAttribute(ctypes.Structure):
    _fields_ = (("id", c_uint), ("padding", c_uint), ("value", c_uint * 16))


class _LaunchConfig(ctypes.Structure):
    _fields_ = (
        ("sizes", c_uint * 6),
        ("shared", c_uint),
        ("stream", _HANDLE),
        ("attributes", ctypes.POINTER(_LaunchAttribute)),
        ("count", c_uint),
    )


@dataclass(eq=False)
class _Call:
    """A `guarded` call, in which many threads may take part."""

    frees_memory: bool
    errors: dict[int, str] = field(default_factory=dict)  # that each thread has yet to ask for


class _Driver:
    """Works in the primary context of the chosen device, and leaves the caller's as it was."""

    def __init__(self) -> None:
        try:
            self.library = ctypes.CDLL("libcuda.so.1")
        except OSError:
            raise NativeError("there is no CUDA driver (libcuda.so.1); try --gpu=cpu") from None
        for name, parameters in SIGNATURES.items():
            getattr(self.library, name).argtypes = parameters
        self.calls: dict[int, _Call] = {}  # by frame
        self.owners: dict[tuple[str, int], _Call] = {}  # the call that has yet to undo each thing
        self.modules: dict[tuple[int, int], int] = {}  # by image and context
        self.call("cuInit", 0)
        self.choose(0)
        self.callbacks = {name: self._callback(*row) for name, row in self._runtime().items()}
        self.callbacks[LAST_ERROR] = ctypes.CFUNCTYPE(c_uint64)(self.last_error)
        self.callbacks[BEFORE_FREEING] = ctypes.CFUNCTYPE(None, c_uint64)(self.undo)
        # Constructors and destructors call these, which have nobody to tell of a failure.
        load = ctypes.CFUNCTYPE(c_uint64, c_uint64)(lambda image: image)
        self.callbacks |= {"mgpuModuleLoad": load, "mgpuModuleLoadJIT": load}
        self.callbacks["mgpuModuleUnload"] = ctypes.CFUNCTYPE(None, c_uint64)(self.unload)

    def call(self, function: str, *arguments: Any) -> None:
        if function in _UNDOING.values():
            self.owners.pop((function, arguments[0]), None)
        if status := getattr(self.library, function)(*arguments):
            name = c_char_p()
            self.library.cuGetErrorName(status, byref(name))
            raise NativeError(f"{function} failed: {name.value.decode() if name.value else status}")

    def make(self, function: str, *arguments: object) -> int:
        """Calls a function whose first parameter is for its result."""
        made = c_uint64()
        self.call(function, byref(made), *arguments)
        self.own(function, made.value)
        return made.value

    def own(self, function: str, handle: int) -> None:
        if function in _UNDOING and (running := self.calls.get(current_frame())):
            self.owners[_UNDOING[function], handle] = running

    def undo(self, frame: int) -> None:
        """Gives back what a failed call has taken, once the device has stopped using it."""
        failed = self.calls.get(frame)
        left = [key for key, call in self.owners.copy().items() if call is failed]
        steps = [("cuStreamSynchronize", h) for name, h in left if name == "cuStreamDestroy_v2"]
        steps += [key for key in left if "Mem" not in key[0] or (failed and failed.frees_memory)]
        for step in steps:
            with suppress(NativeError):  # after a kernel's fault, the driver refuses everything
                self.in_context(self.call, *step)

    def in_context(self, work: Callable[..., int | None], *arguments: object) -> int:
        self.call("cuCtxPushCurrent_v2", self.context)
        try:
            return work(*arguments) or 0
        finally:
            self.make("cuCtxPopCurrent_v2")

    def last_error(self) -> int:
        running = self.calls.get(current_frame())
        error = running.errors.pop(get_ident(), "") if running else ""
        return ctypes.addressof(_lasting_text(error)) if error else 0

    def choose(self, ordinal: int) -> None:
        device = c_int()
        self.call("cuDeviceGet", byref(device), ordinal)
        self.context = self.make("cuDevicePrimaryCtxRetain", device)

    def kernel(self, image: int, name: int) -> int:
        """Loads the image only now, when the device is known and a failure has a caller."""
        if (key := (image, self.context)) not in self.modules:
            self.modules[key] = self.make("cuModuleLoadData", image)
        return self.make("cuModuleGetFunction", self.modules[key], name)

    def unload(self, image: int) -> None:
        for key in [key for key in self.modules.copy() if key[0] == image]:
            with suppress(NativeError):
                self.in_context(self.call, "cuModuleUnload", self.modules.pop(key))

    def launch(self, kernel: int, *arguments: int) -> None:
        *sizes, shared, stream, parameters, extra = arguments
        if max(sizes) >= 2**32:
            raise NativeError(f"a launch has the size {max(sizes)}, which is too large")
        if shared:
            limit = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
            self.call("cuFuncSetAttribute", kernel, limit, shared)
        if not all(sizes):
            return
        if cluster := tuple(sizes[:-6]):
            size = _LaunchAttribute(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, 0, cluster)
            config = _LaunchConfig(tuple(sizes[3:]), shared, stream, ctypes.pointer(size), 1)
            self.call("cuLaunchKernelEx", byref(config), kernel, parameters, extra)
        else:
            self.call("cuLaunchKernel", kernel, *sizes, shared, stream, parameters, extra)

    def allocate(self, size: int, stream: int, is_shared: bool) -> int:
        if size and is_shared:
            return self.make("cuMemAllocManaged", size, CU_MEM_ATTACH_GLOBAL)
        return size and self.make("cuMemAlloc_v2", size)

    def free(self, address: int, stream: int) -> None:
        self.call("cuStreamSynchronize", stream)
        if address:
            self.call("cuMemFree_v2", address)

    def register(self, rank: int, descriptor: int, element: int) -> None:
        if (extent := _extent(rank, descriptor, element))[1]:
            self.call("cuMemHostRegister_v2", *extent, 0)
            self.own("cuMemHostRegister_v2", extent[0])

    def unregister(self, rank: int, descriptor: int, element: int) -> None:
        if (extent := _extent(rank, descriptor, element))[1]:
            self.call("cuMemHostUnregister", extent[0])

    def _runtime(self) -> dict[str, tuple[str, Callable[..., int | None]]]:
        """Each function, with a letter of `_WORDS` for each of its parameters."""
        call, make = self.call, self.make
        return {
            "mgpuSetDefaultDevice": ("i", self.choose),
            "mgpuModuleGetFunction": ("pp", self.kernel),
            "mgpuLaunchKernel": ("pppppppipppp", lambda *arguments: self.launch(*arguments[:-1])),
            "mgpuLaunchClusterKernel": ("ppppppppppippp", self.launch),
            "mgpuStreamCreate": ("", partial(make, "cuStreamCreate", CU_STREAM_NON_BLOCKING)),
            "mgpuStreamDestroy": ("p", partial(call, "cuStreamDestroy_v2")),
            "mgpuStreamSynchronize": ("p", partial(call, "cuStreamSynchronize")),
            "mgpuStreamWaitEvent": ("pp", lambda *both: call("cuStreamWaitEvent", *both, 0)),
            "mgpuEventCreate": ("", partial(make, "cuEventCreate", CU_EVENT_DISABLE_TIMING)),
            "mgpuEventDestroy": ("p", partial(call, "cuEventDestroy_v2")),
            "mgpuEventSynchronize": ("p", partial(call, "cuEventSynchronize")),
            "mgpuEventRecord": ("pp", partial(call, "cuEventRecord")),
            "mgpuMemAlloc": ("ppb", self.allocate),
            "mgpuMemFree": ("pp", self.free),
            "mgpuMemcpy": ("pppp", partial(call, "cuMemcpyAsync")),
            "mgpuMemset16": ("phpp", partial(call, "cuMemsetD16Async")),
            "mgpuMemset32": ("pipp", partial(call, "cuMemsetD32Async")),
            "mgpuMemHostRegisterMemRef": ("ppp", self.register),
            "mgpuMemHostUnregisterMemRef": ("ppp", self.unregister),
        }

    def _callback(self, parameters: str, work: Callable[..., int | None]) -> Any:
        def run(*arguments: int) -> int:
            running = self.calls.get(current_frame())
            if running and get_ident() in running.errors:
                return 0
            try:
                return self.in_context(work, *arguments)
            except NativeError as error:
                if not running:  # the code will not ask, and must not go on
                    sys.stderr.write(f"error: {error}\n")
                    sys.stdout.flush()
                    sys.stderr.flush()
                    libc.fflush(None)
                    os._exit(1)
                running.errors[get_ident()] = str(error)
                return 0

        return ctypes.CFUNCTYPE(c_uint64, *[_WORDS[letter] for letter in parameters])(run)


def _extent(rank: int, descriptor: int, element: int) -> tuple[int, int]:
    """The lowest address of a memref, and how many bytes it spans from there."""
    _, base, offset, *rest = (ctypes.c_int64 * (3 + 2 * rank)).from_address(descriptor)
    reaches = [(size - 1) * stride for size, stride in zip(rest[:rank], rest[rank:])]
    first = offset + sum(reach for reach in reaches if reach < 0)
    return base + first * element, all(rest[:rank]) * (sum(map(abs, reaches)) + 1) * element


@cache
def _lasting_text(text: str) -> ctypes.Array[ctypes.c_char]:
    return ctypes.create_string_buffer(text.encode())


@cache
def _driver() -> _Driver:
    return _Driver()


def runtime_symbols() -> dict[str, int]:
    """The address of each function. Raises `NativeError` if there is no driver or no device."""
    callbacks = _driver().callbacks
    return {name: ctypes.cast(each, c_void_p).value or 0 for name, each in callbacks.items()}


def guarded(entry: Callable[[object], int | None], frees_memory: bool, frame: Any) -> int | None:
    """Calls `entry`, which asks for `LAST_ERROR` after each function and says if it has failed."""
    driver = _driver()
    running = driver.calls[ctypes.addressof(frame)] = _Call(frees_memory)
    try:
        return entry(frame)
    finally:
        for key, call in driver.owners.copy().items():
            if call is running:
                driver.owners.pop(key, None)
        del driver.calls[ctypes.addressof(frame)]
