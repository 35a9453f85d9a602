"""Typed options, declared as class attributes. Passes and the commands both have them."""

from __future__ import annotations

from pyopt.hints import Any, ClassVar, Iterable, Sequence, dataclass_transform
from pyopt.ir.diagnostics import nearest

_BOOLEANS = {
    **dict.fromkeys(("", "1", "true", "True", "TRUE"), True),
    **dict.fromkeys(("0", "false", "False", "FALSE"), False),
}
_CLOSERS = {"{": "}", "(": ")", "[": "]", '"': '"', "'": "'"}


class UsageError(ValueError):
    """A command line, pass pipeline or option is malformed."""


def did_you_mean(word: str, known: Iterable[str], prefix: str = "") -> str:
    """The end of a message that suggests the known word nearest to `word`, if one is near."""
    meant = nearest(word, known)
    return f"; did you mean '{prefix}{meant}'?" if meant else ""


def split_outside_brackets(text: str, separators: str) -> list[str]:
    """Splits `text` at each of `separators` that no bracket or quote encloses."""
    pieces: list[str] = []
    awaited: list[str] = []
    start = 0
    for index, character in enumerate(text):
        if awaited and character == awaited[-1]:
            awaited.pop()
        elif awaited and awaited[-1] in "\"'":
            continue
        elif character in _CLOSERS:
            awaited.append(_CLOSERS[character])
        elif not awaited and character in separators:
            pieces.append(text[start:index])
            start = index + 1
        elif character in ")}":
            raise UsageError(f"unbalanced '{character}' in '{text}'")
    if awaited:
        raise UsageError(f"missing '{awaited[-1]}' in '{text}'")
    return [*pieces, text[start:]]


def _unwrap(text: str) -> str:
    """`text` without the quotes or braces that enclose all of it."""
    text = text.strip()
    if len(text) < 2 or text[0] not in "{\"'" or text[-1] != _CLOSERS[text[0]]:
        return text
    inside = text[1:-1]
    try:
        split_outside_brackets(inside, "")
    except UsageError:  # as in "{a},{b}"
        return text if text[0] == "{" else inside
    return inside.strip()


def _parse_integer(text: str) -> int:
    is_octal = text.lstrip("-").startswith("0") and text.lstrip("-").isdigit()
    return int(text, 8 if is_octal else 0)


class Option:
    """One option: how it is spelled, what it accepts and how it prints. See `option`."""

    def __init__(
        self,
        default: object,
        help: str,
        name: str = "",
        choices: Sequence[str] = (),
        minimum: int | None = None,
        bare: str | None = None,
        aliases: Sequence[str] = (),
        splits: bool = True,
    ) -> None:
        self.default = default
        self.help = help
        self.name = name
        self.choices = choices
        self.minimum = minimum
        self.bare = bare
        self.aliases = aliases
        self.splits = splits
        self.attribute = ""
        self.kind = ""  # the name of the type of the value, or of a list's elements
        self.is_list = False

    def bind(self, attribute: str, annotation: object) -> None:
        """Takes the name and type from the class attribute that declares this option."""
        self.attribute = attribute
        self.name = self.name or attribute.replace("_", "-")
        spelling = annotation.__name__ if type(annotation) is type else str(annotation)
        spelling = spelling.removesuffix(" | None")
        if spelling.removeprefix("typing.").startswith("Optional["):
            spelling = spelling.partition("[")[2][:-1]
        self.is_list = spelling.endswith("]")
        if self.is_list:
            spelling = spelling[spelling.index("[") + 1 : -1].removesuffix(", ...")
        self.kind = spelling.rpartition(".")[2]
        if self.kind not in ("bool", "int", "float", "str", "Pipeline"):
            if annotation is None:
                raise TypeError(f"option '{attribute}' needs a type, as in '{attribute}: int'")
            raise TypeError(f"option '{attribute}' cannot have the type {annotation}")
        if self.kind == "bool":
            self.bare = "true"

    def parse(self, text: str) -> object:
        """The value that `text` spells. A list is separated by commas."""
        if not self.is_list:
            return self._parse_element(text)
        if not self.splits:
            return [self._parse_element(text)]
        elements = split_outside_brackets(text, ",") if text else []
        values = [self._parse_element(_unwrap(element)) for element in elements]
        return tuple(values) if isinstance(self.default, tuple) else values

    def _parse_element(self, text: str) -> object:
        if self.kind == "Pipeline":
            from pyopt.pipeline.text import parse_pipeline

            return parse_pipeline(text, anchor="any")
        if self.kind == "str":
            if self.choices and text not in self.choices:
                raise self._invalid(text, "one of " + ", ".join(self.choices))
            return text
        if self.kind == "bool":
            if text not in _BOOLEANS:
                raise self._invalid(text, "true, false, 1 or 0")
            return _BOOLEANS[text]
        try:
            number = _parse_integer(text) if self.kind == "int" else float(text)
        except ValueError:
            raise self._invalid(text, "an integer" if self.kind == "int" else "a number") from None
        if self.minimum is not None and number < self.minimum:
            raise self._invalid(text, f"at least {self.minimum}")
        return number

    def _invalid(self, text: str, expected: str) -> UsageError:
        return UsageError(f"for the --{self.name} option: '{text}' is invalid; expected {expected}")

    def format(self, value: object) -> str:
        """`name=value` as in a textual pipeline; nothing for an empty list or no value."""
        if isinstance(value, (list, tuple)):
            elements = ",".join(_format_element(element) for element in value)
            return f"{self.name}={{{elements}}}" if value else ""
        return "" if value is None else f"{self.name}={_format_element(value)}"


