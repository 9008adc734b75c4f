"""What a workload asks of a Volcano plugin that does not run."""

from collections.abc import Iterator

from gangplan.findings import Severity
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.schedulers.volcano.analysis.network import TOPOLOGY_PLUGIN
from gangplan.schedulers.volcano.rules.scope import served
from gangplan.schedulers.volcano.rules.sources import DEVICESHARE_GO
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.source.tree import value_at
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Workload
from gangplan.view.workloads import pod_groups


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
            settings = _plugin_settings(cluster, workload)
            unread = {plugin: (at, words) for plugin, at, words in settings if plugin in lacking}
            for plugin, (at, words) in unread.items():
                message = f"{title(workload)} has {words}, but the scheduler has no {plugin} plugin to read it"
                yield FindingAt(at, message, f"add {plugin} to a tier")


def _plugin_settings(cluster: Cluster, workload: Workload) -> Iterator[tuple[str, Field, str]]:
    """Each with the plugin that reads it, and in words."""
    for annotations in (workload.annotations, *(role.annotations for role in workload.roles)):
        for name, plugin in cluster.releases["volcano"].product.plugins.items():
            yield from ((name, annotations[key], key) for key in plugin.annotations if annotations[key])
    for task in (_holder_of(role.template) for role in workload.roles):
        if (policy := task["topologyPolicy"]).text not in ("", "none"):
            yield "numa-aware", policy, f"topologyPolicy {policy.text}"
    for role in workload.roles:
        for kind, affinity in sorted(role.spec["affinity"].entries().items()):
            if list(preferred := affinity["preferredDuringSchedulingIgnoredDuringExecution"]):
                yield "nodeorder", preferred, f"a preferred {kind}"
    if (group := pod_groups(cluster).get(workload)) and (mode := group.spec["networkTopology"]["mode"]).text == "soft":
        yield TOPOLOGY_PLUGIN, group.source(mode), "a soft networkTopology"


def _holder_of(template: Field) -> Field:
    """For a Volcano Job, the task."""
    path = template.path[:-1]
    return Field(template.resource, path, value_at(template.resource.raw, path))


@rule(
    "device-sharing-off",
    Severity.ERROR,
    summary="A workload asks for a share of a GPU, and the scheduler does not share GPUs in that way.",
    reason="Only deviceshare, in the matching mode, picks a card for such a pod. Without that the pod stays pending, "
    "or the device plugin refuses it on its node.",
    sources=[DEVICESHARE_GO, "volcano:pkg/scheduler/api/devices/nvidia/gpushare/device_info.go"],
)
def device_sharing_off(cluster: Cluster) -> Findings:
    devices = cluster.releases["volcano"].product.plugins["deviceshare"].devices
    for _, conf, _, workloads in served(cluster):
        off = {mode for mode in devices.values() if conf.is_stock and not _is_attempted(conf, mode)}
        for workload in workloads:
            asked = ((role, name) for role in workload.roles for name in role.requests if devices.get(name) in off)
            for mode, (role, name) in {devices[name]: (role, name) for role, name in asked}.items():
                message = f"{title(workload)} requests {name}, but the scheduler does not have {mode} on"
                fix = f"list the deviceshare plugin with {mode}: true, or request a resource of the mode that is on"
                limits = (container["resources"]["limits"][name] for container in role.spec["containers"])
                yield FindingAt(next(filter(None, limits), role.spec), message, fix)


def _is_attempted(conf: SchedulerConf, mode: str) -> bool:
    """A mode that is mistyped, or set on another plugin, is a finding of its own."""
    word = mode.rpartition(".")[2].lower()
    written = (each for use in conf.uses for place in (use.entry, use.arguments) for each in place.entries().items())
    return any(key.lower().endswith(word) and value.boolean(True) for key, value in written)
