"""The two inputs of a comparison."""

from gangplan.findings import UnusableInputError
from gangplan.inputs import Input, Loaded
from gangplan.inputs.loading import NOTHING_FOUND
from gangplan.inputs.manifests import cluster_of


def inputs_of(old: Loaded, new: Loaded) -> tuple[Input, Input]:
    """Either may be empty. A change may be what mends the old one, so only the new one must be readable."""
    if not old.inputs and not new.inputs:
        raise UnusableInputError(NOTHING_FOUND)
    nothing = Input("nothing", cluster_of((), {}), ())
    after = new.only() if new.inputs else nothing
    if len(old.inputs) == 1:
        return old.inputs[0], after
    return old.only() if old.inputs else nothing, after
