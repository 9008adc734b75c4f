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
from gangplan.schedulers.volcano.rules.scope import volcano_workloads
from gangplan.schedulers.volcano.rules.sources import BINPACK_GO, SCORING_GO
from gangplan.schedulers.volcano.view.scheduler_conf import SchedulerConf
from gangplan.view.cluster import Cluster
from gangplan.view.workload import Role, Workload

_PLUGIN, _WEIGHT = "resource-strategy-fit", "resourceStrategyFitWeight"
_OPPOSED_BY = {
    "MostAllocated": [("nodeorder", "leastrequested.weight")],
    "LeastAllocated": [("binpack", "binpack.weight"), ("nodeorder", "mostrequested.weight")],
}


def _asking(cluster: Cluster) -> Iterator[tuple[Workload, list[Role]]]:
    for workload in volcano_workloads(cluster):
        if roles := [role for role in workload.roles if role.annotations[SCORING_TYPE].text]:
            yield workload, roles


@rule(
    "pod-scoring-ignored",
    Severity.ERROR,
    summary="A pod's choice to pack or spread has no effect.",
    reason="The annotation is read only by the resource-strategy-fit plugin. Every node scores 0 unless the type is "
    "exact and a second annotation holds whole-number weights, as JSON, for resources that the pod requests.",
    sources=[SCORING_GO],
)
def pod_scoring_ignored(cluster: Cluster) -> Findings:
    for workload, roles in _asking(cluster):
        at = roles[0].annotations[SCORING_TYPE]
        findings = [*_scheduler_findings(cluster, volcano_conf(cluster, workload), at)]
        findings += (finding for each in roles for finding in _annotation_findings(each, stray_keys(cluster, workload)))
        for why, (field, fix) in {why: (field, fix) for field, why, fix in reversed(findings)}.items():
            yield FindingAt(field, f"{title(workload)} sets {SCORING_TYPE}, but {why}", fix)


def _scheduler_findings(cluster: Cluster, conf: SchedulerConf | None, at: Field) -> Iterator[tuple[Field, str, str]]:
    volcano = cluster.releases["volcano"]
    if not volcano.has("pod-scoring"):
        yield at, f"that needs {volcano.needs('pod-scoring')}", "upgrade Volcano"
    elif conf and conf.lacks(_PLUGIN):
        yield at, f"its scheduler has no {_PLUGIN} plugin", f"add {_PLUGIN} to a tier"
    elif conf and _PLUGIN in conf.plugins and not _weight(conf, _PLUGIN, _WEIGHT):
        yield at, f"the score of {_PLUGIN} is turned off", f"set {_WEIGHT} above 0, and leave enableNodeOrder on"


def _annotation_findings(role: Role, strays: set[str]) -> Iterator[tuple[Field, str, str]]:
    kind, weights = role.annotations[SCORING_TYPE], role.annotations[SCORING_WEIGHTS]
    example = json.dumps(dict.fromkeys(role.requests or ["cpu"], 1))
    if kind.text not in _OPPOSED_BY:
        yield kind, f"{kind.text} is no scoring type", did_you_mean(kind.text, _OPPOSED_BY)
    if not weights.text:
        if SCORING_WEIGHTS not in strays:
            yield kind, "it has no weights", f"add the annotation {SCORING_WEIGHTS}: '{example}'"
    elif (parsed := _parse_weights(weights.text)) is None:
        yield weights, "its weights are not a JSON map of whole numbers", f"write them like '{example}'"
    elif role.requests and not any(parsed.get(name) for name in role.requests):
        yield weights, "no resource that it requests has a weight", f"weigh {listing(role.requests)}"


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
    sources=[SCORING_GO, BINPACK_GO],
)
def pod_scoring_outweighed(cluster: Cluster) -> Findings:
    for workload, roles in _asking(cluster):
        if not (conf := volcano_conf(cluster, workload)) or not (own := _weight(conf, _PLUGIN, _WEIGHT)):
            continue
        asked = (each.annotations[SCORING_TYPE] for each in reversed(roles))
        for kind, at in {field.text: field for field in asked}.items():
            rivals = {key: weight for name, key in _OPPOSED_BY.get(kind, ()) if (weight := _weight(conf, name, key))}
            if (against := sum(rivals.values())) >= own:
                others = listing(f"{key} {weight}" for key, weight in rivals.items())
                message = f"{title(workload)} asks for {kind} at weight {own}, against {others}"
                yield FindingAt(at, message, f"raise {_WEIGHT} well above {against}, or lower the others")


def _weight(conf: SchedulerConf, plugin: str, argument: str) -> int:
    return int(conf.plugins[plugin].argument(argument) or 0) if conf.provides(plugin, "NodeOrder") else 0
