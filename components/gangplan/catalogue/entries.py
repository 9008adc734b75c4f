"""The entries of the catalogue's YAML files: a scheduler's settings, each with the versions that have it."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from gangplan.catalogue.versions import Span

ValueType = Literal["int", "float", "bool", "string", "duration", "names", "list", "map", "any"]
"""`names` is one string of comma-separated names."""


@dataclass(eq=False)
class Entry:
    _: KW_ONLY
    about: str = ""
    versions: Span = field(default_factory=Span)


@dataclass(eq=False)
class Argument(Entry):
    """A key that ends in `*` stands for every key with that prefix."""

    type: ValueType
    default: Any = None
    minimum: int | float | None = None
    maximum: int | float | None = None
    choices: tuple[str, ...] = ()
    mistyped: Literal["default", "zero", "crash", "exit"] = "default"
    """What a value of another type does. `exit` is a decoder's, which also takes floats for ints and ignores case."""
    resets: bool = False
    """Whether a value below the minimum, or outside the choices, gives the default. Otherwise it is used as it is."""
    needs: str | None = None
    """The argument or switch beside it that must be on, or above 0, for it to have its effect."""
    listed_in: str | None = None
    """The `names` argument that must hold this key's last part, or the key is not read."""
    secret: bool = False
    inert: bool = False
    """Upstream declares it, and never reads it."""
    fields: Mapping[str, "Argument"] = field(default_factory=dict)
    """The keys of a map, or of each map in a list."""


@dataclass(eq=False)
class Action(Entry):
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    victims: str | None = None
    """The callback that chooses whom it evicts for a waiting job."""
    across_queues: bool = False
    by_gangs: bool = False
    """Whether it takes a job's spare pods, or else all that the job has in the domain that it searches."""
    spares: str | None = None
    """The shield that it honours whatever the plugins say."""


@dataclass(eq=False)
class Plugin(Entry):
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    callbacks: Mapping[str, Span] = field(default_factory=dict)
    proposed_prefixes: Mapping[str, str] = field(default_factory=dict)
    """Spellings that circulate but that no release reads, and the ones that work."""
    conditions: Mapping[str, str] = field(default_factory=dict)
    """Callbacks that it has only while the named switch or argument is set."""
    spares: Mapping[str, str] = field(default_factory=dict)
    """By action, the shield that keeps a pod off its list of victims."""
    works_in: str | None = None
    """The action without which its main work is never done."""
    annotations: tuple[str, ...] = ()
    """The annotations of a workload that only this plugin reads."""
    devices: Mapping[str, str] = field(default_factory=dict)
    """The resources that only this plugin hands out, and the argument that turns each on."""
    abstains: bool = False
    """Whether it can leave a job's admission to the next tier."""
    opaque: bool = False
    """A fork's own plugin, which may do anything."""


@dataclass(eq=False)
class Switch(Entry):
    default: bool = True
    gates: tuple[str, ...] = ()
    """The callbacks that it turns off."""


@dataclass(eq=False)
class ChartValue(Entry):
    key: str


@dataclass(eq=False)
class Flag(Argument):
    chart: ChartValue | None = None
    """How upstream's Helm chart sets it, if it can."""


@dataclass(eq=False)
class Shield(Entry):
    """A reason for which a plugin spares a pod. `about` names those pods, and `spared` says it of their job."""

    evictable: str
    """The pods that are left."""
    spared: str


@dataclass(eq=False)
class Grant(Entry):
    """One rule of the scheduler's ClusterRole."""

    group: str
    resources: tuple[str, ...]
    verbs: tuple[str, ...]


def argument_for(key: str, arguments: Mapping[str, Argument]) -> Argument | None:
    """The argument with this exact key, else the one whose `*` pattern matches it."""
    patterns = (argument for name, argument in arguments.items() if name[-1] == "*" and key.startswith(name[:-1]))
    return arguments.get(key) or next(patterns, None)
