"""Configurations of Volcano's scheduler. Names and types in them are upstream's, and are checked by the rules."""

from typing import Any

from pydantic import ConfigDict, Field

from gangplan.catalogue import product
from gangplan.spec.base import Entry, Model
from gangplan.spec.values import CommaList, Text


class ActionSettings(Model):
    arguments: dict[Text, Any] = Field(default_factory=dict, description="Upstream's argument names.")


class PluginSettings(ActionSettings):
    """Switches such as `enableHierarchy` stand beside `arguments`, as they do upstream."""

    model_config = ConfigDict(extra="allow")

    @classmethod
    def known_keys(cls) -> frozenset[str]:
        return super().known_keys().union(product("volcano").switches)


class Policy(Entry):
    """What `default` leaves out is derived from the spec. What another policy leaves out comes from `default`."""

    actions: CommaList | None = Field(None, description="What each cycle does, in order.")
    tiers: list[list[Text]] | None = Field(None, description="The plugins, tier by tier.")
    add_plugins: CommaList = Field(
        default_factory=list, description="Instead of tiers: more plugins, after those that it derives or inherits."
    )
    plugins: dict[Text, PluginSettings] = Field(default_factory=dict, description="Settings of the listed plugins.")
    configurations: dict[Text, ActionSettings] = Field(default_factory=dict, description="Settings of the actions.")
    metrics: dict[Text, Any] = Field(
        default_factory=dict, description="Where usage and rescheduling read load. A value can be {fromEnv: NAME}."
    )
    shares_nodes: bool = Field(
        False, description="Accept that another policy reaches the same nodes, though two schedulers can overfill one."
    )
