"""The attributes that describe compiled kernels."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.define.terms import ATTRIBUTE, STRING, TYPE, DialectAttribute, list_of, parameter
from pyopt.hints import ClassVar, Self, Sequence
from pyopt.ir import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, Operation, StringAttr, Type
from pyopt.syntax import AttributeParser, AttributePrinter

_FORMATS = Enum("GPU object format", "offload assembly bin fatbin", is_parameter=True)


class TargetAttr(DialectAttribute):
    """The base of the attributes that say what a `gpu.module` is compiled for."""

    def verify_module(self, module: Operation) -> None:
        """Raises an error if `module` has something that this target lacks."""


class CompilerTarget(TargetAttr):
    """A target that LLVM compiles for. Each declares these parameters, with its own defaults."""

    syntax: ClassVar[str] = "(`<` struct(params)^ `>`)?"
    level: int
    triple: str
    chip: str
    features: str
    flags: Attribute | None
    link: Attribute | None

    def flag(self, name: str) -> Attribute | None:
        return self.flags.entries.get(name) if isinstance(self.flags, DictionaryAttr) else None

    @property
    def libraries(self) -> list[str]:
        items = self.link.items if isinstance(self.link, ArrayAttr) else ()
        return [item.value for item in items if isinstance(item, StringAttr)]

    def problem(self) -> str | None:
        if not 0 <= self.level <= 3:
            return "The optimization level must be a number between 0 and 3."
        if not self.triple or not self.chip:
            return f"The target {'chip' if self.triple else 'triple'} cannot be empty."
        if self.link and self.link is not ArrayAttr(list(map(StringAttr, self.libraries))):
            return "All the elements in the `link` array must be strings."
        return None


class KernelMetadataAttr(DialectAttribute, name="gpu.kernel_metadata"):
    """What is known of one compiled kernel."""

    name: str = parameter(STRING)
    function_type: Type = parameter(TYPE)
    arg_attrs: Attribute | None = parameter(ATTRIBUTE, default=None)
    metadata: Attribute | None = parameter(ATTRIBUTE, default=None)
    syntax = "`<` $name `,` $function_type (`,` struct($arg_attrs, $metadata)^)? `>`"

    def problem(self) -> str | None:
        if not self.name:
            return "the kernel name can't be empty"
        items = self.arg_attrs.items if isinstance(self.arg_attrs, ArrayAttr) else ()
        if not all(isinstance(item, DictionaryAttr) for item in items):
            return "all attributes in the array must be a dictionary attribute"
        return None


class KernelTableAttr(DialectAttribute, name="gpu.kernel_table"):
    """The kernels of an object, in the order of their names."""

    kernels: Sequence[KernelMetadataAttr] = parameter(list_of(ATTRIBUTE), default=())
    syntax = "`<` (`[` $kernels^ `]`)? `>`"

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        start, kernels = p.start, super().parse_body(p).kernels
        if not all(isinstance(kernel, KernelMetadataAttr) for kernel in kernels):
            raise p.error("invalid kind of attribute specified", start)
        return cls(sorted(kernels, key=lambda kernel: kernel.name))

    def problem(self) -> str | None:
        is_unique = len({kernel.name for kernel in self.kernels}) == len(self.kernels)
        return None if is_unique else "expected all kernels to be uniquely named"


class ObjectAttr(DialectAttribute, name="gpu.object"):
    """A `gpu.module` compiled for one target. `data` is a string."""

    target: Attribute = parameter(ATTRIBUTE)
    format: str = parameter(_FORMATS)
    data: Attribute = parameter(ATTRIBUTE)
    properties: Attribute | None = parameter(ATTRIBUTE, default=None)
    kernels: Attribute | None = parameter(ATTRIBUTE, default=None)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        target, extras, format = p.attribute(), dict[str, Attribute](), "fatbin"
        p.expect(",")
        if p.accept("properties"):
            p.expect("=")
            extras["properties"] = DictionaryAttr(p.attribute_dict())
            p.expect(",")
        if p.accept("kernels"):
            p.expect("=")
            extras["kernels"] = KernelTableAttr.parse_body(p) if p.at("<") else p.attribute()
            p.expect(",")
        if p.word in _FORMATS.cases:
            format = p.keyword()
            p.expect("=")
        data = StringAttr(p.string())
        p.expect(">")
        return cls(target, format, data, **extras)

    def print_body(self, p: AttributePrinter) -> None:
        p.write("<")
        p.attribute(self.target)
        for key, extra in (("properties", self.properties), ("kernels", self.kernels)):
            if extra is not None:
                p.write(f", {key} = ")
                (p.stripped if key == "kernels" else p.attribute)(extra)
        p.write(", " if self.format == "fatbin" else f", {self.format} = ")
        p.attribute(self.data)
        p.write(">")

    def problem(self) -> str | None:
        if isinstance(self.target, TargetAttr):
            return None
        return "the target attribute must implement or promise the `gpu::TargetAttrInterface`"


class SelectObjectAttr(DialectAttribute, name="gpu.select_object"):
    """Chooses the object of a `gpu.binary` to run: by target or position, or else the first."""

    target: Attribute | None = parameter(ATTRIBUTE, default=None)
    syntax = "(`<` $target^ `>`)?"

    def problem(self) -> str | None:
        if isinstance(self.target, IntegerAttr):
            return "the object index must be positive" if self.target.value < 0 else None
        if self.target is None or isinstance(self.target, TargetAttr):
            return None
        return "the target attribute must be a GPU Target attribute"
