"""Which accesses to memory depend on which. Only `polyhedra` imports islpy, and it loads late."""

from pyopt.passes.affine.analysis.accesses import Access as Access
from pyopt.passes.affine.analysis.accesses import accesses_in as accesses_in
from pyopt.passes.affine.analysis.aliases import Aliases as Aliases
from pyopt.passes.affine.analysis.dependences import Dependence as Dependence
from pyopt.passes.affine.analysis.dependences import conflicts as conflicts
from pyopt.passes.affine.analysis.dependences import dependence as dependence
from pyopt.passes.affine.analysis.dependences import dependences as dependences
from pyopt.passes.affine.analysis.dependences import first_difference as first_difference
from pyopt.passes.affine.analysis.signs import can_be_negative as can_be_negative
