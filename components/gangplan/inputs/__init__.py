"""From what the user names on the command line to a checked cluster."""

from gangplan.inputs.loading import Loaded, load
from gangplan.inputs.model import Input, Settings, UsedVersion

__all__ = ["Input", "Loaded", "Settings", "UsedVersion", "load"]
