"""The syntax of the llvm dialect that formats cannot say."""

from pyopt.dialects.llvm.syntax.calls import *  # noqa: F403
from pyopt.dialects.llvm.syntax.exceptions import *  # noqa: F403
from pyopt.dialects.llvm.syntax.instructions import *  # noqa: F403
from pyopt.dialects.llvm.syntax.symbols import *  # noqa: F403
from pyopt.dialects.llvm.syntax.typed_pointers import *  # noqa: F403
