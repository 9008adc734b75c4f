"""What a change means: two inputs compared by what the cluster would do with them, and not by their text."""

from gangplan.diff.comparison import compare
from gangplan.diff.model import Action, Change, Diff

__all__ = ["Action", "Change", "Diff", "compare"]
