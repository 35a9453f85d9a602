"""Square arrays with known contents, for the profiles that work on memory."""

from __future__ import annotations

from dataclasses import replace

from tests.fuzz.builder import F32, I32, Type
from tests.fuzz.profile import digest_function

EXTENT = 16


def _any_size(element):
    return Type(element, "memref", (EXTENT, EXTENT), dynamic=True)


def _fill_function(element):
    type = _any_size(element.element)
    conversion = "sitofp" if element.is_float else "trunci"
    return f"""\
func.func private @fill_{element}(%data: {type}, %seed: index) attributes {{no_inline}} {{
  affine.for %i = 0 to {EXTENT} {{
    affine.for %j = 0 to {EXTENT} {{
      %n = affine.apply affine_map<(i, j)[s] -> ((i * 37 + j * 11 + s) mod 101)>(%i, %j)[%seed]
      %wide = arith.index_cast %n : index to i64
      %element = arith.{conversion} %wide : i64 to {element}
      memref.store %element, %data[%i, %j] : {type}
    }}
  }}
  return
}}
"""


SUPPORT = "".join(
    _fill_function(element)
    + digest_function(f"show_array_{element}", _any_size(element.element), "memref.load")
    for element in (I32, F32)
)


def without_sizes(b, array):
    type = replace(array.type, dynamic=True)
    return b.temporary(f"memref.cast {array} : {array.type} to {type}", type)


def new_array(b, element):
    type = Type(element, "memref", (EXTENT, EXTENT))
    array = b.temporary(f"memref.alloc() : {type}", type)
    b.call(f"fill_{element}", [without_sizes(b, array), b.index(b.between(0, 100))])
    return array


def show_and_free(b, array):
    b.call(f"show_array_{array.type.element}", [without_sizes(b, array)])
    b.line(f"memref.dealloc {array} : {array.type}")
