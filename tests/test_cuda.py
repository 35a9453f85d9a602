"""`--gpu=cuda`, against cuda.h and a driver of our own."""

import ctypes
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pyopt.machine.toolkits import in_cuda
from pyopt.native import cuda

HERE = Path(__file__).parent
PROGRAM = HERE / "lit/passes/convert/gpu/cuda.mlir"
PYRUN = ("pyrun", PROGRAM, "--gpu=cuda", "--entry-point-result=void")
JIT = """
import sys, numpy, pyopt
values = numpy.arange(4, dtype="float32")
pyopt.jit(open(sys.argv[1]).read(), gpu="cuda").triple(values)
print(values)
"""


@pytest.fixture(scope="module")
def header():
    return Path(in_cuda("", "include/cuda.h", "the tests need cuda.h"))


@pytest.fixture(scope="module")
def driver(header, tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    command = ["cc", "-shared", "-fPIC", f"-I{header.parent}", HERE / "cuda_driver.c"]
    subprocess.run([*command, "-o", folder / "libcuda.so.1"], check=True)
    return folder


def run(folder, command=PYRUN, **variables):
    environment = os.environ | {"LD_LIBRARY_PATH": str(folder)} | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


def test_signatures_and_constants_are_those_of_the_header(header):
    text = header.read_text()
    narrow = {"unsigned short": 2, "unsigned int": 4, "int": 4, "CUdevice": 4, "CUresult": 4}
    narrow["CUfunction_attribute"] = 4
    for name, types in cuda.SIGNATURES.items():
        listed = re.search(rf"CUDAAPI {name.removesuffix('_v2')}\((.*?)\);", text, re.DOTALL)[1]
        kinds = [re.sub(r"\w+$", "", each).strip() for each in listed.split(",")]
        assert list(map(ctypes.sizeof, types)) == [narrow.get(kind, 8) for kind in kinds], name
    for name in [name for name in vars(cuda) if name.startswith("CU_")]:
        assert int(re.search(rf"{name} += (\w+)", text)[1], 0) == getattr(cuda, name)


def test_a_program_copies_launches_and_cleans_up(driver):
    done = run(driver)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == [
        "registered 16 bytes",
        "triple_kernel: 2x1x1 of 2x1x1",
        "( 6, 6, 6, 6 )",
        "streams left: 0",
    ]


def test_kernels_that_are_compiled_already_run_too(driver, tmp_path):
    compiled = tmp_path / "compiled.mlir"
    subprocess.run(["pyopt", PROGRAM, "--run-kernels-on-cuda", "-o", compiled], check=True)
    assert "( 6, 6, 6, 6 )" in run(driver, ["pyrun", compiled, *PYRUN[2:]]).stdout


def test_a_function_is_called_from_python(driver):
    done = run(driver, [sys.executable, "-c", JIT, PROGRAM])
    assert "[0. 3. 6. 9.]" in done.stdout, done.stderr


@pytest.mark.parametrize(
    ("variable", "message"),
    [("NO_DEVICE", "cuInit failed: CUDA_ERROR_NO_DEVICE"), ("FAULT", "cuLaunchKernel failed")],
)
def test_an_error_of_the_driver_ends_the_run(driver, variable, message):
    done = run(driver, **{variable: "1"})
    assert done.returncode == 1
    assert message in done.stderr
    assert "( " not in done.stdout


def test_a_driver_that_does_not_load_is_reported(tmp_path):
    (tmp_path / "libcuda.so.1").write_bytes(b"")
    done = run(tmp_path)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "there is no CUDA driver" in line
