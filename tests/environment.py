"""The programs that tests run, and what happens when one is missing. Shared by pytest and lit."""

import ctypes.util
import os
import shutil
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS = Path(sysconfig.get_path("scripts"))
MLIR_HEADERS = Path("/usr/lib/llvm-22/include/mlir")

AARCH64_CC = "aarch64-linux-gnu-gcc"
QEMU = "qemu-aarch64"
# conda-forge's build. Debian 12's runs SME's widening products wrongly, without a word.
SME_QEMU = "qemu-execve-aarch64"

# Tools that are not a program of the same name, or that arrive with another.
_FOLDERS = {"vulkan-drivers": Path("/usr/share/vulkan/icd.d"), "mlir-22-headers": MLIR_HEADERS}
_INSTALLED_WITH = {"mlir-translate-22": "mlir-opt-22", "mlir-runner-22": "mlir-opt-22"}


def find_tool(name):
    """Returns the path of an external tool, or None."""
    if name in _FOLDERS:
        return str(_FOLDERS[name]) if _FOLDERS[name].is_dir() else None
    if name == "libomp":
        return ctypes.util.find_library("omp")
    return shutil.which(name)


def is_required(name):
    """Whether a test that lacks this tool fails rather than being skipped."""
    unavailable = os.environ.get("PYOPT_UNAVAILABLE_TOOLS", "").split()
    excused = _INSTALLED_WITH.get(name, name) in unavailable
    return os.environ.get("PYOPT_REQUIRE_TOOLS") == "1" and not excused


def qemu_command(sve_bits=128):
    """The command that runs a static AArch64 program with SVE vectors of the given length."""
    return [QEMU, "-cpu", f"max,sve-default-vector-length={sve_bits // 8}"]


def sme_qemu_command(bits):
    """The same with SME, whose streaming vectors have the given length. Others have 256 bits."""
    return [
        SME_QEMU,
        "-cpu",
        f"max,sve-default-vector-length=32,sme-default-vector-length={bits // 8}",
    ]
