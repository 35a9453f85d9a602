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
import os, sys, numpy, pyopt
values = numpy.arange(4, dtype="float32")
module = pyopt.jit(open(sys.argv[1]).read(), gpu="cuda", checked=sys.argv[2] == "True")
for variable in ("FAULT", "FULL"):
    os.environ[variable] = "1"
    try:
        module.triple(values)
    except RuntimeError as error:
        print(error)
    del os.environ[variable]
module.triple(values)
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
        "left: 0 streams, 0 buffers",
    ]


def test_kernels_that_are_compiled_already_run_too(driver, tmp_path):
    compiled = tmp_path / "compiled.mlir"
    subprocess.run(["pyopt", PROGRAM, "--run-kernels-on-cuda", "-o", compiled], check=True)
    assert "( 6, 6, 6, 6 )" in run(driver, ["pyrun", compiled, *PYRUN[2:]]).stdout


def test_forks_of_tokens_and_clusters_run(driver, tmp_path):
    forked = """%a = gpu.wait async
      %b = gpu.wait async [%a]
      %c = gpu.memcpy async [%a, %b] %device, %host : memref<4xf32>, memref<4xf32>
      %d = gpu.wait async [%c, %b]
      gpu.wait [%d, %a]
      gpu.launch clusters(%i0, %i1, %i2) in (%n0 = %c2, %n1 = %c1, %n2 = %c1)"""
    source = re.sub(r"gpu.memcpy %device.*\s+gpu.launch", forked, PROGRAM.read_text())
    (tmp_path / "forked.mlir").write_text(source)
    done = run(driver, ["pyrun", tmp_path / "forked.mlir", *PYRUN[2:]])
    assert done.stdout.splitlines()[1:] == [
        "clusters of 2x1x1",
        "triple_kernel: 2x1x1 of 2x1x1",
        "( 6, 6, 6, 6 )",
        "left: 0 streams, 0 buffers",
    ]


@pytest.mark.parametrize(("checked", "in_task"), [(True, False), (True, True), (False, True)])
def test_a_call_from_python_raises_the_drivers_errors_and_can_be_repeated(
    driver, tmp_path, checked, in_task
):
    source = PROGRAM.read_text()
    if in_task:
        source = source.replace("2 : index\n", "2 : index %done = async.execute {\n", 1)
        source = source.replace(
            "return", "async.yield } async.await %done : !async.token return", 1
        )
    (tmp_path / "triple.mlir").write_text(source)
    done = run(driver, [sys.executable, "-c", JIT, tmp_path / "triple.mlir", str(checked)])
    assert ":11:3: cuLaunchKernel failed" in done.stdout, done.stderr
    assert ":9:13: cuMemAllocManaged failed" in done.stdout
    assert "left: 0 streams, 0 buffers" in done.stdout
    assert "[0. 3. 6. 9.]" in done.stdout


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
