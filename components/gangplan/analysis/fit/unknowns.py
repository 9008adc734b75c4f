"""What can hold pods back and is not worked out here. Any of it turns `possible` into `unknown`."""

from collections.abc import Iterator, Sequence

from gangplan.analysis.fit.gangs import Member
from gangplan.analysis.fit.shapes import REQUIRED
from gangplan.catalogue import product
from gangplan.catalogue.resources import is_shared_device
from gangplan.kube.nodes import Node
from gangplan.registry import SCHEDULERS
from gangplan.view.workload import Role


def pod_unknowns(role: Role, *, sees_gates: bool = False) -> Iterator[str]:
    spec, affinity = role.spec, role.spec["affinity"]
    shares_gpus = any(role.annotations[key] for name in SCHEDULERS for key in product(name).gpu_share_annotations)
    features = {
        "pod affinity": [*affinity["podAffinity"][REQUIRED], *affinity["podAntiAffinity"][REQUIRED]],
        "topology spread": any(
            each["whenUnsatisfiable"].text != "ScheduleAnyway" for each in spec["topologySpreadConstraints"]
        ),
        "host ports": any(
            port["hostPort"] or spec["hostNetwork"].boolean(False)
            for each in spec["containers"]
            for port in each["ports"]
        ),
        "volume claims": any(each["persistentVolumeClaim"] or each["ephemeral"] for each in spec["volumes"]),
        "resource claims": list(spec["resourceClaims"]),
        "scheduling gates": not sees_gates and list(spec["schedulingGates"]),
        "pod-level resources": spec["resources"].entries(),
        "shared GPUs": shares_gpus
        or any(is_shared_device(name) or name.startswith("nvidia.com/mig-") for name in role.requests),
    }
    for feature, is_used in features.items():
        if is_used:
            yield f"{role.name} uses {feature}, which gangplan does not simulate"


def node_unknowns(nodes: Sequence[Node], members: Sequence[Member]) -> Iterator[str]:
    for resource in ("cpu", "memory"):
        is_asked_for = any(resource in member.shape.requests for member in members)
        if is_asked_for and any(resource not in node.allocatable for node in nodes):
            yield f"the input does not say how much {resource} its nodes have"
