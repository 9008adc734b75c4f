"""What plain manifests reveal of the installation: its versions, and the KubeRay operator's batch scheduler."""

import re
from collections.abc import Iterator, Sequence

from gangplan.catalogue import Release, Version, product
from gangplan.inputs.charts import Chart
from gangplan.inputs.model import Certainty, UsedVersion
from gangplan.kube.field import Field, Resource
from gangplan.schedulers.volcano.view.chart import chart_values
from gangplan.view.cluster import Cluster
from gangplan.view.containers import deployed_containers

# The image that decides comes first, and its companions after it.
_IMAGES = {
    "volcano": (r"vc-scheduler$", r"vc-(controller|webhook)-manager$"),
    "kai": (r"kai-scheduler[/-]scheduler$", r"kai-scheduler([/-][\w-]+)?$"),
    "kuberay": (r"kuberay[/-]operator$",),
}
_ONE_LINE = re.compile(r"v?(\d+\.\d+)(?:\.[xX*])?|~ ?v?(\d+\.\d+)(?:\.\w+)?")
_CHART_TAGS = ("scheduler_image_tag_version", "image_tag_version")


def installed_version(name: str, cluster: Cluster, charts: Sequence[Chart] = ()) -> UsedVersion:
    known = product(name)
    for source, text, written in _versions(name, cluster, [each for each in charts if each.product == name]):
        if (version := Version.parse(text)) and any(version):  # a chart that is built from source says 0.0.0
            origin = f"from the {source} at {written.position}"
            if known.accepts(version):
                return UsedVersion(Release(known, version), origin, position=written.position)
            oldest = Release(known, known.releases[0])
            return UsedVersion(oldest, f"the nearest supported to {version}, {origin}", Certainty.NEAREST)
    return UsedVersion(known.newest, f"the newest supported; set yours with --{name}", Certainty.ASSUMED)


def installed_batch_scheduler(cluster: Cluster, charts: Sequence[Chart] = ()) -> str | None:
    """None when there is no operator in the input, or its flags do not tell."""
    for _, container in _containers(_IMAGES["kuberay"][0], cluster):
        line = " ".join([*container["command"].texts, *container["args"].texts])
        if chosen := re.search(r"(?<!\S)--?batch-scheduler[= ](\S+)", line):
            return chosen[1] if chosen[1] in ("volcano", "kai-scheduler") else "none"
        if not re.search(r"(?<!\S)--?(config|enable-batch-scheduler)\b", line):
            return "none"
    return next((_batch_scheduler_of(chart) for chart in charts if chart.product == "kuberay"), None)


def _batch_scheduler_of(chart: Chart) -> str | None:
    setting = Resource(chart.values)["batchScheduler"]
    name = "volcano" if setting["enabled"].boolean(False) else setting["name"].text
    if name in ("volcano", "kai-scheduler"):
        return name
    is_settled = re.fullmatch(r"[a-z-]+", name) or not (name or chart.elsewhere or chart.reading or chart.is_patched)
    return "none" if is_settled else None


def _versions(name: str, cluster: Cluster, charts: Sequence[Chart]) -> Iterator[tuple[str, str, Field]]:
    """An image comes first, since a chart's values can set another than its own."""
    yield from (("image tag", tag, written) for tag, written in _tags(name, cluster))
    for chart in charts:
        tag = Resource(chart.values)["global" if name == "kai" else "image"]["tag"]
        yield "image tag", tag.text, tag
        yield "chart version", chart.version.text, chart.version
        if line := _ONE_LINE.fullmatch(chart.version.text):  # Flux and Argo CD take the newest that matches
            patches = [each for each in product(name).releases if each.line == f"v{line[1] or line[2]}"]
            yield "chart's version range", str(max(patches, default=f"{line[1] or line[2]}.0")), chart.version


def _tags(name: str, cluster: Cluster) -> Iterator[tuple[str, Field]]:
    for pattern in _IMAGES[name]:
        yield from ((tag, container["image"]) for tag, container in _containers(pattern, cluster))
    for values in chart_values(cluster) if name == "volcano" else ():
        yield from ((values["basic"][key].text, values["basic"][key]) for key in _CHART_TAGS)


def _containers(repository: str, cluster: Cluster) -> Iterator[tuple[str, Field]]:
    """The containers of Deployments whose image matches, each with its tag."""
    for container in deployed_containers(cluster):
        image = container["image"].text.partition("@")[0]
        path, tag = image.rsplit(":", 1) if ":" in image.rpartition("/")[2] else (image, "")
        if re.search(repository, path):
            yield tag, container
