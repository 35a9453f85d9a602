"""Which accesses to memory depend on which. Only `polyhedra` imports islpy, and it loads late."""

from pyopt.analysis.aliases import Aliases as Aliases
from pyopt.dialects.affine.analysis.accesses import Access as Access
from pyopt.dialects.affine.analysis.accesses import accesses_in as accesses_in
from pyopt.dialects.affine.analysis.dependences import Dependence as Dependence
from pyopt.dialects.affine.analysis.dependences import conflicts as conflicts
from pyopt.dialects.affine.analysis.dependences import dependence as dependence
from pyopt.dialects.affine.analysis.dependences import dependences as dependences
from pyopt.dialects.affine.analysis.dependences import first_difference as first_difference
from pyopt.dialects.affine.analysis.dependences import may_touch as may_touch
from pyopt.dialects.affine.analysis.signs import can_be_negative as can_be_negative
