"""The TableGen language: values, records, includes and errors."""

import pytest

from pyopt.tablegen.language import TableGenError, read_records, records
from pyopt.tablegen.language.values import show

PRELUDE = "class Node<int n = 0> { int v = n; } def op; def a : Node<1>; def b : Node<2>;\n"


def read(text):
    return read_records("test.td", text=text)


VALUES = [
    ("!add(1, 0x10, 0b11, -2)", "18"),
    ("!mul(0x7fffffffffffffff, 2)", "-2"),
    ("[!div(-7, 2), !sub(1, 3), !logtwo(9), !not(5)]", "[-3, -2, 3, 0]"),
    ("[!shl(1, 4), !sra(-8, 1), !srl(-1, 60)]", "[16, -4, 15]"),
    ("[!and(6, 3), !or(6, 3), !xor(6, 3)]", "[2, 7, 5]"),
    ('[!lt("a", "b"), !ge(1, 2), !eq(a, a), !ne(a, b), !eq(0b10, 2)]', "[1, 0, 1, 1, 1]"),
    ('!cond(false: "x", true: "y")', '"y"'),
    ("!if(true, 1, !head([]<int>))", "1"),
    ('"x" "y" # 1 # a # [{z}]', '"xy1az"'),
    ("[1] # [2, 3]", "[1, 2, 3]"),
    ("[10, 11, 12, 13][3...2, 0]", "[13, 12, 10]"),
    ("[10, 11, 12][1]", "11"),
    ("[10, 11, 12][1,]", "[11]"),
    ("{1, 0b01, 0}", "{ 1, 0, 1, 0 }"),
    ("0b1100{3-1}", "{ 1, 1, 0 }"),
    ("!foreach(x, [a, b], x.v)", "[1, 2]"),
    ("!foreach(x, (op a:$p, (op a)), !subst(a, b, x))", "(op b:$p, (op b))"),
    ("!filter(x, !range(6), !and(x, 1))", "[1, 3, 5]"),
    ("!foldl(0, [1, 2, 3], sum, x, !add(sum, x))", "6"),
    ("!range(5, 0, -2)", "[5, 3, 1]"),
    ("!listremove(!listflatten([[1, 2], !listsplat(3, 2)]), [2])", "[1, 3, 3]"),
    ('!interleave(!tail([1, 2, 3]), "+")', '"2+3"'),
    ('!toupper(!substr(!subst("b", "xy", "abc"), 1, 2))', '"XY"'),
    ('[!find("abab", "b", 2), !size("abc"), !match("ab1", "[0-9]$")]', "[3, 3, 1]"),
    ('!con((op 1:$x), !dag(op, [2], ["y"]), (op $z))', "(op 1:$x, 2:$y, ?:$z)"),
    ('!setdagname(!setdagarg(!setdagop((op 1:$x), a), "x", 5), 0, "y")', "(a 5:$y)"),
    ('!getdagarg<int>((op 1:$x, 2:$y), "y")', "2"),
    ('!cast<Node>("b").v', "2"),
    ('[!isa<Node>(a), !isa<Node>(op), !exists<Node>("c"), !initialized(?)]', "[1, 0, 0, 0]"),
    ("!instances<Node>()", "[a, b]"),
    ('[!size("\u00e9"), !find("\u00e9a", "a"), !match("\u00e9", "^..$")]', "[2, 2, 1]"),
    ('!toupper(!substr("a\u00e9", 0, 2) # !substr("a\u00e9", 2))', '"A\u00e9"'),
    ('[!match("a1", "^[[:alpha:]][[:digit:]]$"), !match("a\\n", "a$")]', "[1, 0]"),
    (r'[!match("1", "\\d"), !match("\\", "[\\]"), !match("a{", "[]a]{")]', "[0, 1, 1]"),
    ("!listremove([1, 2], [0b1])", "[2]"),
    ("1\n#ifdef NO\n /*\n#endif\n*/ #else\n# 2\n#endif\n", '"12"'),
    ("Node<n = 7>.v", "7"),
    ("!eq(Node<3>, Node<3>)", "1"),
]


@pytest.mark.parametrize(("expression", "expected"), VALUES)
def test_value(expression, expected):
    assert show(read(f"{PRELUDE}defvar it = {expression};").variables["it"]) == expected


def test_fields_bind_late_and_arguments_do_not():
    found = read("""
        class Box<int n, int m = !add(n, 1)> { int side = m; int area = !mul(side, side); }
        class Tall : Box<1> { int given = side; }
        def plain : Box<2>;
        let side = 5 in def outer : Tall;
        let side = 5 in def inner : Tall { let side = 6; }
    """).defs
    assert [found[name]["area"] for name in ("plain", "outer", "inner")] == [9, 25, 36]
    assert found["inner"]["given"] == 6
    assert list(found["inner"].classes) == ["Box", "Tall"]


