"""Generated kernels, run on devices and by a model in NumPy: `python -m tests.fuzz.kernels --help`.

The model has an array for each value, with a row for each block and a column for each thread.
"""

import random
from math import prod

import click
import numpy as np

import pyopt

BATCH_SIZE = 10
ARITHMETIC = {
    "addi": np.add,
    "subi": np.subtract,
    "muli": np.multiply,
    "xori": np.bitwise_xor,
    "andi": np.bitwise_and,
    "maxsi": np.maximum,
}


class Kernel:
    """Each step writes ops that make a value of `x`, and returns it with the model's function."""

    def __init__(self, seed):
        self.random = r = random.Random(seed)
        self.grid = [r.randint(1, 3), r.randint(1, 2), r.randint(1, 2)]
        self.block = [r.choice([1, 3, 8, 20]), r.randint(1, 3), r.randint(1, 2)]
        self.shape = blocks, threads = prod(self.grid), prod(self.block)
        self.shared = f"memref<{threads}xi32, #gpu.address_space<workgroup>>"
        self.lines = []
        last, self.model = self.sequence("%x", 0)
        sizes = [
            f"%s{n} = arith.constant {size} : index"
            for n, size in enumerate(self.grid + self.block)
        ]
        array, (gx, gy, _), (bx, by, _) = f"memref<{blocks}x{threads}xi32>", self.grid, self.block
        self.text = f"""func.func @k{seed}(%data: {array}) {{
  {" ".join(sizes)}
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %s0, %gy = %s1, %gz = %s2)
      threads(%tx, %ty, %tz) in (%sx = %s3, %sy = %s4, %sz = %s5)
      workgroup(%shared: {self.shared}) {{
    %b = affine.apply affine_map<()[x, y, z] -> (x + {gx} * (y + {gy} * z))>()[%bx, %by, %bz]
    %t = affine.apply affine_map<()[x, y, z] -> (x + {bx} * (y + {by} * z))>()[%tx, %ty, %tz]
    %x = memref.load %data[%b, %t] : {array}
    {(chr(10) + "    ").join(self.lines)}
    memref.store {last}, %data[%b, %t] : {array}
    gpu.terminator
  }}
  return
}}"""

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, number, type="i32"):
        return self.emit(f"arith.constant {number} : {type}")

    def sequence(self, x, depth, is_uniform=True):
        choices = [self.arithmetic] * 2 + [self.exchange, self.accumulate] * is_uniform
        choices += [self.loop, self.branch] * (depth < 2)
        steps = []
        for _ in range(self.random.randint(1, 5 - depth)):
            x, step = self.random.choice(choices)(x, depth, is_uniform)
            steps.append(step)

        def run(values, inputs):
            for step in steps:
                values = step(values, inputs)
            return values

        return x, run

    def arithmetic(self, x, *_):
        name, number = self.random.choice(list(ARITHMETIC)), self.random.randint(-99, 99)
        other = self.emit(f"arith.addi %x, {self.constant(number)} : i32")
        result = self.emit(f"arith.{name} {x}, {other} : i32")
        return result, lambda values, inputs: ARITHMETIC[name](values, inputs + number)

    def read_shared(self, shift):
        self.lines.append("gpu.barrier")
        at = self.emit(
            f"affine.apply affine_map<()[t] -> ((t + {shift}) mod {self.shape[1]})>()[%t]"
        )
        result = self.emit(f"memref.load %shared[{at}] : {self.shared}")
        self.lines.append("gpu.barrier")
        return result

    def exchange(self, x, *_):
        shift = self.random.randint(1, 40)
        self.lines.append(f"memref.store {x}, %shared[%t] : {self.shared}")
        return self.read_shared(shift), lambda values, _: np.roll(values, -shift, axis=1)

    def accumulate(self, x, *_):
        """All threads add to the first one's input."""
        self.lines += [f"memref.store %x, %shared[%t] : {self.shared}", "gpu.barrier"]
        first = self.constant(0, "index")
        self.emit(f"memref.atomic_rmw addi {x}, %shared[{first}] : (i32, {self.shared}) -> i32")

        def run(values, inputs):
            shared = inputs.copy()
            shared[:, 0] += values.sum(axis=1, dtype=np.int32)
            return shared

        return self.emit(f"arith.xori {x}, {self.read_shared(0)} : i32"), lambda v, i: v ^ run(v, i)

    def loop(self, x, depth, is_uniform):
        count = self.random.randint(0, 3)
        zero, end, one = [self.constant(number, "index") for number in (0, count, 1)]
        carried = f"%c{len(self.lines)}"
        result = self.emit(
            f"scf.for {carried}i = {zero} to {end} step {one} iter_args({carried} = {x}) -> i32 {{"
        )
        last, body = self.sequence(carried, depth + 1, is_uniform)
        self.lines.append(f"scf.yield {last} : i32 }}")

        def run(values, inputs):
            for _ in range(count):
                values = body(values, inputs)
            return values

        return result, run

    def branch(self, x, depth, is_uniform):
        """By the block, so that the threads may still wait for each other, or by the thread."""
        axis = self.random.randrange(2)
        limit = self.random.randint(0, self.shape[axis])
        test = self.emit(f"arith.cmpi ult, %{'bt'[axis]}, {self.constant(limit, 'index')} : index")
        result = self.emit(f"scf.if {test} -> i32 {{")
        last, body = self.sequence(x, depth + 1, is_uniform and axis == 0)
        self.lines.append(f"scf.yield {last} : i32 }} else {{ scf.yield {x} : i32 }}")
        is_taken = np.indices(self.shape)[axis] < limit
        return result, lambda values, inputs: np.where(is_taken, body(values, inputs), values)


def wrong_seeds(seeds, device):
    kernels = {seed: Kernel(seed) for seed in seeds}
    module = pyopt.jit("\n".join(k.text for k in kernels.values()), gpu=device, opt_level=0)
    wrong = []
    for seed, kernel in kernels.items():
        inputs = np.random.default_rng(seed).integers(-1000, 1000, kernel.shape, np.int32)
        module[f"k{seed}"](outputs := inputs.copy())
        wrong += [seed] * (not np.array_equal(outputs, kernel.model(inputs, inputs)))
    return wrong


@click.command()
@click.option("--seed", default=0, help="The first seed.")
@click.option("--count", default=300, help="How many kernels.")
@click.option("--gpu", "devices", multiple=True, default=["cpu", "vulkan"], help="Where they run.")
def main(seed, count, devices):
    """Prints each kernel whose results on some device are not the model's."""
    faults, seeds = 0, range(seed, seed + count)
    for first in range(0, count, BATCH_SIZE):
        for device in devices:
            for wrong in wrong_seeds(seeds[first : first + BATCH_SIZE], device):
                click.echo(f"// wrong on {device}\n{Kernel(wrong).text}")
                faults += 1
    click.echo(f"{count} kernels on {' and '.join(devices)}, {faults} wrong")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
