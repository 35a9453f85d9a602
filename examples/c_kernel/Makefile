# Builds a C program against an MLIR kernel. pyopt and pytranslate must be on PATH.
#
#   make run                for this machine
#   make run ARCH=aarch64   for AArch64 (or x86_64); a foreign program runs under qemu
#   make                    builds both

HOST := $(shell uname -m)
ARCH ?= $(HOST)
OUT ?= build

LOWERING := --convert-scf-to-cf --convert-arith-to-llvm --finalize-memref-to-llvm \
            --convert-cf-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts

compiler = $(if $(filter $(HOST),$1),$(CC),$1-linux-gnu-gcc -static)
emulator = $(if $(filter $(HOST),$1),,qemu-$1)

.PHONY: all run clean
.SECONDARY:

all: $(OUT)/saxpy-x86_64 $(OUT)/saxpy-aarch64

run: $(OUT)/saxpy-$(ARCH)
	$(call emulator,$(ARCH)) $<

$(OUT)/kernel.llvm.mlir: kernel.mlir
	mkdir -p $(OUT)
	pyopt $< $(LOWERING) -o $@

$(OUT)/kernel-%.o: $(OUT)/kernel.llvm.mlir
	pytranslate --mlir-to-object --mtriple=$* -O2 $< -o $@

$(OUT)/saxpy-%: main.c $(OUT)/kernel-%.o
	$(call compiler,$*) $^ -o $@

clean:
	rm -rf $(OUT)
