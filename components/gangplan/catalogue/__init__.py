"""What each release of Volcano, KAI and KubeRay understands. The knowledge is YAML, in a folder a product."""

from gangplan.catalogue.entries import Action, Argument, Flag, Plugin, Product, Release, Switch
from gangplan.catalogue.loading import product
from gangplan.catalogue.versions import Span, Version

__all__ = ["Action", "Argument", "Flag", "Plugin", "Product", "Release", "Span", "Switch", "Version", "product"]
