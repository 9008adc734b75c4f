"""Compiled objects as Pulumi resources. Only this package and the components import Pulumi."""
