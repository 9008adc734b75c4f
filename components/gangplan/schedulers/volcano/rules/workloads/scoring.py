"""Pods that ask to be packed or spread, and are not."""

import json
from collections.abc import Iterator

from gangplan.findings import Severity, did_you_mean, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.rules.workloads.keys import stray_keys
from gangplan.schedulers.volcano.analysis.queues import volcano_conf
from gangplan.schedulers.volcano.names import SCORING_TYPE, SCORING_WEIGHTS
from gangplan.schedulers.volcano.rules.sources import VOLCANO_SCORING_GO
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Role, Workload
from gangplan.view.workloads import workloads

_PLUGIN, _WEIGHT = "resource-strategy-fit", "resourceStrategyFitWeight"
_OPPOSED_BY = {
    "MostAllocated": [("nodeorder", "leastrequested.weight")],
    "LeastAllocated": [("binpack", "binpack.weight"), ("nodeorder", "mostrequested.weight")],
}


def _asking(cluster: Cluster) -> Iterator[tuple[Workload, list[Role]]]:
    for workload in workloads(cluster):
        pods = [each for each in workload.roles if each.annotations[SCORING_TYPE].text]
        if pods and workload.scheduler == "volcano":
            yield workload, pods


@rule(
    "pod-scoring-ignored",
    Severity.ERROR,
    summary="A pod's choice to pack or spread has no effect.",
    reason="The annotation is read only by the resource-strategy-fit plugin. Every node scores 0 unless the type is "
    "exact and a second annotation holds whole-number weights, as JSON, for resources that the pod requests.",
    sources=[VOLCANO_SCORING_GO],
)
def pod_scoring_ignored(cluster: Cluster) -> Findings:
    for workload, pods in _asking(cluster):
        at = pods[0].annotations[SCORING_TYPE]
        findings = [*_scheduler_findings(cluster, volcano_conf(cluster, workload), at)]
        findings += (finding for each in pods for finding in _annotation_findings(each, stray_keys(cluster, workload)))
        for why, (field, fix) in {why: (field, fix) for field, why, fix in reversed(findings)}.items():
            yield FindingAt(field, f"{title(workload)} sets {SCORING_TYPE}, but {why}", fix)


def _scheduler_findings(cluster: Cluster, conf: SchedulerConf | None, at: Field) -> Iterator[tuple[Field, str, str]]:
    if not cluster.releases["volcano"].has("pod-scoring"):
        yield at, f"that needs {cluster.releases['volcano'].needs('pod-scoring')}", "upgrade Volcano"
    elif conf and conf.lacks(_PLUGIN):
        yield at, f"its scheduler has no {_PLUGIN} plugin", f"add {_PLUGIN} to a tier"
    elif conf and _PLUGIN in conf.plugins and not _weight(conf, _PLUGIN, _WEIGHT):
        yield at, f"the score of {_PLUGIN} is turned off", f"set {_WEIGHT} above 0, and leave enableNodeOrder on"


def _annotation_findings(pods: Role, strays: set[str]) -> Iterator[tuple[Field, str, str]]:
    kind, weights = pods.annotations[SCORING_TYPE], pods.annotations[SCORING_WEIGHTS]
    example = json.dumps(dict.fromkeys(pods.requests or ["cpu"], 1))
    if kind.text not in _OPPOSED_BY:
        yield kind, f"{kind.text} is no scoring type", did_you_mean(kind.text, _OPPOSED_BY)
    if not weights.text:
        if SCORING_WEIGHTS in strays:
            return
        yield kind, "it has no weights", f"add the annotation {SCORING_WEIGHTS}: '{example}'"
    elif (parsed := _parse_weights(weights.text)) is None:
        yield weights, "its weights are not a JSON map of whole numbers", f"write them like '{example}'"
    elif pods.requests and not any(parsed.get(name) for name in pods.requests):
        yield weights, "no resource that it requests has a weight", f"weigh {listing(pods.requests)}"


def _parse_weights(text: str) -> dict[str, int] | None:
    try:
        weights = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return weights if isinstance(weights, dict) and all(type(each) is int for each in weights.values()) else None


@rule(
    "pod-scoring-outweighed",
    Severity.WARNING,
    summary="Other scorers pull a pod the opposite way at least as hard as it asks to be packed or spread.",
    reason="Node scores are summed. binpack and nodeorder go on scoring a pod that has chosen for itself, "
    "on the same scale as resource-strategy-fit.",
    sources=[VOLCANO_SCORING_GO, "volcano:pkg/scheduler/plugins/binpack/binpack.go"],
)
def pod_scoring_outweighed(cluster: Cluster) -> Findings:
    for workload, pods in _asking(cluster):
        if not (conf := volcano_conf(cluster, workload)) or not (own := _weight(conf, _PLUGIN, _WEIGHT)):
            continue
        asked = (each.annotations[SCORING_TYPE] for each in reversed(pods))
        for kind, at in {field.text: field for field in asked}.items():
            rivals = {key: weight for name, key in _OPPOSED_BY.get(kind, ()) if (weight := _weight(conf, name, key))}
            if (against := sum(rivals.values())) >= own:
                others = listing(f"{key} {weight}" for key, weight in rivals.items())
                message = f"{title(workload)} asks for {kind} at weight {own}, against {others}"
                yield FindingAt(at, message, f"raise {_WEIGHT} well above {against}, or lower the others")


def _weight(conf: SchedulerConf, plugin: str, argument: str) -> int:
    return int(conf.plugins[plugin].argument(argument) or 0) if conf.provides(plugin, "NodeOrder") else 0
