"""From what the user names on the command line to a checked cluster."""

from gangplan.inputs.loading import Loaded, load
from gangplan.inputs.model import Input, Live, Settings, UsedVersion
from gangplan.inputs.unchecked import Unchecked

__all__ = ["Input", "Live", "Loaded", "Settings", "Unchecked", "UsedVersion", "load"]
