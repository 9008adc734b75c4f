"""All that the catalogue says of one product, and what holds in one release of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from gangplan.catalogue.entries import Action, Argument, Entry, Flag, Grant, Plugin, Shield, Switch
from gangplan.catalogue.kinds import Defaults, Kind, Text
from gangplan.catalogue.versions import Version


@dataclass(eq=False)
class Signs:
    """How a product shows in files that may be about anything."""

    words: tuple[str, ...] = ()
    """A file that has one of these, in any case, is about it."""
    api_groups: tuple[str, ...] = ()
    """With their subdomains."""
    keys: tuple[str, ...] = ()
    """Those that show a file of chart values to bear on scheduling."""
    conf_keys: tuple[str, ...] = ()
    """The keys of a ConfigMap that the rules read."""
    expanded_fields: tuple[str, ...] = ()
    """Those in which it expands variables itself, so that `$NAME` is no placeholder there."""
    chart: str = ""
    """The Helm chart that installs it."""
    chart_image: str = "image"
    """The section of that chart's values that has the `tag`."""
    workload_charts: tuple[str, ...] = ()
    images: tuple[str, ...] = ()
    """Regular expressions, as are all that follow. The image that decides its version comes first."""
    deployments: tuple[str, ...] = ()
    annotations: tuple[str, ...] = ()
    conf_files: tuple[str, ...] = ()
    """The names of files that hold its bare configuration."""


@dataclass(eq=False)
class GangSchedulerSetting:
    """An operator's choice of the scheduler that gets its workloads."""

    key: str
    """In the operator's section of a spec."""
    option: str
    """On gangplan's command line."""
    choices: tuple[str, ...]
    about: str


@dataclass(eq=False)
class Product:
    __pydantic_config__: ClassVar = {"extra": "forbid"}  # also for every class within it

    name: str
    releases: tuple[Version, ...]
    """The newest known patch of each supported line, oldest first."""
    title: str = ""
    """Its name in full."""
    repository: str = ""
    """On GitHub."""
    prerelease: str = ""
    """What follows the version in its newest tag, such as `-alpha.3`, if it has had no release."""
    signs: Signs = field(default_factory=Signs)
    is_operator: bool = False
    """Whether it is set under a spec's `operators` and by `--operator`, not by a section and flags of its own."""
    gang_scheduler: GangSchedulerSetting | None = None
    """An operator has the usual one, of volcano or none, unless it gives other `choices`, or null here."""
    is_extensible: bool = False
    """Whether a user can declare a fork's own actions, plugins and flags."""
    traits: Mapping[str, Entry] = field(default_factory=dict)
    """Behaviour that only some versions have."""
    actions: Mapping[str, Action] = field(default_factory=dict)
    plugins: Mapping[str, Plugin] = field(default_factory=dict)
    switches: Mapping[str, Switch] = field(default_factory=dict)
    metrics: Mapping[str, Argument] = field(default_factory=dict)
    flags: Mapping[str, Flag] = field(default_factory=dict)
    shields: Mapping[str, Shield] = field(default_factory=dict)
    other_configurations: tuple[str, ...] = ()
    """The names under `configurations` that are read, though they are not actions."""
    fallback: str = ""
    """The configuration that the scheduler runs when it rejects its own."""
    chart_values: Mapping[str, Argument] = field(default_factory=dict)
    """The keys that the Helm chart reads."""
    discovery: Mapping[str, Argument] = field(default_factory=dict)
    """The keys of volcano-controller.conf."""
    grants: tuple[Grant, ...] = ()
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    other_kinds: Mapping[str, Kind] = field(default_factory=dict)
    """Those that the rules on objects do not check."""
    also_listed: tuple[str, ...] = ()
    """As `group/Kind`, what `--live` lists beside workloads, PodGroups, installations and the kinds of a spec."""
    crd_groups: tuple[str, ...] = ()
    """The API groups of all its CRDs, with their subdomains."""
    part_text: Mapping[str, Text] = field(default_factory=dict)
    """By name, for the parts that many kinds share, such as a pod template."""
    part_defaults: Mapping[str, Defaults] = field(default_factory=dict)
    queues: tuple[str, ...] = ()
    """The queues that an installation brings with it, the default one first."""
    queue_specs: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """What the installation writes in those, where it writes anything."""
    comparison: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What it adds to the lists in kubernetes/comparison.yaml."""
    short_names: Mapping[str, str] = field(default_factory=dict)
    """What a comparison calls some fields of its objects."""
    priority_classes: Mapping[str, int] = field(default_factory=dict)
    """The priority classes that an installation brings with it."""
    shard_priorities: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """The `actions` and `plugins` that a shard runs unless it says otherwise. The higher comes first."""
    spec_words: Mapping[str, str] = field(default_factory=dict)
    """The fields of its objects that a spec calls by another name."""
    own_spec_keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By section of a spec, the keys of an entry that no other scheduler honours."""
    typed_keys: Mapping[str, Argument] = field(default_factory=dict)
    """The labels and annotations of a workload whose value it parses."""
    gpu_share_annotations: tuple[str, ...] = ()
    """Those by which a pod asks for a part of a GPU."""
    autoscaler_labels: tuple[str, ...] = ()
    """Node labels that show a cluster whose pools can grow, or stand at zero."""
    resources: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Named lists of resource names, or of their prefixes."""

    @property
    def newest(self) -> "Release":
        return Release(self, self.releases[-1])

    def release(self, text: str) -> "Release":
        """Raises ValueError, with a message and a fix, for what is no version, or is older than those supported."""
        if (version := Version.parse(text)) and self.accepts(version):
            return Release(self, version)
        if (first := Version.parse(f"{text}.0")) and self.accepts(first):
            example = next((known for known in self.releases if known.line == first.line), first)
            raise ValueError(f"{text} has no patch number, and behaviour differs by patch", f"write it as {example}")
        supported = f"use {self.releases[0].line}.0 or later"
        raise ValueError(f"{text} is not a {self.name} version that gangplan supports", supported)

    def accepts(self, version: Version) -> bool:
        return version >= self.releases[0]._replace(patch=0)


AnyEntry = TypeVar("AnyEntry", bound=Entry)


@dataclass(frozen=True)
class Release:
    product: Product
    version: Version

    @cached_property
    def is_newer(self) -> bool:
        """Whether its line came after the catalogue's last. No span ends there, so it has what the newest has."""
        return bool(self.product.releases) and self.version[:2] > self.product.releases[-1][:2]

    def has(self, trait: str) -> bool:
        return self._traits[trait]

    def needs(self, trait: str) -> str:
        """The versions with a trait, in words."""
        return f"{self.product.name} {self.product.traits[trait].versions}"

    def only(self, entries: Mapping[str, AnyEntry]) -> dict[str, AnyEntry]:
        """The entries that exist in this release."""
        return {name: entry for name, entry in entries.items() if self.version in entry.versions}

    def chart_key(self, flag: str) -> str | None:
        """The value by which this release's Helm chart sets a flag, if it has one."""
        chart = self.product.flags[flag].chart if flag in self.product.flags else None
        return chart.key if chart and self.version in chart.versions else None

    def __str__(self) -> str:
        """The release that gangplan's knowledge is about."""
        version = self.product.releases[-1] if self.is_newer else self.version
        return f"{self.product.name} {version}{self.product.prerelease}"

    @cached_property
    def _traits(self) -> Mapping[str, bool]:
        return {name: self.version in trait.versions for name, trait in self.product.traits.items()}
