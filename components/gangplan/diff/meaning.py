"""An object as plain data, in one spelling for each meaning."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from gangplan.diff.defaults import fill_built_in_pod, fill_object, fill_pod, maps_at
from gangplan.diff.scheduler import queue_diffs
from gangplan.diff.secrecy import is_placeholder
from gangplan.diff.vocabulary import listed, without_bookkeeping
from gangplan.diff.workload_kind import workload_diff
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import normalised
from gangplan.kube.quantity import format_quantity, parse_quantity
from gangplan.source.scalars import as_text
from gangplan.source.tree import value_at

Body = dict[str, Any]

NULL = "(null)"
"""Stands for a null that means something, as None stands for what is not set."""
_BUILT_IN_GROUP = re.compile(
    r"(?!gangplan$)\w*|(admissionregistration|networking|node|rbac\.authorization|scheduling)\.k8s\.io"
)
_KNOWN_GROUP = re.compile("|".join(listed("known_groups")))
_SAME_WHEN_EMPTY = {*listed("same_when_empty"), *listed("quantity_maps")}
ASSIGNED_TO_SERVICES = ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy")


def meaning_of(resource: Resource) -> Body:
    body, kind = normalised(resource.raw), resource.id.group_kind
    body["metadata"] = {key: value_at(body, ("metadata", key)) for key in ("labels", "annotations")}
    is_built_in = _BUILT_IN_GROUP.fullmatch(resource.id.group)
    if not (is_built_in or _KNOWN_GROUP.fullmatch(resource.id.group)):
        metadata = _tidy({"metadata": body.pop("metadata")}, "")
        return {key: _untouched(value, resource.raw[key], key) for key, value in body.items()} | dict(metadata)
    fill_object(kind, body)
    if is_built_in:
        fill_built_in_pod(body)
    if respell := _BY_KIND.get(kind):
        respell(body)
    if scheduler := queue_diffs().get(kind):
        scheduler.respell_queue(body)
    workload_diff(kind).take_autoscaled(body)
    tidy: Body = _tidy(body, "")
    return tidy


def _untouched(value: Any, written: Any, key: str, *, is_for_helm: bool = False) -> Any:
    """In a kind that gangplan does not know, only a pod has other spellings. To Helm, a null removes a default."""
    if isinstance(value, list):
        return [_untouched(*each, key, is_for_helm=is_for_helm) for each in zip(value, written, strict=True)]
    if not isinstance(value, dict):
        return value
    is_for_helm |= key in listed("helm_values")
    if not is_for_helm and isinstance(value.get("containers"), list):
        return _tidy(value, key)
    entries = {name: _untouched(item, written[name], name, is_for_helm=is_for_helm) for name, item in value.items()}
    return {name: NULL for name, item in written.items() if item is None and is_for_helm} | entries


def _tidy(value: Any, key: str) -> Any:
    if isinstance(value, list):
        items = [_tidy(item, "") for item in value]
        return sorted(items, key=lambda item: json.dumps(item, sort_keys=True)) if key in listed("unordered") else items
    if not isinstance(value, dict):
        return _quantity("memory", value) if key == "sizeLimit" else value
    if key in listed("quantity_maps"):
        return {name: _quantity(name, amount) for name, amount in value.items()}
    if key in ("labels", "annotations"):
        return without_bookkeeping(value)
    if key in listed("users_keys"):
        return value
    if isinstance(value.get("containers"), list):
        fill_pod(value)
    elif "limits" in value:
        _drop_implied_requests(value)
    entries = ((name, _tidy(item, name)) for name, item in value.items())
    return {name: item for name, item in entries if not _says_nothing(name, item)}


def _says_nothing(key: str, value: Any) -> bool:
    return value is None or value == [] or (value == {} and key in _SAME_WHEN_EMPTY) or (key, value) == ("value", "")


def _quantity(resource: str, written: Any) -> Any:
    amount = parse_quantity(as_text(written))
    return written if amount is None else format_quantity(resource, amount)


def _drop_implied_requests(resources: Body) -> None:
    """A pod requests its limit unless it says otherwise, so such a request is left out."""
    limits, requests = resources["limits"], resources.get("requests")
    if isinstance(limits, dict) and isinstance(requests, dict):
        implied = {name for name in requests if _quantity(name, requests[name]) == _quantity(name, limits.get(name))}
        resources["requests"] = {name: amount for name, amount in requests.items() if name not in implied}


def _role(body: Body) -> None:
    """One line for each thing allowed, however the rules group them."""
    grants: set[str] = set()
    for rule in Resource(body)["rules"]:
        groups = set(rule["apiGroups"].texts) - set(listed("retired_groups"))
        resources = product(rule["resources"].texts, groups, rule["resourceNames"].texts or [""])
        targets = [f"{resource}.{group}".rstrip(".") + (name and f" {name}") for resource, group, name in resources]
        grants.update(map(" ".join, product(rule["verbs"].texts, targets + rule["nonResourceURLs"].texts)))
    body["rules"] = sorted(grants)


def _service(body: Body) -> None:
    for spec in maps_at(body, "spec"):
        spec.update({key: None for key in ASSIGNED_TO_SERVICES if spec.get(key) != "None"})
    for port in maps_at(body, "spec.ports.*"):
        port.setdefault("targetPort", port.get("port"))


def _secret(body: Body) -> None:
    written = Resource(body)
    texts = written["stringData"].text_map.items()
    encoded = {key: text if is_placeholder(text) else b64encode(text.encode()).decode() for key, text in texts}
    body["data"], body["stringData"] = written["data"].text_map | encoded, None


_BY_KIND: Mapping[kinds.GroupKind, Callable[[Body], None]] = {
    kinds.SERVICE: _service,
    kinds.SECRET: _secret,
    (kinds.RBAC_GROUP, "ClusterRole"): _role,
    (kinds.RBAC_GROUP, "Role"): _role,
}
