"""A reader for the TableGen language."""

from __future__ import annotations

from pyopt.tablegen.language.records import Record, Records
from pyopt.tablegen.language.source import Location, TableGenError
from pyopt.tablegen.language.statement_parser import read_records
from pyopt.tablegen.language.values import Bits, Dag, Value

__all__ = ["Bits", "Dag", "Location", "Record", "Records", "TableGenError", "Value", "read_records"]
