"""What Kubernetes would refuse for its size, found before anything is applied."""

import json
from collections.abc import Iterable, Iterator

from gangplan.findings import Finding
from gangplan.kube import kinds
from gangplan.kube.field import Field, Resource
from gangplan.source.reader import INPUT_TOO_LARGE

MAX_DATA = 2**20
_KIB = 2**10
_MAX_ANNOTATIONS = 256 * _KIB
_MAX_OBJECT = 1536 * _KIB  # etcd's default
_MAX_EXPRESSION = 100_000  # code points, in CEL's parser
_EXPRESSION_LISTS = ("matchConditions", "mutations", "validations", "variables")

SURELY_FITS = _MAX_ANNOTATIONS // 4  # a character has up to four bytes
"""An object whose text has no more characters than this needs no closer look."""

_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def oversized(resources: Iterable[Resource]) -> Iterator[Finding]:
    for resource in resources:
        size = len(_as_json(resource.raw).encode())
        if size > SURELY_FITS and (problem := next(_problems(resource, size), None)):
            message, fix = problem
            yield INPUT_TOO_LARGE.finding(f"{resource.id} has {message}", fix, resource.position, str(resource.id))


def _problems(resource: Resource, json_size: int) -> Iterator[tuple[str, str]]:
    for what, size, limit in (*_sizes(resource), ("JSON", json_size, _MAX_OBJECT)):
        if size > limit:
            yield f"{size // _KIB} KiB of {what}, and Kubernetes takes {limit // _KIB} KiB", "make it smaller"
    if (longest := max((len(each.text) for each in _expressions(resource)), default=0)) > _MAX_EXPRESSION:
        message = f"a CEL expression of {longest:,} characters, and Kubernetes takes {_MAX_EXPRESSION:,}"
        yield message, "shorten it; where it routes queues, share them among more policies"


def _sizes(resource: Resource) -> Iterator[tuple[str, int, int]]:
    annotations = resource.annotations.text_map
    yield "annotations", _length([*annotations, *annotations.values()]), _MAX_ANNOTATIONS
    if not resource.id.group and resource.id.kind in ("ConfigMap", "Secret"):
        text, encoded = ("data", "binaryData") if resource.id.kind == "ConfigMap" else ("stringData", "data")
        size = _length(resource[text].text_map.values()) + _length(resource[encoded].text_map.values()) * 3 // 4
        yield "data", size, MAX_DATA


def _expressions(resource: Resource) -> Iterator[Field]:
    if resource.id.group == kinds.ADMISSION_GROUP:
        for item in (item for key in _EXPRESSION_LISTS for item in resource["spec"][key]):
            yield from (holder["expression"] for holder in (item, item["jsonPatch"], item["applyConfiguration"]))


def _length(texts: Iterable[str]) -> int:
    return sum(len(text.encode()) for text in texts)
