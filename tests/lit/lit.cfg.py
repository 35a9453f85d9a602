"""Configures lit: `.venv/bin/lit -v tests/lit/<file or folder>`.

RUN lines can use pyopt, pytranslate, pyrun, FileCheck and lit's own `not`, `env` and `diff`.

    REQUIRES:   provides
    cc          %cc FILES -o %t            links C and object files with libm
    aarch64     %aarch64-cc FILES -o %t    the same for AArch64, statically
                %qemu %t                   runs the result
                %qemu-sve256 %t            with SVE vectors of 128, 256, 512, 1024 or 2048 bits
    sme         %qemu-sme512 %t            with streaming vectors of 128, 512 or 2048 bits
    clang-22    clang-22
    gdb         gdb
    vulkan      a driver for --gpu=vulkan
    spirv-tools spirv-val and spirv-dis
    mlir-22     mlir-opt-22, mlir-translate-22 and mlir-runner-22
    x86_64-host, aarch64-host              the processor that the tests run on

%python is the interpreter that pyopt is installed in, and %root is the checkout. Folders named
Inputs hold files that are not tests.
"""

import os
import platform
import runpy
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import lit.formats
from lit.TestingConfig import SubstituteCaptures

config = globals()["config"]  # lit defines it before it runs this file
here = Path(__file__).resolve().parent
environment = SimpleNamespace(**runpy.run_path(str(here.parent / "environment.py")))

config.name = "pyopt"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".mlir", ".td", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(environment.ROOT / "build" / "lit")

search_path = [str(here / "bin"), str(environment.SCRIPTS), os.environ["PATH"]]
config.environment.update(PATH=os.pathsep.join(search_path), PYTHONSAFEPATH="1", PYTHONUTF8="1")
for switch in ("PYOPT_NO_CACHES", "PYOPT_IMAGE"):
    config.environment[switch] = os.environ.get(switch, "")

FEATURES = {
    "cc": ["cc"],
    "aarch64": [environment.AARCH64_CC, environment.QEMU],
    "sme": [environment.AARCH64_CC, environment.SME_QEMU],
    "clang-22": ["clang-22"],
    "gdb": ["gdb"],
    "vulkan": ["vulkan-drivers"],
    "spirv-tools": ["spirv-val", "spirv-dis"],
    "mlir-22": ["mlir-opt-22", "mlir-translate-22", "mlir-runner-22"],
    "mlir-22-headers": ["mlir-22-headers"],
}
config.available_features.add(f"{platform.machine()}-host")
for feature, tools in FEATURES.items():
    # A required tool counts as present, so that a test that lacks it runs and fails.
    if all(environment.find_tool(tool) or environment.is_required(tool) for tool in tools):
        config.available_features.add(feature)

# libm has to follow the files that use it, so the compilers take in their arguments.
ARGUMENTS = r"(.*?)(?= \|| &&| 2?>|$)"
config.substitutions += [
    (f"%cc {ARGUMENTS}", SubstituteCaptures(r"cc \1 -lm")),
    (f"%aarch64-cc {ARGUMENTS}", SubstituteCaptures(rf"{environment.AARCH64_CC} -static \1 -lm")),
    *(
        (f"%qemu-sve{bits}", shlex.join(environment.qemu_command(bits)))
        for bits in (128, 256, 512, 1024, 2048)
    ),
    *(
        (f"%qemu-sme{bits}", shlex.join(environment.sme_qemu_command(bits)))
        for bits in (128, 512, 2048)
    ),
    ("%qemu", shlex.join(environment.qemu_command())),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(str(environment.ROOT))),
]
