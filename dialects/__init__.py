"""The built-in dialects: each package here is one, imported when its name is first met.

One whose name is a keyword of Python has an underscore after it.
"""

import os

from pyopt.image import at_build_time

DIALECTS = at_build_time(
    {"builtin": "pyopt.builtin"}
    | {
        folder.removesuffix("_"): f"{__name__}.{folder}"
        for folder in sorted(os.listdir(__path__[0]))
        if os.path.isfile(os.path.join(__path__[0], folder, "__init__.py"))
    }
)
