"""Translates a frac program to MLIR: `python frontend.py FILE`.

program    = { "def" name "(" [ name { "," name } ] ")" "=" expression | "print" expression }
expression = "if" sum "<" sum "then" expression "else" expression | sum
sum        = product { ( "+" | "-" ) product }
product    = factor { ( "*" | "/" ) factor }
factor     = number | name | name "(" [ expression { "," expression } ] ")"
           | "(" expression ")" | "-" factor
"""

import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import pyopt
from pyopt.dialects import arith, func, scf
from pyopt.extend import I32, Builder, CompileError, FileLocation, FunctionType, Location, verify

frac = pyopt.load_plugin(Path(__file__).with_name("dialect.py"))

RATIO = frac.RatioType()
KEYWORDS = {"def", "print", "if", "then", "else"}
PRECEDENCE = [{"+": frac.Add, "-": frac.Sub}, {"*": frac.Mul, "/": frac.Div}]
TOKEN = re.compile(r"(?P<number>[0-9]{1,99}(\.[0-9]{1,99})?)|(?P<name>[A-Za-z_]\w*)|\S")


class Token(NamedTuple):
    kind: str  # "number", "name", "end of file", or the text of a keyword or symbol
    text: str
    location: Location


def tokenize(text, path):
    for number, line in enumerate(text.split("\n"), 1):
        for match in TOKEN.finditer(line.partition("#")[0]):
            kind = match[0] if match[0] in KEYWORDS else match.lastgroup or match[0]
            yield Token(kind, match[0], FileLocation(path, number, match.start() + 1))
    yield Token("end of file", "", FileLocation(path, number, len(line) + 1))


class Translator:
    """Parses by recursive descent, and builds each op as soon as it has been read."""

    def __init__(self, text, path):
        self.tokens = tokenize(text, path)
        self.next = next(self.tokens)
        self.b = Builder(location=self.next.location)
        self.arities = {}  # of the functions defined so far
        self.variables = {}

    def accept(self, *kinds):
        token = self.next
        if token.kind not in kinds:
            return None
        self.next = next(self.tokens, token)
        return token

    def expect(self, *kinds):
        if token := self.accept(*kinds):
            return token
        expected = " or ".join(f"'{kind}'" for kind in kinds)
        raise CompileError(self.next.location, f"expected {expected}")

    def until_parenthesis(self, read_item):
        items = []
        while not self.accept(")"):
            if items:
                self.expect(",")
            items.append(read_item())
        return items

    def insert(self, op, token):
        with self.b.located(token.location):
            return self.b.insert(op)

    def program(self):
        module = pyopt.parse("")
        self.b.at_end(module.regions[0].entry)
        main = self.b.insert(func.Func("main", FunctionType([], [I32])))
        self.b.at_end(main.add_entry_block())
        while not self.accept("end of file"):
            keyword = self.expect("def", "print")
            if keyword.kind == "print":
                self.insert(frac.Print(self.expression()), keyword)
            else:
                with self.b.before(main):
                    self.definition()
        self.b.insert(func.Return([arith.constant(self.b, 0, I32)]))
        return module

    def definition(self):
        name = self.expect("name")
        if name.text in self.arities:
            raise CompileError(name.location, f"'{name.text}' is already defined")
        self.expect("(")
        parameters = self.until_parenthesis(lambda: self.expect("name"))
        self.expect("=")
        self.arities[name.text] = len(parameters)
        signature = FunctionType([RATIO] * len(parameters), [RATIO])
        # The prefix keeps the program's names apart from the C library's.
        function = self.insert(func.Func(f"def.{name.text}", signature, "private"), name)
        body = function.add_entry_block()
        for token, argument in zip(parameters, body.arguments):
            if self.variables.setdefault(token.text, argument) is not argument:
                raise CompileError(token.location, f"'{token.text}' is already a parameter")
        self.b.at_end(body)
        self.insert(func.Return([self.expression()]), name)
        self.variables = {}

    def expression(self):
        keyword = self.accept("if")
        if not keyword:
            return self.binary()
        lhs, less, rhs = self.binary(), self.expect("<"), self.binary()
        condition = self.insert(frac.Less(lhs, rhs), less).result
        choice = self.insert(scf.If(condition, type=RATIO), keyword)
        for word, block in (("then", choice.then_block), ("else", choice.else_block)):
            token = self.expect(word)
            with self.b.at_end(block):
                self.insert(scf.Yield([self.expression()]), token)
        return choice.result

    def binary(self, level=0):
        if level == len(PRECEDENCE):
            return self.factor()
        value = self.binary(level + 1)
        while token := self.accept(*PRECEDENCE[level]):
            kind = PRECEDENCE[level][token.kind]
            value = self.insert(kind(value, self.binary(level + 1)), token).result
        return value

    def factor(self):
        token = self.expect("number", "name", "(", "-")
        if token.kind == "number":
            return self.constant(token.text, token)
        if token.kind == "-":
            return self.insert(frac.Sub(self.constant(0, token), self.factor()), token).result
        if token.kind == "(":
            value = self.expression()
            self.expect(")")
            return value
        if self.accept("("):
            return self.call(token, self.until_parenthesis(self.expression))
        if token.text not in self.variables:
            raise CompileError(token.location, f"there is no variable '{token.text}'")
        return self.variables[token.text]

    def constant(self, number, token):
        literal = frac.literal(Fraction(number))
        if literal is None:
            raise CompileError(token.location, "this number does not fit in 64 bits")
        return self.insert(frac.Constant(literal), token).result

    def call(self, name, arguments):
        if self.arities.get(name.text) != len(arguments):
            message = f"there is no function '{name.text}' of {len(arguments)} arguments"
            raise CompileError(name.location, message)
        return self.insert(func.Call(f"def.{name.text}", arguments, type=RATIO), name).result


def main(path):
    try:
        text = Path(path).read_text(encoding="utf-8", errors="replace")
        module = Translator(text, path).program()
        verify(module)
    except CompileError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{path}: error: {error.strerror}")
    except RecursionError:
        sys.exit(f"{path}: error: expressions nest too deeply")
    print(module)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: frontend.py FILE")
    main(sys.argv[1])