def test_bits_are_set_piecewise():
    found = read("class I { bits<4> b; let b{3-2} = 2; } def x : I { let b{0} = 1; }").defs
    assert show(found["x"]["b"]) == "{ 1, 0, ?, 1 }"


def test_recursive_class():
    text = "class F<int n> { int v = !if(n, !mul(n, F<!sub(n, 1)>.v), 1); } def f : F<20>;"
    assert read(text).defs["f"]["v"] == 2432902008176640000


def test_multiclasses():
    found = read("""
        class R<int n> { int v = n; int w = 0; }
        class Tag { bit tagged = 1; }
        multiclass Pair<int n> { def _lo : R<n>; def hi_ # NAME : R<!add(n, 1)>; }
        multiclass Nest<int n> : Pair<n> { defm _in : Pair<!mul(n, 10)>; }
        let w = 9 in defm X : Nest<1>, Tag;
    """).defs
    values = {name: record["v"] for name, record in found.items()}
    assert values == {"X_lo": 1, "hi_X": 2, "X_in_lo": 10, "hi_X_in": 11}
    assert all(record["w"] == 9 and record.is_a("Tag") for record in found.values())


def test_loops_conditions_and_sets():
    found = read("""
        deftype Number = int;
        class R<Number n> { Number v = n; }
        defset list<R> evens = {
          foreach i = 0...4 in {
            defvar square = !mul(i, i);
            if !and(i, 1) then dump "odd " # i; else def r # i : R<square>;
          }
        }
    """)
    assert [(r.name, r["v"]) for r in found.variables["evens"]] == [
        ("r0", 0),
        ("r2", 4),
        ("r4", 16),
    ]
    assert [text for _, text in found.notes] == ["odd 1", "odd 3"]


def test_includes_and_preprocessor(tmp_path):
    (tmp_path / "lib.td").write_text("#ifndef LIB\n#define LIB\ndef once;\n#endif // LIB\n")
    text = """
        include "lib.td"
        #ifdef LIB
        include "lib.td" /* a /* nested */ comment */
        #else
        #ifdef OTHER
        not even tokens: @
        #endif
        #endif
        #ifndef FLAG
        def off;
        #else
        def on;
        #endif
    """
    assert list(read_records("t.td", [str(tmp_path)], ["FLAG"], text).defs) == ["once", "on"]


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("def x : Missing;", 9, "couldn't find class 'Missing'"),
        ("def x { int v = y; }", 17, "variable not defined: 'y'"),
        ('def x { int v = "s"; }', 17, "expected a value of type 'int'"),
        ("def x { bits<2> v = 4; }", 21, "expected a value of type 'bits<2>'"),
        ("def x : Node { let w = 1; }", 20, "no field 'w'"),
        ("def x : Node<1, 2>;", 17, "too many template arguments"),
        ("class C<int n>; def x : C;", 25, "missing template argument 'n'"),
        ('class C<int n>; def x : C<"s">;', 27, "template argument 'n'"),
        ("def a;", 5, "def already exists: a"),
        ("def x : Node { let v = v; }", 24, "depends on itself"),
        ("class C; class D : C; class C : D {}", 33, "inherits from itself"),
        ('assert !eq(a, b), "differ";', 8, "assertion failed: differ"),
        ("defvar v = [1][2];", 12, "out of range"),
        ("defvar v = !div(1, 0);", 12, "division by zero"),
        ("defvar v = !frob(1);", 12, "unknown operator"),
        ('defvar v = "open', 12, "unterminated string"),
        ("defvar v = 99999999999999999999;", 12, "out of range"),
        ("def x {", 8, "expected a type"),
        ("#ifdef X", 1, "missing #endif"),
        ('include "nowhere.td"', 1, "could not find include file"),
        ("class C<int n> { int v = C<!add(n, 1)>.v; } def x : C<0>;", 45, "too deep"),
        pytest.param("defvar v = " + "[" * 9000, 1, "too deep", id="nesting"),
        ("defvar v = !range(0x7fffffffffff);", 12, "limit"),
        ('defvar v = !foldl("x", !range(64), s, i, s # s);', 42, "limit"),
    ],
)
def test_error(text, column, message):
    with pytest.raises(TableGenError) as caught:
        read(PRELUDE + text)
    error = caught.value
    assert (error.path, error.line, error.column) == ("test.td", 2, column)
    assert message in error.message


def test_endless_work_is_refused(monkeypatch):
    monkeypatch.setattr(records, "MAX_STEPS", 10_000)
    with pytest.raises(TableGenError, match="too many steps"):
        read("foreach i = 0...999 in foreach j = 0...999 in def;")


def test_unguarded_self_include(tmp_path):
    path = tmp_path / "loop.td"
    path.write_text('include "loop.td"')
    with pytest.raises(TableGenError, match="include guard"):
        read_records(str(path))
