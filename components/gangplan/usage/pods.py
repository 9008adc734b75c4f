"""The pods of a dump. There are many, so each is read no further than the accounts need."""

from collections.abc import Iterator
from dataclasses import dataclass

from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.kube.pods import pod_requests
from gangplan.kube.quantity import Resources
from gangplan.view.cluster import Cluster
from gangplan.view.origins import is_from_server


@dataclass(eq=False, slots=True)
class Pod:
    resource: Resource
    node: str
    """Empty until it is bound."""
    phase: str
    requests: Resources
    """Pods that ask for the same share one map."""
    is_terminating: bool

    @property
    def gates(self) -> list[str]:
        return [gate["name"].text for gate in self.resource["spec"]["schedulingGates"]]


def pods_in(cluster: Cluster) -> Iterator[Pod]:
    """Each once, however many of the files hold it."""
    known: dict[str, Resources] = {}
    for resource in {each.id if each.name else each: each for each in cluster.of_kind(kinds.POD)}.values():
        spec = resource["spec"]
        if (key := _sizes(spec)) not in known:
            known[key] = {name: amount for name, amount in sorted(pod_requests(spec).items()) if amount > 0}
        phase, is_terminating = resource["status"]["phase"].text, resource.metadata.has_any("deletionTimestamp")
        yield Pod(resource, spec["nodeName"].text, phase, known[key], is_terminating)


def is_submitted(resource: Resource) -> bool:
    """Whether the object comes from a cluster, and is not a manifest that has yet to be applied."""
    return is_from_server(resource) or bool(resource["status"].raw)


def _sizes(spec: Field) -> str:
    """All that decides a pod's requests."""
    before = [(each["resources"].raw, each["restartPolicy"].raw) for each in spec["initContainers"]]
    return repr(([each["resources"].raw for each in spec["containers"]], before, spec["overhead"].raw))
