"""Values for KAI's chart, and the parts of an installation that are needed and left out."""

from collections.abc import Iterator

from gangplan.catalogue import Release
from gangplan.findings import Severity, nearest
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.schedulers.kai.names import CHART_VALUES
from gangplan.schedulers.kai.view import installation
from gangplan.schedulers.kai.view.chart import chart_queues
from gangplan.schedulers.kai.view.installation import Setting, chart_has, kai_config, turned_off
from gangplan.schedulers.kai.view.queues import kai_queues
from gangplan.schedulers.kai.view.shards import pool_of, shard_for, shards
from gangplan.view.cluster import Cluster
from gangplan.view.priority_classes import priority_classes
from gangplan.view.workloads import workloads

_CHART = "kai:deployments/kai-scheduler/values.yaml"
_TYPES = {"bool": "true or false without quotes", "map": "a map", "string": "one word"}


@rule(
    "kai-chart-value-ignored",
    Severity.ERROR,
    summary="A value for KAI's chart is misspelt, in the wrong section, of the wrong type, or not in this version.",
    reason="Helm passes any key to a chart that has no schema, and the templates do not look at it. "
    "To Helm, the string false is true.",
    sources=[_CHART],
)
def value_ignored(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    for values in cluster.of_kind(CHART_VALUES):
        for name, section in values.entries().items():
            if name not in kai.product.chart_values:
                yield from _misspelt(kai, name, section)
                continue
            for key, at in section.entries().items():
                if at.raw not in (None, "", [], {}):  # the chart's own file is full of empty ones
                    yield from _ignored(kai, name, key, at)


def _ignored(kai: Release, name: str, key: str, at: Field) -> Findings:
    section, message = kai.product.chart_values[name], f"the chart of {kai} ignores {name}.{key}"
    if not (known := section.fields.get(key)):
        misspelt = list(_misspelt(kai, f"{name}.{key}", at))
        yield from misspelt
        if not misspelt and name != "global":  # which other charts read too
            yield FindingAt(at, message, "remove it: the chart has no such value", Severity.WARNING, unknown_to=kai)
    elif not chart_has(kai, f"{name}.{key}"):
        versions = (known if kai.version in section.versions else section).versions
        if at.value != known.default:
            yield FindingAt(at, message, f"remove it: only the chart of KAI {versions} reads it")
    elif not {"bool": at.value != "false", "map": isinstance(at.raw, dict), "string": at.text}.get(known.type, True):
        yield FindingAt(at, f"the chart of {kai} cannot use {name}.{key} as it is", f"write {_TYPES[known.type]}")


def _misspelt(kai: Release, dotted_key: str, at: Field) -> Findings:
    """A near miss where it stands, or a key that only one other section has."""
    sections = kai.product.chart_values
    name, _, key = dotted_key.rpartition(".")
    elsewhere = [f"{other}.{key}" for other, section in sections.items() if key in section.fields]
    beside = [f"{name}.{each}" for each in sections[name].fields] if name else list(sections)
    is_moved = len(elsewhere) == 1 and (name != "global" or key.endswith("LabelKey"))
    if meant := elsewhere[0] if is_moved else nearest(dotted_key, beside, cutoff=0.9):
        yield FindingAt(at, f"the chart of {kai} ignores {dotted_key}", f"did you mean {meant}?", unknown_to=kai)


@rule(
    "kai-part-left-out",
    Severity.WARNING,
    summary="KAI is installed without a part that something in the input needs.",
    reason="Its chart can leave out each service, the default shard, queues and priority classes, and leaves out "
    "Prometheus unless asked. What needs them is admitted, and then waits or loses its setting.",
    sources=[_CHART],
)
def part_left_out(cluster: Cluster) -> Findings:
    if not (kai_config(cluster) or cluster.of_kind(CHART_VALUES)):
        return
    said = set()
    for setting, at, need in _needs(cluster):
        if setting not in said and (off := turned_off(cluster, setting)):
            said.add(setting)
            yield FindingAt(at, f"{need}, which KAI is installed without", f"set {off.key} to true")
    made = chart_queues(cluster)
    for at, need in _default_queues_needed(cluster) if made else ():
        yield FindingAt(at, f"{need}, which KAI's chart makes under another name", f"use one of {', '.join(made)}")


def _needs(cluster: Cluster) -> Iterator[tuple[Setting, Field, str]]:
    classes, of_chart = priority_classes(cluster), cluster.releases["kai"].product.priority_classes
    for workload in (each for each in workloads(cluster) if each.scheduler == "kai"):
        at, priority = workload.resource.metadata["name"], workload.priority_class
        yield installation.SCHEDULER, at, f"{title(workload)} needs the scheduler"
        yield installation.BINDER, at, f"{title(workload)} needs the binder"
        if not workload.joins:
            yield installation.POD_GROUPER, at, f"{title(workload)} needs the pod-grouper"
        if priority.text in of_chart and not classes[priority.text].resource:
            yield installation.PRIORITY_CLASSES, priority, f"{title(workload)} has the priority class {priority.text}"
    yield from ((installation.DEFAULT_QUEUES, at, need) for at, need in _default_queues_needed(cluster))
    for name, queue in kai_queues(cluster).queues.items() if not shard_for(cluster, None) else ():
        if pool_of(cluster, queue.resource) is None and name not in cluster.releases["kai"].product.queues:
            yield installation.DEFAULT_POOL, queue.resource.metadata["name"], f"queue {name} needs the default shard"
    for shard in shards(cluster) if not kai_config(cluster) else ():  # with one, its operator refuses the shard
        usage = shard.spec["usageDBConfig"]
        if usage["clientType"].text == "prometheus" and not usage.has_any("connectionString", "connectionStringEnvVar"):
            yield installation.PROMETHEUS, usage["clientType"], f"shard {shard.name} needs Prometheus"


def _default_queues_needed(cluster: Cluster) -> Iterator[tuple[Field, str]]:
    queues = kai_queues(cluster).queues
    absent = set(cluster.releases["kai"].product.queues) - set(queues)
    for workload in workloads(cluster):
        if workload.scheduler == "kai" and (name := workload.queue.text) in absent:
            yield workload.queue, f"{title(workload)} goes to queue {name}"
    for queue in (each for each in queues.values() if each.parent in absent):
        yield queue.spec["parentQueue"], f"queue {queue.name} has the parent {queue.parent}"
