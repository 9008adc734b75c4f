"""How KAI counts the jobs of a running cluster."""

from collections import defaultdict

from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import Resources, parse_quantity, total
from gangplan.schedulers.kai.names import KAI_GPU_DEVICES, KAI_GPU_FRACTION, WHOLE_GPU
from gangplan.usage.scheduler import SchedulerUsage
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import default_priority

_WITHOUT_A_DEFAULT_CLASS = 50


class KaiUsage(SchedulerUsage):
    def minimum(self, pod_group: Resource) -> int:
        """With subgroups, the least that satisfies enough of them."""
        children = defaultdict(list)
        for each in pod_group["spec"]["subGroups"]:
            children[each["parent"].text].append(each)

        def least(group: Field, name: str) -> int:
            sizes = sorted(least(each, each["name"].text) for each in children.pop(name, ()))
            return sum(sizes[: group["minSubGroup"].integer(len(sizes))]) if sizes else group["minMember"].integer(0)

        return max(least(pod_group["spec"], ""), 1)

    def default_priority(self, cluster: Cluster) -> int:
        return default_priority(cluster) or _WITHOUT_A_DEFAULT_CLASS

    def charged(self, cluster: Cluster, annotations: Field, requests: Resources) -> Resources:
        """A part of a GPU is no request. On the node, a reservation pod holds the whole device."""
        if not (fraction := parse_quantity(annotations[KAI_GPU_FRACTION].text)):
            return requests
        return total([requests, {WHOLE_GPU: fraction * (parse_quantity(annotations[KAI_GPU_DEVICES].text) or 1)}])
