# Every target sets up the virtual environment that it needs.
#
#   make demo            lower, compile and run examples/c_kernel
#   make test            the tests; BUILD=compiled or BUILD=plain tests a real install
#   make lint            ruff, mypy, and the image's rules
#   make docs            the generated pages of docs/
#   make fuzz            generated programs
#   make bench           the tools against MLIR's, on a compiled install
#   make bench-kernels   generated code against NumPy, on a compiled install
#   make bench-models    pretrained models against ONNX Runtime and PyTorch; downloads them
#
# ARGS="..." passes arguments on to pytest, the fuzzer or a benchmark.

PYTHON ?= python3
BUILD ?= editable

VENV := $(if $(filter editable,$(BUILD)),.venv,build/$(BUILD)-venv)
# A real install has an image. With one, the tests' many commands start in half the time.
IMAGE := $(if $(filter editable,$(BUILD)),build/editable-image.bin)
BENCH_VENV := build/bench-venv
PACKAGING := pyproject.toml setup.py $(wildcard bin/*)
SOURCES := $(shell find pyopt dialects transforms passes -type f -not -name '*.pyc')

.PHONY: demo test lint docs fuzz bench bench-kernels bench-models clean

demo: $(VENV)/.installed
	PATH="$(abspath $(VENV))/bin:$$PATH" $(MAKE) -C examples/c_kernel run

test: $(VENV)/.installed $(IMAGE)
	PYOPT_TESTED_BUILD=$(BUILD) PYOPT_IMAGE="$${PYOPT_IMAGE-$(abspath $(IMAGE))}" \
	    $(VENV)/bin/pytest -n auto --dist worksteal $(ARGS)

lint: $(VENV)/.installed
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	$(VENV)/bin/python -m pyopt.image

docs: $(VENV)/.installed
	$(VENV)/bin/python -m pyopt.reference docs

fuzz: $(VENV)/.installed
	$(call run-module,$(VENV),tests.fuzz)

bench: $(BENCH_VENV)/.installed
	$(call run-module,$(BENCH_VENV),benchmarks.tools)

bench-kernels: $(BENCH_VENV)/.installed
	$(call run-module,$(BENCH_VENV),benchmarks.kernels)

bench-models: build/models-venv/.installed
	$(call run-module,build/models-venv,benchmarks.models)

clean:
	rm -rf build dist *.egg-info
	$(MAKE) -C examples/c_kernel clean
	$(MAKE) -C examples/frac clean

run-module = PATH="$(abspath $1)/bin:$$PATH" PYTHONSAFEPATH=1 PYTHONDONTWRITEBYTECODE= \
    $1/bin/python -m $2 $(ARGS)

# The default editable mode installs an import hook that doubles the tools' start-up time.
.venv/.installed: $(PACKAGING)
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --config-settings editable_mode=compat --editable '.[dev]'
	touch $@

build/editable-image.bin: .venv/.installed $(SOURCES)
	.venv/bin/python -m pyopt.image -o $@

EXTRAS := dev
$(BENCH_VENV)/.installed: EXTRAS := numpy
build/models-venv/.installed: EXTRAS := dev,models

# checkout.pth makes tests/ and benchmarks/ importable. It comes after site-packages on the
# path, so the installed pyopt is the one that runs.
build/%-venv/.installed: $(PACKAGING) $(SOURCES)
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	$(if $(filter plain,$*),PYOPT_PURE,PYOPT_REQUIRE_COMPILED)=1 \
	    $(@D)/bin/pip install --quiet '.[$(EXTRAS)]'
	echo "$(CURDIR)" > "$$(echo $(@D)/lib/python*/site-packages)/checkout.pth"
	touch $@
