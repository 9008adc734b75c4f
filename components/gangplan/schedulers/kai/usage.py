"""How KAI counts the jobs of a running cluster."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from gangplan.kube.field import Field, Resource
from gangplan.kube.quantity import Resources, parse_quantity
from gangplan.schedulers.kai.names import KAI_GPU_DEVICES, KAI_GPU_FRACTION, WHOLE_GPU
from gangplan.usage import Pod, usage
from gangplan.usage.scheduler import SchedulerUsage
from gangplan.view.cluster import Cluster, per_cluster
from gangplan.view.priority_classes import default_priority

_GPU_GROUP = "runai-gpu-group"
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
        return {**requests, WHOLE_GPU: fraction} if (fraction := gpu_fraction(annotations)) else requests

    def settle(self, bound: Sequence[Pod]) -> None:
        """A reservation pod holds a shared GPU for as long as others use it, so it is put down to those."""
        for pods in _by_shared_gpu(bound):
            if sharers := [pod for pod in pods if WHOLE_GPU not in pod.requests]:
                part = round(Decimal(1) / len(sharers), 6)
                for pod in pods:
                    pod.requests = {name: amount for name, amount in pod.requests.items() if name != WHOLE_GPU}
                for pod in sharers:
                    own = 1 - part * (len(sharers) - 1) if pod is sharers[0] else part
                    pod.requests = {**pod.requests, WHOLE_GPU: own}


def gpu_fraction(annotations: Field) -> Decimal | None:
    """Of all the devices that a pod shares."""
    if not annotations.has_any(KAI_GPU_FRACTION):
        return None
    fraction = parse_quantity(annotations[KAI_GPU_FRACTION].text)
    return fraction * (parse_quantity(annotations[KAI_GPU_DEVICES].text) or 1) if fraction and fraction > 0 else None


@per_cluster
def most_left_on_a_shared_gpu(cluster: Cluster) -> Decimal:
    shared = _by_shared_gpu([pod for job in usage(cluster).jobs for pod in job.bound])
    taken = (sum(filter(None, (gpu_fraction(pod.resource.annotations) for pod in pods))) for pods in shared)
    return Decimal(1) - min(taken, default=1)


def _by_shared_gpu(bound: Sequence[Pod]) -> Iterable[Sequence[Pod]]:
    groups = defaultdict(list)
    for pod in bound:
        if pod.resource.labels.has_any(_GPU_GROUP):
            groups[pod.node, pod.resource.labels[_GPU_GROUP].text].append(pod)
    return groups.values()
