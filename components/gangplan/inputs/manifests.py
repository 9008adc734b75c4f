"""Plain manifests as a cluster."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from gangplan.catalogue import Release, product
from gangplan.findings import Finding
from gangplan.inputs.coverage import unknown_kinds
from gangplan.inputs.files import File
from gangplan.inputs.installed import installed_batch_scheduler, installed_version
from gangplan.inputs.model import PRODUCTS, Input, Settings, UsedVersion
from gangplan.inputs.unchecked import Unchecked
from gangplan.inputs.wrapping import as_chart_values, as_config_map, is_scheduler_conf
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.lineage import too_deep
from gangplan.kube.nodes import Node
from gangplan.kube.objects import list_items
from gangplan.kube.sizes import oversized
from gangplan.source.reader import INPUT_TOO_LARGE, UNKNOWN_TAG
from gangplan.view.cluster import Cluster

_PARENT_KEYS = {kinds.VOLCANO_QUEUE: "parent", kinds.KAI_QUEUE: "parentQueue"}


def cluster_of(
    documents: Iterable[Any], releases: Mapping[str, Release], batch_scheduler: str | None = None
) -> Cluster:
    resources = [Resource(body) for body in _objects(documents)]
    nodes = (Node.of(resource) for resource in resources if resource.id.group_kind == kinds.NODE)
    return Cluster(
        resources=[resource for resource in resources if resource.id.group_kind != kinds.NODE],
        nodes=[node for _, node in sorted({node.name: node for node in nodes}.items())],
        volcano=releases.get("volcano") or product("volcano").newest,
        kai=releases.get("kai") or product("kai").newest,
        kuberay=releases.get("kuberay") or product("kuberay").newest,
        batch_scheduler=batch_scheduler,
    )


def manifests_input(
    files: Sequence[File], settings: Settings, nodes: Sequence[Node] | None, extensions: Mapping[str, Any]
) -> Input | None:
    """None when no file has anything to do with scheduling."""
    documents, reading, subjects = _contents(files)
    cluster = cluster_of(documents, {})
    left_out = [entry for file in files for entry in _chart_templates(file)]
    is_ours = subjects and (cluster.resources or cluster.nodes)
    if not (is_ours or reading or left_out or any(unknown_kinds(cluster))):
        return None
    reading += oversized(cluster.resources)
    if endless := list(_endless_queues(cluster)):
        reading += endless
        cluster = replace(cluster, resources=[each for each in cluster.resources if each.id.kind != "Queue"])
    versions = {
        name: UsedVersion(settings.releases[name], f"from --{name}")
        if name in settings.releases
        else installed_version(name, cluster)
        for name in PRODUCTS
    }
    cluster = replace(
        cluster,
        nodes=cluster.nodes if nodes is None else nodes,
        volcano=versions["volcano"].release,
        kai=versions["kai"].release,
        kuberay=versions["kuberay"].release,
        batch_scheduler=settings.batch_scheduler or installed_batch_scheduler(cluster),
        extensions=extensions,
    )
    name = files[0].name if len(files) == 1 else "the manifests"
    used = [version for each, version in versions.items() if (is_ours or reading) and each in subjects]
    return Input(name, cluster, used, reading, left_out=left_out)


def _chart_templates(file: File) -> Iterator[Unchecked]:
    path = Path(file.name)
    if path.name == "Chart.yaml" and (templates := list(path.with_name("templates").rglob("*.y*ml"))):
        why = "render the chart first: helm template CHART | gangplan check -"
        yield Unchecked("chart template", len(templates), why, (str(path.with_name("templates")),))


def _contents(files: Sequence[File]) -> tuple[list[Any], list[Finding], set[str]]:
    confs = [file for file in files if is_scheduler_conf(file)]
    documents: list[Any] = [as_config_map(file, count) for count, file in enumerate(confs)]
    reading: list[Finding] = []
    subjects = {"volcano"} if confs else set()
    for file in files:
        if file in confs:  # the rules read it, and report what does not parse
            continue
        values = list(filter(None, map(as_chart_values, file.parsed.documents)))
        documents += [*file.parsed.documents, *values]
        subjects |= file.subjects | ({"volcano"} if values else set())
        if file.named or values or (file.subjects and not _is_another_tools(file)):
            reading += file.parsed.findings
    return documents, reading, subjects


def _is_another_tools(file: File) -> bool:
    """CloudFormation and MkDocs have tags of their own, and their files may well mention a scheduler."""
    return {each.rule for each in file.parsed.findings} == {UNKNOWN_TAG.id} and not any(_objects(file.parsed.documents))


def _endless_queues(cluster: Cluster) -> Iterator[Finding]:
    for kind, key in _PARENT_KEYS.items():
        parents = {queue.name: queue["spec"][key] for queue in cluster.of_kind(kind)}
        if found := too_deep({name: parent.text for name, parent in parents.items()}):
            name, message, fix = found
            yield INPUT_TOO_LARGE.finding(message, fix, parents[name].position, f"Queue/{name}")


def _objects(documents: Iterable[Any]) -> Iterator[Mapping[str, Any]]:
    """Through Lists, and the bare arrays that `jq .items` prints."""
    for document in documents:
        items = document if isinstance(document, list) else list_items(document)
        if len(items) != 1 or items[0] is not document:
            yield from _objects(items)
        elif isinstance(document, Mapping) and ("kind" in document or "metadata" in document):
            yield document
