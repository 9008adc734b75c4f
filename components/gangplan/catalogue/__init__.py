"""What each upstream release understands. The knowledge is YAML, in the `catalogue` folder of each home."""

from gangplan.catalogue.entries import Action, Argument, Flag, Plugin, Switch
from gangplan.catalogue.loading import product
from gangplan.catalogue.products import Product, Release
from gangplan.catalogue.versions import Span, Version

__all__ = ["Action", "Argument", "Flag", "Plugin", "Product", "Release", "Span", "Switch", "Version", "product"]
