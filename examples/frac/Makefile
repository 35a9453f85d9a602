# Compiles frac programs to executables. pyopt and pytranslate must be on PATH, and PYTHON must be
# the interpreter that they are installed in.
#
#   make run                 compiles and runs demo.frac
#   make run PROGRAM=mine    the same for mine.frac
#   make test                runs the tests, with lit and filecheck from PyPI

PYTHON ?= python3
PROGRAM ?= demo
OUT ?= build

.PHONY: run test clean
.SECONDARY:
.DELETE_ON_ERROR:

run: $(OUT)/$(PROGRAM)
	$<

$(OUT)/%.frac.mlir: %.frac frontend.py dialect.py
	mkdir -p $(@D)
	$(PYTHON) frontend.py $< > $@

$(OUT)/%.llvm.mlir: $(OUT)/%.frac.mlir lowering.py runtime.mlir
	pyopt $< --load-dialect-plugin=dialect.py --load-pass-plugin=lowering.py \
	    --inline --cse --lower-to-llvm -o $@

$(OUT)/%.o: $(OUT)/%.llvm.mlir
	pytranslate --mlir-to-object -O2 $< -o $@

$(OUT)/$(PROGRAM): $(OUT)/$(PROGRAM).o
	$(CC) $< -o $@

test:
	lit -v test --param out=$(abspath $(OUT))/test

clean:
	rm -rf $(OUT)
