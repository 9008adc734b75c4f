"""What the loader needs from a scheduler or an operator, beyond the `signs` in its catalogue."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from gangplan.catalogue import product
from gangplan.inputs.charts import Chart
from gangplan.inputs.files import File
from gangplan.kube.field import Field, Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import ObjectId
from gangplan.registry import SCHEDULERS, Interface
from gangplan.source.tree import Map
from gangplan.view.cluster import Cluster


class Quiet(NamedTuple):
    """A family of rules that had nothing to go on."""

    rules: str
    lacks: str


class ProductInputs(Interface):
    """What is not an object is wrapped as one, so that the rules need know no other form."""

    values_kind: ClassVar[GroupKind | None] = None
    """What `wrapped_values` makes."""

    def wrapped_conf(self, file: File) -> Map | None:
        """A ConfigMap, if the file is its bare configuration."""
        return None

    def wrapped_values(self, values: Any, chart: Chart | None) -> Map | None:
        """An object, if these are values for its chart. `chart` is the one that they are given to, if any."""
        return None

    def image_tags(self, cluster: Cluster) -> Iterable[Field]:
        """Those that its wrapped values set, the one that decides its version first."""
        return ()

    def gang_scheduler(self, cluster: Cluster, charts: Sequence[Chart]) -> str | None:
        """An operator's setting, if its Deployment or its charts show it."""
        return None

    def incomplete(self, cluster: Cluster) -> Iterable[tuple[Resource, str]]:
        """Its objects that cannot be judged without others which the input lacks, each with the reason."""
        return ()

    def installed_objects(self, deployments: Cluster, served: Collection[GroupKind]) -> Iterable[ObjectId]:
        """What `--live` asks for by name, beside the ConfigMaps that its images mount. They need not exist."""
        return ()

    def quiet_rules(self, cluster: Cluster) -> Iterable[Quiet]:
        return ()


def wrapped_confs(file: File) -> dict[str, Map]:
    """By the product that takes the file for its bare configuration."""
    return {name: body for name, each in ProductInputs.registered().items() if (body := each.wrapped_conf(file))}


def wrapped_values(values: Any, chart: Chart | None = None) -> dict[str, Map]:
    """By the product whose chart they are for."""
    products = ProductInputs.registered()
    return {name: body for name, each in products.items() if (body := each.wrapped_values(values, chart))}


def values_kinds() -> list[GroupKind]:
    return [each.values_kind for each in ProductInputs.registered().values() if each.values_kind]


def scheduler_configured_by(conf: Any) -> str | None:
    """Schedulers' configurations have one shape. It is that of the one which alone knows most of its plugins."""
    if not isinstance(conf, Map):
        return None
    plugins = {plugin["name"].text for tier in Resource(conf)["tiers"] for plugin in tier["plugins"]}
    known = {name: len(plugins.intersection(product(name).plugins)) for name in SCHEDULERS}
    best, *tied = (name for name in known if known[name] == max(known.values()))
    return None if tied else best
