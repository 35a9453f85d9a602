"""The plugins that installed packages announce as entry points.

They are looked for only when a name is not built in. `importlib.metadata` is not used, because
importing it takes longer than a whole run on a file with an unregistered op.
"""

from __future__ import annotations

import os

from pyopt.process import search_path

DIALECTS = "pyopt.dialects"
"""The group whose entries are `dialect_name = module`."""
PASSES = "pyopt.passes"
"""The group whose entries are `pass-flag = module`."""

_groups: dict[str, dict[str, str]] = {}


def entry_points(group: str) -> dict[str, str]:
    """The module for each name in `group`. Of rivals, the first on `sys.path` wins."""
    if not _groups:
        _groups.update({DIALECTS: {}, PASSES: {}})
        for folder in search_path():
            for path in _metadata_files(folder or "."):
                _read(path)
    return _groups[group]


def _load(group: str, name: str) -> None:
    """Loads the plugin that announces `name`, if there is one."""
    module = entry_points(group).get(name)
    if module is not None:
        from pyopt.plugins.loader import load_module

        load_module(module)


def dialect_names() -> list[str]:
    return list(entry_points(DIALECTS))


def load_dialect(name: str) -> None:
    _load(DIALECTS, name)


def load_pass(flag: str) -> None:
    _load(PASSES, flag)


def load_passes() -> None:
    for flag in entry_points(PASSES):
        load_pass(flag)


def _metadata_files(folder: str) -> list[str]:
    try:
        names = [name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info"))]
    except OSError:
        return []
    return [os.path.join(folder, name, "entry_points.txt") for name in sorted(names)]


def _read(path: str) -> None:
    try:
        with open(path, "rb") as file:
            data = file.read()
    except OSError:  # most packages have none
        return
    if b"[pyopt." not in data:
        return
    entries = None
    for line in map(str.strip, data.decode("utf-8", "replace").splitlines()):
        name, equals, target = line.partition("=")
        if line.startswith("["):
            entries = _groups.get(line.strip("[]"))
        elif equals and entries is not None and not line.startswith(("#", ";")):
            entries.setdefault(name.strip(), target.partition(":")[0].partition("[")[0].strip())
