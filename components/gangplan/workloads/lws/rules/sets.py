"""The LeaderWorkerSets that the rules look at."""

from collections.abc import Iterator

from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups
from gangplan.workloads.lws.view import leader_worker_sets
from gangplan.workloads.lws.view.kai import LwsOnKai
from gangplan.workloads.lws.view.volcano import provider_of

SETTING = "gangSchedulingManagement.schedulerProvider"
GROUPER_GO = "kai:pkg/podgrouper/podgrouper/plugins/leaderworkerset/lws_grouper.go"
TURN_ON = f"set {SETTING}: volcano for the controller"
OWN_POD_GROUP = f"run the controller without {SETTING}, and name a PodGroup of your own on the templates"


def sets_on_volcano(cluster: Cluster, provider: str) -> list[Workload]:
    """Under a controller that is known to have this setting."""
    found = leader_worker_sets(cluster) if provider_of(cluster) == provider else ()
    return [each for each in found if each.scheduler == "volcano"]


def grouped_by_kai(cluster: Cluster) -> Iterator[LwsOnKai]:
    found = (each for each in leader_worker_sets(cluster) if each.scheduler == "kai" and not each.joins)
    return (LwsOnKai(cluster, each) for each in found if each in pod_groups(cluster))
