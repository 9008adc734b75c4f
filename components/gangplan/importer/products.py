"""The spec's `volcano`, `kai` and `kuberay`: what the cluster runs."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from gangplan.catalogue import product
from gangplan.findings import Finding, UnusableInputError
from gangplan.importer.readings import Choice, Reading, written
from gangplan.inputs import Input
from gangplan.inputs.model import Certainty
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.names import is_dns_label
from gangplan.rules.import_notes import ASSUMED_SETTING
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.volcano.names import BASE_SCHEDULER, CONTROLLER_CONF, EXTENSIONS, SCHEDULER_CONF
from gangplan.schedulers.volcano.view.controller import scheduler_names_served
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.hypernodes import discovered_topologies
from gangplan.schedulers.volcano.view.scheduler_conf import scheduler_confs
from gangplan.source.reader import read_text
from gangplan.source.tree import KeyPath, plain
from gangplan.spec import Volcano
from gangplan.view.cluster import Cluster
from gangplan.view.workloads import workloads
from gangplan.workloads.kuberay.view.operator import batch_scheduler_for, batch_scheduler_of, ray_workloads

_GROUPS: dict[str, tuple[str, ...]] = {"volcano": ("volcano.sh",), "kai": ("run.ai", "kai.scheduler")}
_NAMED_BY_CHART = re.compile("(.{1,45})-(?:scheduler|scheduler-configmap|controller-configmap)")


def schedulers_in(given: Input, stated: Sequence[str]) -> list[str]:
    """Those that the objects are for, or else those that the user named, or else those that the files mention."""
    cluster = given.cluster
    groups = {resource.id.group for resource in cluster.resources}
    used = {workload.scheduler for workload in workloads(cluster)}
    used |= {kind for kind, endings in _GROUPS.items() if any(group.endswith(endings) for group in groups)}
    if schedulers(cluster) or scheduler_confs(cluster) or discovered_topologies(cluster):
        used.add("volcano")
    mentioned = [kind for kind in _GROUPS if any(each.release.product is product(kind) for each in given.versions)]
    for candidates in (used, stated, mentioned):
        if found := [kind for kind in _GROUPS if kind in candidates]:
            return found
    raise UnusableInputError("the input does not show which scheduler it is for; say so with --volcano or --kai")


def operator_setting(cluster: Cluster) -> str | None:
    """None without Ray objects. Unless it is known, the one under which they run as they seem meant to."""
    rays = [workload for workload, _ in ray_workloads(cluster)]
    if batch_scheduler_of(cluster) or not rays:
        return batch_scheduler_of(cluster)
    placed = [workload for workload in rays if workload.scheduler]
    if placed and all(batch_scheduler_for(cluster, workload) == "volcano" for workload in placed):
        return "volcano"
    on_kai = all(workload.scheduler == "kai" for workload in placed) and cluster.releases["kuberay"].has(
        "kai-batch-scheduler"
    )
    unnamed = any(not any(pods.spec["schedulerName"] for pods in workload.roles) for workload in placed)
    return KAI_SCHEDULER if on_kai and unnamed else "none"


def fixed_entries(cluster: Cluster, in_use: Collection[str]) -> dict[KeyPath, Any]:
    sections: dict[str, dict[str, Any]] = {}
    if "volcano" in in_use:
        sections["volcano"] = volcano_section(cluster)
    if "kai" in in_use:
        sections["kai"] = {"version": str(cluster.releases["kai"].version)}
    if batch_scheduler_of(cluster):
        kuberay = {"version": str(cluster.releases["kuberay"].version), "batchScheduler": batch_scheduler_of(cluster)}
        sections["kuberay"] = written(kuberay, batchScheduler="none")
    return {(name, key): value for name, section in sections.items() for key, value in section.items()}


def volcano_section(cluster: Cluster) -> dict[str, Any]:
    release, namespace = next(_installations(cluster), ("", ""))
    section = {"version": str(cluster.releases["volcano"].version), "namespace": namespace, "release": release}
    usual = Volcano(version=section["version"])
    return written(section, namespace=usual.namespace, release=usual.release)


def volcano_choices(cluster: Cluster) -> Iterator[Choice]:
    annotated = (conf.config_map.annotations[EXTENSIONS].text for conf in scheduler_confs(cluster))
    declared = [cluster.extensions, *(document for text in annotated for document in read_text(text).documents)]
    yield (Reading({("volcano", "extensions"): plain(each)}) for each in declared if each)
    if (names := scheduler_names_served(cluster)) not in (None, [BASE_SCHEDULER]):
        yield iter([Reading({("volcano", "controller"): {"schedulerNames": names}})])


def assumptions(given: Input, spec: dict[str, Any], stated: Sequence[str]) -> Iterator[Finding]:
    """`stated` are the products whose version the user gave."""
    known = {used.release.product for used in given.versions if used.certainty is Certainty.EXACT}
    for name in ("volcano", "kai", "kuberay"):
        release = given.cluster.releases[name]
        if name in spec and name not in stated and release.product not in known:
            message = (
                f"the input shows no supported version of {release.product.name}, so the spec says {release.version}"
            )
            fix = f"import again with --{name} and the version that runs, since what is in effect differs by version"
            yield ASSUMED_SETTING.finding(message, fix, None, f"{name}.version")
    if "kuberay" in spec and batch_scheduler_of(given.cluster) is None:
        setting = spec["kuberay"].get("batchScheduler", "none")
        message = (
            f"the input does not show the KubeRay operator's batch scheduler, so the spec takes it to be {setting}"
        )
        fix = "if it is another, import again with --batch-scheduler"
        yield ASSUMED_SETTING.finding(message, fix, None, "kuberay.batchScheduler")


def _installations(cluster: Cluster) -> Iterator[tuple[str, str]]:
    """A release and a namespace. The chart names its objects after its release."""
    names = [each.metadata["name"] for each in cluster.of_kind(kinds.CONFIG_MAP) if _is_a_conf(each)]
    deployments = filter(None, (each.deployment for each in schedulers(cluster)))
    names += [deployment["spec"]["template"]["spec"]["serviceAccountName"] for deployment in deployments]
    for name in sorted(names, key=lambda name: "-scheduler" not in name.text):
        match, namespace = _NAMED_BY_CHART.fullmatch(name.text), name.resource.id.namespace
        if match and is_dns_label(match[1]) and (not namespace or is_dns_label(namespace)):
            yield match[1], namespace


def _is_a_conf(config_map: Resource) -> bool:
    return any(config_map["data"][key] for key in (SCHEDULER_CONF, CONTROLLER_CONF))