def _format_element(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:e}"
    if isinstance(value, str) and " " in value:
        return f"{{{value}}}"
    return str(value)


def option(
    *,
    default: object,
    help: str,
    name: str = "",
    choices: Sequence[str] = (),
    minimum: int | None = None,
    bare: str | None = None,
    aliases: Sequence[str] = (),
    splits: bool = True,
) -> Any:
    """Declares an option: `max_iterations: int = option(default=10, help="...")`.

    The annotation is `bool`, `int`, `float`, `str` or `Pipeline`, a list or tuple of one of them,
    or one of them `| None`. `name` is the spelling, by default the attribute's with dashes.
    `choices` restricts a string and `minimum` a number. `bare` is the text that the option stands
    for when it is given without `=value`. Without `splits`, a list takes one element at a time,
    commas and all.
    """
    return Option(default, help, name, choices, minimum, bare, aliases, splits)


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(option,))
class _KeywordConstructed:
    """Tells type checkers that the options of a subclass are its constructor's keywords."""


class Configurable(_KeywordConstructed):
    """An object whose attributes are options, set by keyword or from text."""

    options: ClassVar[dict[str, Option]] = {}
    """The declared options by their spelling, inherited ones included."""

    def __init_subclass__(cls) -> None:
        cls.options = {}
        for base in reversed(cls.__bases__):
            if issubclass(base, Configurable):
                cls.options.update(base.options)
        for attribute, declared in list(vars(cls).items()):  # reading annotations may add to it
            if isinstance(declared, Option):
                declared.bind(attribute, cls.__annotations__.get(attribute))
                cls.options[declared.name] = declared

    def __init__(self, **values: object) -> None:
        for declared in self.options.values():
            default = declared.default
            value = list(default) if isinstance(default, list) else default
            setattr(self, declared.attribute, values.pop(declared.attribute, value))
        if values:
            raise TypeError(f"{type(self).__name__} has no option '{next(iter(values))}'")

    def set_option(self, declared: Option, text: str) -> None:
        """Sets an option from its text. A list that is given again grows."""
        value = declared.parse(text)
        earlier = getattr(self, declared.attribute)
        if isinstance(value, (list, tuple)) and earlier != declared.default:
            value = earlier + value
        setattr(self, declared.attribute, value)

    def configure(self, text: str) -> None:
        """Sets options from text such as `a=1 b={x,y} c`."""
        for setting in filter(None, split_outside_brackets(text, " \t\r\n")):
            name, equals, value = setting.partition("=")
            declared = self.options.get(name)
            if declared is None:
                known = f"; the options are {', '.join(self.options)}" if self.options else ""
                raise UsageError(
                    f"no such option {name}{did_you_mean(name, self.options) or known}"
                )
            self.set_option(declared, _unwrap(value) if equals else declared.bare or "")

    def format_options(self) -> str:
        """Every option with its value, in the form that `configure` reads."""
        return " ".join(
            declared.format(getattr(self, declared.attribute))
            for _, declared in sorted(self.options.items())
        )
