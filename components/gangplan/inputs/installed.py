"""What plain manifests reveal of the installation: its versions, and the KubeRay operator's batch scheduler."""

import re
from collections.abc import Iterator

from gangplan.catalogue import Release, Version, product
from gangplan.catalogue.loading import ProductName
from gangplan.inputs.model import Certainty, UsedVersion
from gangplan.kube.field import Field
from gangplan.view.chart_values import chart_values
from gangplan.view.cluster import Cluster
from gangplan.view.containers import deployed_containers

# The image that decides comes first, and its companions after it.
_IMAGES = {
    "volcano": (r"vc-scheduler$", r"vc-(controller|webhook)-manager$"),
    "kai": (r"kai-scheduler[/-]scheduler$", r"kai-scheduler([/-][\w-]+)?$"),
    "kuberay": (r"kuberay[/-]operator$",),
}
_CHART_TAGS = ("scheduler_image_tag_version", "image_tag_version")


def installed_version(name: ProductName, cluster: Cluster) -> UsedVersion:
    known = product(name)
    for tag, written in _tags(name, cluster):
        if (version := Version.parse(tag)) and any(version):  # a chart that is built from source says 0.0.0
            origin = f"from the image tag at {written.position}"
            if known.accepts(version):
                return UsedVersion(Release(known, version), origin, position=written.position)
            oldest = Release(known, known.releases[0])
            return UsedVersion(oldest, f"the nearest supported to {version}, {origin}", Certainty.NEAREST)
    return UsedVersion(known.newest, f"the newest supported; set yours with --{name}", Certainty.ASSUMED)


def installed_batch_scheduler(cluster: Cluster) -> str | None:
    """None when there is no operator in the input, or its flags do not tell."""
    for _, container in _containers(_IMAGES["kuberay"][0], cluster):
        line = " ".join([*container["command"].texts, *container["args"].texts])
        if chosen := re.search(r"(?<!\S)--?batch-scheduler[= ](\S+)", line):
            return chosen[1] if chosen[1] in ("volcano", "kai-scheduler") else "none"
        if not re.search(r"(?<!\S)--?(config|enable-batch-scheduler)\b", line):
            return "none"
    return None


def _tags(name: ProductName, cluster: Cluster) -> Iterator[tuple[str, Field]]:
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
