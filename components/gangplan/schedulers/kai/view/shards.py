"""KAI's schedulers. Each shard sees only the nodes, queues and PodGroups of its node pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from gangplan.kube.field import Field, Resource
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.schedulers.kai.names import KAI_SHARD
from gangplan.schedulers.kai.view.chart import with_those_of_chart
from gangplan.schedulers.kai.view.installation import POOL_LABEL, name_in
from gangplan.view.cluster import Cluster, per_cluster

FULL_HIERARCHY = "full-hierarchy-fairness"


@dataclass(eq=False)
class Shard:
    resource: Resource
    name: str
    pool: str | None
    """None for the shard that takes whatever has no node-pool label."""

    @property
    def spec(self) -> Field:
        return self.resource["spec"]

    @property
    def is_flat(self) -> bool:
        """Whether it runs without full hierarchy fairness."""
        return GO_BOOLEANS.get(self.spec["args"][FULL_HIERARCHY].text) is False

    def has_action(self, default_action: str) -> bool:
        return self.spec["actions"][default_action]["enabled"].boolean(True)

    def has_plugin(self, default_plugin: str) -> bool:
        return self.spec["plugins"][default_plugin]["enabled"].boolean(True)


@per_cluster
def shards(cluster: Cluster) -> Sequence[Shard]:
    by_name = {each.name: each for each in with_those_of_chart(cluster, KAI_SHARD)}
    return [Shard(each, name, _partition(each["spec"]).text or None) for name, each in sorted(by_name.items())]


def _partition(spec: Field) -> Field:
    """A flag under `args` comes after the one that the operator writes, and so wins."""
    return spec["args"]["partition-label-value"] or spec["partitionLabelValue"]


def shard_for(cluster: Cluster, pool: str | None) -> Shard | None:
    return next((shard for shard in shards(cluster) if shard.pool == pool), None)


@per_cluster
def node_pool_key(cluster: Cluster) -> str:
    return name_in(cluster, POOL_LABEL)


def pool_of(cluster: Cluster, resource: Resource) -> str | None:
    label = resource.labels[node_pool_key(cluster)]
    return label.text if label else None


def is_in_flat_shard(cluster: Cluster, resource: Resource) -> bool:
    shard = shard_for(cluster, pool_of(cluster, resource))
    return shard is not None and shard.is_flat
