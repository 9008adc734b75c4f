"""What a workload asks of a Volcano plugin that does not run."""

from collections.abc import Iterator
from typing import NamedTuple

from gangplan.findings import Severity
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.schedulers.volcano.rules.scheduler.scope import served
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups


class _Wish(NamedTuple):
    at: Field
    words: str
    plugin: str


@rule(
    "workload-needs-plugin",
    Severity.WARNING,
    summary="A workload has a setting that only one plugin reads, and the scheduler does not list it.",
    reason="Waiting times, cooldowns, task affinity, NUMA policies, soft topologies and preferred affinity each "
    "have their own plugin. Without it they are stored and ignored.",
    sources=["volcano:pkg/scheduler/plugins/factory.go"],
)
def workload_needs_plugin(cluster: Cluster) -> Findings:
    for _, conf, _, workloads in served(cluster):
        lacking = {name for name in conf.release.product.plugins if conf.is_stock and conf.lacks(name)}
        for workload in workloads:
            wishes = {each.plugin: each for each in _wishes(cluster, workload) if each.plugin in lacking}
            for at, words, plugin in wishes.values():
                message = f"{title(workload)} has {words}, but the scheduler has no {plugin} plugin to read it"
                yield FindingAt(at, message, f"add {plugin} to a tier")


def _wishes(cluster: Cluster, workload: Workload) -> Iterator[_Wish]:
    for annotations in (workload.annotations, *(pods.annotations for pods in workload.roles)):
        for name, plugin in cluster.releases["volcano"].product.plugins.items():
            yield from (_Wish(annotations[key], key, name) for key in plugin.annotations if annotations[key])
    for task in workload.resource["spec"]["tasks"]:
        if (policy := task["topologyPolicy"]).text not in ("", "none"):
            yield _Wish(policy, f"topologyPolicy {policy.text}", "numa-aware")
    for pods in workload.roles:
        for kind, affinity in sorted(pods.spec["affinity"].entries().items()):
            if list(preferred := affinity["preferredDuringSchedulingIgnoredDuringExecution"]):
                yield _Wish(preferred, f"a preferred {kind}", "nodeorder")
    if (group := pod_groups(cluster).get(workload)) and (mode := group.spec["networkTopology"]["mode"]).text == "soft":
        yield _Wish(group.source(mode), "a soft networkTopology", "network-topology-aware")


@rule(
    "device-sharing-off",
    Severity.ERROR,
    summary="A workload asks for a share of a GPU, and the scheduler does not share GPUs in that way.",
    reason="Only deviceshare, in the matching mode, picks a card for such a pod. Without that the pod stays pending, "
    "or the device plugin refuses it on its node.",
    sources=[
        "volcano:pkg/scheduler/plugins/deviceshare/deviceshare.go",
        "volcano:pkg/scheduler/api/devices/nvidia/gpushare/device_info.go",
    ],
)
def device_sharing_off(cluster: Cluster) -> Findings:
    devices = cluster.releases["volcano"].product.plugins["deviceshare"].devices
    for _, conf, _, workloads in served(cluster):
        off = {mode for mode in devices.values() if conf.is_stock and not _is_attempted(conf, mode)}
        for workload in workloads:
            asked = ((pods, name) for pods in workload.roles for name in pods.requests if devices.get(name) in off)
            for mode, (pods, name) in {devices[name]: (pods, name) for pods, name in asked}.items():
                message = f"{title(workload)} requests {name}, but the scheduler does not have {mode} on"
                fix = f"list the deviceshare plugin with {mode}: true, or request a resource of the mode that is on"
                limits = (container["resources"]["limits"][name] for container in pods.spec["containers"])
                yield FindingAt(next(filter(None, limits), pods.spec), message, fix)


def _is_attempted(conf: SchedulerConf, mode: str) -> bool:
    """A mode that is mistyped, or set on another plugin, is a finding of its own."""
    word = mode.rpartition(".")[2].lower()
    written = (each for use in conf.uses for place in (use.entry, use.arguments) for each in place.entries().items())
    return any(key.lower().endswith(word) and value.boolean(True) for key, value in written)
