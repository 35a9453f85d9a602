"""--generate-runtime-verification."""

from __future__ import annotations

from pyopt.dialects import cf
from pyopt.ir import Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.names import Names
from pyopt.syntax.printer import Printer
from pyopt.transforms.checks.verification import verifications


class GenerateRuntimeVerification(Pass, name="generate-runtime-verification"):
    """Assert that the indices and sizes of memref, tensor and linalg ops are valid."""

    display_name = "GenerateRuntimeVerificationPass"
    verbose_level: int = option(
        default=1, minimum=0, help="1 puts the op in each message; 0 only its location."
    )

    def run(self, op: Operation) -> None:
        if self.verbose_level > 1:
            raise op.plain_error("generate-runtime-verification pass: set verboseLevel to 0 or 1")
        options = PrintOptions(local_scope=True, skip_regions=True, elide_elements_above=16)
        names = Names(op, options)
        for each in op.walk(post_order=True):
            if (verify := verifications.get(each)) is None:
                continue
            b, heading = Builder(each), "ERROR: Runtime op verification failed\n"
            if self.verbose_level:
                printer = Printer(names, options)
                printer.operation(each)
                heading += "".join(printer.finish().spelled_out()) + "\n"
            for condition, problem in verify(each, b):
                b.insert(cf.Assert(condition, f"{heading}^ {problem}\nLocation: {each.location}"))
