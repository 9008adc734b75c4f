"""What can hold pods back and is not worked out here. Any of it turns `possible` into `unknown`."""

from collections.abc import Iterator, Sequence

from gangplan.analysis.fit.gangs import Member
from gangplan.analysis.fit.shapes import REQUIRED, SHARED_DEVICES
from gangplan.kube import keys
from gangplan.kube.nodes import Node
from gangplan.view.scheduler_conf import SchedulerConf
from gangplan.view.workloads import PodSet

_PLUGINS_WITH_OUTSIDE_STATE = ("extender", "resourcequota", "tdm")


def pod_doubts(pods: PodSet) -> Iterator[str]:
    spec, affinity = pods.spec, pods.spec["affinity"]
    shares_gpus = any(pods.annotations[key] for key in (keys.KAI_GPU_FRACTION, keys.KAI_GPU_MEMORY))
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
        "scheduling gates": list(spec["schedulingGates"]),
        "pod-level resources": spec["resources"].entries(),
        "shared GPUs": shares_gpus
        or any(name.startswith((SHARED_DEVICES, "nvidia.com/mig-")) for name in pods.requests),
    }
    for feature, is_used in features.items():
        if is_used:
            yield f"{pods.name} uses {feature}, which gangplan does not simulate"


def conf_doubts(conf: SchedulerConf, members: Sequence[Member]) -> Iterator[str]:
    for member in members:
        if (action := "allocate" if member.pods.requests else "backfill") not in conf.actions:
            yield f"the scheduler does not run the {action} action"
    for name, use in sorted(conf.plugins.items()):
        reserves = use.arguments["proportional"] or use.arguments["predicate.ProportionalEnable"]
        if use.known is None or name in _PLUGINS_WITH_OUTSIDE_STATE or reserves:
            yield f"plugin {name} may hold it back"


def node_doubts(nodes: Sequence[Node], members: Sequence[Member]) -> Iterator[str]:
    for resource in ("cpu", "memory"):
        is_asked_for = any(resource in member.shape.requests for member in members)
        if is_asked_for and any(resource not in node.allocatable for node in nodes):
            yield f"the input does not say how much {resource} its nodes have"
