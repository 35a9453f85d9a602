"""Translation from LLVM IR to the llvm dialect.

LLVM reads the input and prints it again, so that what is parsed here is valid and regular: one
entity or instruction a line, with every name upgraded and every constant in its canonical form.
"""

from pyopt.dialects.llvm.importing.importer import ImportOptions
from pyopt.dialects.llvm.importing.module import import_module

__all__ = ["ImportOptions", "import_module"]
