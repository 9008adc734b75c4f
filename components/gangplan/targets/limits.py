"""What Kubernetes would refuse for its size, found before anything is applied."""

import base64
import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gangplan.compiler import Manifest
from gangplan.findings import Finding
from gangplan.kube.field import Resource
from gangplan.source.reader import INPUT_TOO_LARGE
from gangplan.source.tree import plain

_KIB = 2**10
_MAX_ANNOTATIONS = 256 * _KIB
_MAX_DATA = 1024 * _KIB
_MAX_OBJECT = 1536 * _KIB  # etcd's default
_RELEASE_MARGIN = 1.02  # for the release's own fields, and because Go's gzip is not zlib


def oversized_objects(manifests: Iterable[Manifest], located: Iterable[Resource]) -> Iterator[Finding]:
    """`located` are the same objects as the rules see them, which know their lines."""
    large = {manifest.id: manifest for manifest in manifests if len(manifest.text.encode()) > _MAX_ANNOTATIONS // 2}
    for resource in (resource for resource in located if resource.id in large):
        for what, size, limit in _sizes(Resource(large[resource.id].body)):
            if size > limit:
                message = f"{resource.id} has {size // _KIB} KiB of {what}, and Kubernetes takes {limit // _KIB} KiB"
                yield INPUT_TOO_LARGE.finding(message, "make it smaller", resource.position, str(resource.id))
                break


def oversized_release(files: Mapping[str, str]) -> Iterator[Finding]:
    """Helm stores the chart's files and the objects made from them in one Secret: JSON, gzipped, in base64."""
    release = {
        "files": [base64.b64encode(text.encode()).decode() for text in files.values()],
        "manifest": "".join(files.values()),
    }
    size = int(len(base64.b64encode(gzip.compress(_json(release)))) * _RELEASE_MARGIN)
    if size > _MAX_DATA:
        message = f"the Helm release would take about {size // _KIB} KiB, and its Secret holds {_MAX_DATA // _KIB} KiB"
        fix = "split the spec, with external: true for what the other part manages, or deploy with kubectl or Pulumi"
        yield INPUT_TOO_LARGE.finding(message, fix, None, "chart")


def _sizes(resource: Resource) -> Iterator[tuple[str, int, int]]:
    annotations = resource.annotations.text_map
    yield "annotations", _length([*annotations, *annotations.values()]), _MAX_ANNOTATIONS
    if not resource.id.group and resource.id.kind in ("ConfigMap", "Secret"):
        text, encoded = ("data", "binaryData") if resource.id.kind == "ConfigMap" else ("stringData", "data")
        size = _length(resource[text].text_map.values()) + _length(resource[encoded].text_map.values()) * 3 // 4
        yield "data", size, _MAX_DATA
    yield "JSON", len(_json(plain(resource.raw))), _MAX_OBJECT


def _length(texts: Iterable[str]) -> int:
    return sum(len(text.encode()) for text in texts)


def _json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
