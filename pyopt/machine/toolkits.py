"""The libraries and programs of NVIDIA's and AMD's toolkits."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pyopt.machine.errors import NativeError

_CUDA_HINT = "install pyopt-mlir[cuda], or set CUDA_ROOT to a CUDA toolkit"


def _given(toolkit: str, *variables: str) -> list[Path]:
    """The toolkit that the user has named, if any. No other is then searched."""
    return [Path(root) for root in (toolkit, *map(os.environ.get, variables)) if root][:1]


def in_cuda(toolkit: str, part: str, need: str) -> str:
    """The path of a file of the CUDA toolkit. `need` starts the error if there is none."""
    roots = _given(toolkit, "CUDA_ROOT", "CUDA_HOME", "CUDA_PATH")
    if not roots:
        roots = [Path(folder, "nvidia", "cu13") for folder in sys.path]
        if ptxas := shutil.which("ptxas"):
            roots.append(Path(ptxas).resolve().parent.parent)
        roots += [Path("/usr/local/cuda"), Path("/usr/lib/cuda")]
    for root in roots:
        if (root / part).is_file():
            return str(root / part)
    raise NativeError(f"{need}, and {part} was not found: {_CUDA_HINT}")


def libdevice(toolkit: str, function: str) -> str:
    return in_cuda(toolkit, "nvvm/libdevice/libdevice.10.bc", f"'{function}' needs libdevice")


def _rocm(toolkit: str) -> Path:
    return (_given(toolkit, "ROCM_PATH", "ROCM_ROOT", "ROCM_HOME") or [Path("/opt/rocm")])[0]


def rocm_library(toolkit: str, name: str, function: str) -> str:
    """The bitcode of "ocml" or "ockl"."""
    path = _rocm(toolkit) / "amdgcn" / "bitcode" / f"{name}.bc"
    if not path.is_file():
        raise NativeError(
            f"'{function}' needs ROCm's device libraries, and {path} was not found: set ROCM_PATH "
            "to the folder that holds amdgcn/bitcode"
        )
    return str(path)


def _run(program: str, *arguments: str) -> None:
    done = subprocess.run([program, *arguments], capture_output=True, check=False)
    if done.returncode:
        log = (done.stdout + done.stderr).decode(errors="replace").strip()
        raise NativeError(f"{Path(program).name} failed: {log}")
    sys.stderr.write(done.stderr.decode(errors="replace"))


def link_for_amd(relocatable: bytes, toolkit: str) -> bytes:
    """The code object that ROCm's runtime loads."""
    own = _rocm(toolkit) / "llvm" / "bin" / "ld.lld"
    linker = shutil.which(own) or shutil.which("ld.lld")
    if linker is None:
        raise NativeError(
            f"a binary for an AMD chip needs the linker {own}, or ld.lld on the PATH; format=isa "
            "and format=llvm do not"
        )
    with tempfile.TemporaryDirectory() as folder:
        source, linked = Path(folder, "kernels.o"), Path(folder, "kernels.hsaco")
        source.write_bytes(relocatable)
        _run(linker, "-shared", str(source), "-o", str(linked))
        return linked.read_bytes()


def assemble(ptx: bytes, chip: str, level: int, options: str, is_fat: bool, toolkit: str) -> bytes:
    """A cubin for `chip`, or a fat binary that also holds the PTX for later chips."""
    try:
        extra = shlex.split(options)
    except ValueError as error:
        raise NativeError(f"cannot read the options of ptxas: {error}") from None
    with tempfile.TemporaryDirectory() as folder:

        def run(program: str, *arguments: str) -> None:
            _run(in_cuda(toolkit, f"bin/{program}", f"a binary needs {program}"), *arguments)

        source, cubin, fat = [
            Path(folder, f"kernels.{kind}") for kind in ("ptx", "cubin", "fatbin")
        ]
        source.write_bytes(ptx)
        run("ptxas", "-arch", chip, str(source), "-o", str(cubin), f"--opt-level={level}", *extra)
        if not is_fat:
            return cubin.read_bytes()
        images = [
            f"--image3=kind={kind},sm={chip.removeprefix('sm_')},file={file}"
            for kind, file in (("elf", cubin), ("ptx", source))
        ]
        run("fatbinary", "-64", *images, "--create", str(fat))
        return fat.read_bytes()
