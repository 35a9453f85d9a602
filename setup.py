"""Builds pyopt, compiling its core with mypyc where that is possible, and writing its image.

PYOPT_PURE=1              installs the core as plain Python, as editable installs always do
PYOPT_REQUIRE_COMPILED=1  fails instead of falling back to plain Python
"""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Distribution, Extension, find_namespace_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))
from pyopt import image

MAPPED_FOLDERS = {f"pyopt.{folder}": folder for folder in ("dialects", "transforms", "passes")}
# Hidden symbols let the core's files call each other directly, and leave less to link at start-up.
C_FLAGS = ["-w", "-fvisibility=hidden", "-fno-plt"]
# What mypyc's runtime imports at start-up, and a module that has the names that it wants from each.
QUICKER_IMPORTS = {
    "importlib._bootstrap": "_frozen_importlib",
    "importlib.machinery": "pyopt.process",
    "os.path": "pyopt.process",
}
DATA_FILES = ["py.typed", "*.css", "*.html", "*.js", "*.ll", "*.mlir", "*.td"]

PURE = os.environ.get("PYOPT_PURE") == "1"
REQUIRE_COMPILED = os.environ.get("PYOPT_REQUIRE_COMPILED") == "1"


def find_all_packages() -> list[str]:
    """Finds the mapped folders by their real paths, since a checkout may lack the symlinks."""
    linked = [f"{package}*" for package in MAPPED_FOLDERS]
    packages = find_namespace_packages(include=["pyopt", "pyopt.*"], exclude=linked)
    for package, folder in MAPPED_FOLDERS.items():
        packages += [package, *(f"{package}.{name}" for name in find_namespace_packages(folder))]
    return packages


def translate_core(folder: Path) -> list[Extension]:
    """Translates the core, in the current folder, to C: one library, and a stub for each module."""
    from mypyc.build import mypycify

    stems = [name.replace(".", "/") for name in image.COMPILED]
    patterns = [stem + ending for stem in stems for ending in (".py", "/**/*.py")]
    modules = sorted(str(path) for pattern in patterns for path in Path().glob(pattern))
    # Only the core has to type-check, and the run-time dependencies are not installed yet.
    mypy_flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify(
        [*mypy_flags, f"--cache-dir={os.devnull}", *modules],
        opt_level="1",  # runs as fast as -O3 and compiles in a third of the time
        debug_level="0",
        multi_file=True,
        group_name="pyopt_core",
        target_dir=str(folder),
    )
    for source in folder.glob("*.c"):
        text = source.read_text(encoding="utf-8")
        for slow, quick in QUICKER_IMPORTS.items():
            text = text.replace(f'ImportModule("{slow}")', f'ImportModule("{quick}")')
        source.write_text(text, encoding="utf-8")
    extensions.append(Extension("pyopt.tuning", ["pyopt/tuning.c"]))
    for extension in extensions:
        extension.extra_compile_args = [*extension.extra_compile_args, *C_FLAGS]
    return extensions


class ParallelBuildExt(build_ext):
    """Compiles the files of one extension side by side, which setuptools does not."""

    def build_extensions(self) -> None:
        compile_serially = self.compiler.compile
        with ThreadPoolExecutor(os.cpu_count()) as pool:

            def compile_in_parallel(sources: list[str], **options: object) -> list[str]:
                largest_first = sorted(sources, key=os.path.getsize, reverse=True)
                jobs = [pool.submit(compile_serially, [file], **options) for file in largest_first]
                return [object_file for job in jobs for object_file in job.result()]

            self.compiler.compile = compile_in_parallel
            self.parallel = True
            super().build_extensions()


def build_extensions(extensions: list[Extension], folder: Path) -> Path:
    """Compiles and links under `folder`, and returns the tree of finished libraries."""
    command = ParallelBuildExt(Distribution({"ext_modules": extensions}))
    command.build_temp = str(folder / "objects")
    command.build_lib = str(folder / "libraries")
    command.ensure_finalized()
    command.run()
    return Path(command.build_lib)


def check_c_compiler(folder: Path) -> None:
    """Raises at once if extensions cannot be built, before mypyc spends any time."""
    folder.mkdir()
    source = folder / "probe.c"
    source.write_text("#include <Python.h>\n")
    build_extensions([Extension("probe", [str(source)])], folder)


def warn(message: str) -> None:
    """Prints to the terminal too, because pip hides the output of a build that succeeds."""
    print(f"warning: {message}", file=sys.stderr)
    if not sys.stderr.isatty():
        try:
            Path("/dev/tty").write_text(f"\nwarning: {message}\n")
        except OSError:
            pass


class Build(build):
    """Adds the image and the compiled core to the sources."""

    def run(self) -> None:
        super().run()
        with ThreadPoolExecutor() as pool:
            written = pool.submit(self.write_image)
            libraries = None if PURE else self.compile_core()
        if not written.result():
            raise SystemExit("error: cannot write pyopt's image")
        if libraries:
            self.copy_tree(str(libraries), self.build_lib)

    def write_image(self) -> bool:
        command = [sys.executable, "-B", "-E", "-m", "pyopt.image", "-o", image.FILE]
        return subprocess.call(command, cwd=self.build_lib) == 0

    def compile_core(self) -> Path | None:
        """The tree of its libraries: all of them, or none."""
        folder = Path(self.build_temp)
        folder.mkdir(parents=True, exist_ok=True)
        problem = "no working C compiler and Python headers"
        try:
            check_c_compiler(folder / "probe")
            problem = "mypyc failed"
            with contextlib.chdir(self.build_lib):  # where the dialects are inside the package
                extensions = translate_core(folder / "c")
            return build_extensions(extensions, folder)
        except (Exception, SystemExit) as error:
            message = f"cannot compile pyopt's core: {problem} ({error})"
            if REQUIRE_COMPILED:
                raise SystemExit(f"error: {message}") from error
            warn(f"{message}; installing it as plain Python, which is slower")
            return None


class PlatformDistribution(Distribution):
    """Declares the extensions early without running mypyc for each of pip's metadata queries."""

    def has_ext_modules(self) -> bool:
        return not PURE


# A fresh folder, so that nothing from an earlier build ends up in this one.
with tempfile.TemporaryDirectory(prefix="pyopt-build-") as build_folder:
    setup(
        packages=find_all_packages(),
        package_dir=MAPPED_FOLDERS,
        package_data={"": DATA_FILES},
        # Not entry points: the wrappers that older pips write import `re`, which is slow.
        scripts=["bin/pyopt", "bin/pyrun", "bin/pytranslate", "bin/pyopt-start"],
        distclass=PlatformDistribution,
        cmdclass={"build": Build},
        options={"build": {"build_base": build_folder}},
    )
