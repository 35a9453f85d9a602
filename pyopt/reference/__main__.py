"""`python -m pyopt.reference FOLDER` writes the generated pages of the manual."""

import sys
from pathlib import Path

from pyopt.reference.compatibility import built_in_dialects, compatibility_page
from pyopt.reference.dialects import dialect_page

folder = Path(sys.argv[1])
pages = {f"dialects/{dialect.name}.md": dialect_page(dialect) for dialect in built_in_dialects()}
(folder / "dialects").mkdir(parents=True, exist_ok=True)
for name, text in (pages | {"compatibility.md": compatibility_page()}).items():
    (folder / name).write_text(text, encoding="utf-8")
