"""KAI's Topologies."""

from collections.abc import Mapping

from gangplan.schedulers.kai.names import KAI_TOPOLOGY
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.topologies import LabelTopology


@per_cluster
def kai_topologies(cluster: Cluster) -> Mapping[str, LabelTopology]:
    resources = sorted(cluster.of_kind(KAI_TOPOLOGY), key=lambda each: each.name)
    return {each.name: LabelTopology(each.name, each["spec"], list(each["spec"]["levels"])) for each in resources}
