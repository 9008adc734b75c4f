"""The versions that plain manifests show to be installed."""

import re
from collections.abc import Iterator, Sequence

from gangplan.catalogue import Release, Version, product
from gangplan.catalogue.loading import version_option
from gangplan.inputs.charts import Chart
from gangplan.inputs.model import Certainty, UsedVersion
from gangplan.inputs.products import ProductInputs
from gangplan.kube.field import Field, Resource
from gangplan.view.cluster import Cluster
from gangplan.view.containers import deployed_containers, flag_value
from gangplan.view.workload_kind import workload_kinds

_ONE_LINE = re.compile(r"v?(\d+\.\d+)(?:\.[xX*])?|~ ?v?(\d+\.\d+)(?:\.\w+)?")


def installed_version(name: str, cluster: Cluster, charts: Sequence[Chart]) -> UsedVersion:
    known = product(name)
    for source, text, written in _versions(name, cluster, charts):
        if (version := Version.parse(text)) and any(version):  # a chart that is built from source says 0.0.0
            origin = f"from the {source} at {written.position or written.resource.id}"
            if known.accepts(version):
                return UsedVersion(Release(known, version), origin, position=written.position)
            oldest = Release(known, known.releases[0])
            return UsedVersion(oldest, f"the nearest supported to {version}, {origin}", Certainty.NEAREST)
    return assumed_version(name)


def assumed_version(name: str) -> UsedVersion:
    origin = f"the newest supported; set yours with {version_option(name)}"
    return UsedVersion(product(name).newest, origin, Certainty.ASSUMED)


def stated_version(name: str, release: Release) -> UsedVersion:
    return UsedVersion(release, f"from {version_option(name).split()[0]}")


def has_kinds_of(name: str, cluster: Cluster) -> bool:
    """An operator's version is worth reporting only then."""
    operators = (kind.operator(each) for key, kind in workload_kinds().items() for each in cluster.of_kind(key))
    others = ((kind.group, kind_name) for kind_name, kind in product(name).kinds.items())
    return name in operators or any(map(cluster.of_kind, others))


def containers_of(name: str, cluster: Cluster) -> Iterator[tuple[str, Field]]:
    """Those of Deployments that run one of a product's images, each with its tag."""
    for pattern in product(name).signs.images:
        for container in deployed_containers(cluster):
            image = container["image"].text.partition("@")[0]
            path, tag = image.rsplit(":", 1) if ":" in image.rpartition("/")[2] else (image, "")
            if re.search(pattern, path):
                yield tag, container


def gang_scheduler_by_flag(name: str, cluster: Cluster, flag: str, scheduler: str) -> str | None:
    """For an operator that a flag sets to this one. None if no Deployment shows it, or a patch or variable may."""
    for _, container in containers_of(name, cluster):
        value = flag_value(container, flag) or ""
        if value.lower() == scheduler:
            return scheduler
        if "$" not in value and container.resource.id not in cluster.unsettled:
            return "none"
    return None


def _versions(name: str, cluster: Cluster, charts: Sequence[Chart]) -> Iterator[tuple[str, str, Field]]:
    """An image comes first, since a chart's values can set another than its own."""
    yield from (("image tag", tag, container["image"]) for tag, container in containers_of(name, cluster))
    if own := ProductInputs.registered().get(name):
        yield from (("image tag", tag.text, tag) for tag in own.image_tags(cluster))
    for chart in (each for each in charts if each.product == name):
        tag = Resource(chart.values)[product(name).signs.chart_image]["tag"]
        yield "image tag", tag.text, tag
        yield "chart version", chart.version.text, chart.version
        if line := _ONE_LINE.fullmatch(chart.version.text):  # Flux and Argo CD take the newest that matches
            patches = [each for each in product(name).releases if each.line == f"v{line[1] or line[2]}"]
            yield "chart's version range", str(max(patches, default=f"{line[1] or line[2]}.0")), chart.version
