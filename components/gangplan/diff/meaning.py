"""An object as plain data, in one spelling for each meaning."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from gangplan.diff.bookkeeping import without_bookkeeping
from gangplan.diff.defaults import fill_built_in_pod, fill_object, fill_pod, maps_at
from gangplan.diff.secrecy import is_placeholder
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.go_values import parse_duration
from gangplan.kube.objects import normalised
from gangplan.kube.quantity import format_quantity, parse_quantity
from gangplan.schedulers.kai.names import KAI_QUEUE
from gangplan.schedulers.volcano.names import CHART_VALUES, VOLCANO_QUEUE
from gangplan.schedulers.volcano.view.queues import ROOT, Affinity
from gangplan.source.scalars import as_text
from gangplan.source.tree import value_at
from gangplan.workloads.kuberay.names import RAY_KINDS
from gangplan.workloads.kuberay.shape import RayShape

Body = dict[str, Any]

NULL = "(null)"
"""Stands for a null that means something, as None stands for what is not set."""
_BUILT_IN_GROUP = re.compile(r"\w*|(admissionregistration|networking|node|rbac\.authorization|scheduling)\.k8s\.io")
_SCHEDULING_GROUP = re.compile(r".+\.volcano\.sh|scheduling\.run\.ai|kai\.scheduler|ray\.io")
_HELM_VALUES = {"basic", "custom", "values", "valuesObject"}
_USERS_KEYS = {"args", "arguments", "binaryData", "data", "matchLabels", "nodeSelector", "plugins", "rayStartParams"}
_QUANTITY_MAPS = {"capability", "deserved", "hard", "limits", "minResources", "overhead", "requests", "resource"}
_UNORDERED = {"add", "drop", "matchExpressions", "members", "nodeSelectorTerms", "subjects", "tolerations", "values"}
# Elsewhere an empty map can say something: an empty selector matches everything, and a missing one nothing.
_SAME_WHEN_EMPTY = _QUANTITY_MAPS | {
    *("affinity", "annotations", "data", "guarantee", "labels", "matchLabels", "metadata", "nodeSelector"),
    *("rayStartParams", "resources", "scaleStrategy", "securityContext", "spec"),
}
_RETIRED_GROUP = "scheduling.incubator.k8s.io"  # Volcano's chart still grants on it, but no release serves it
ASSIGNED_TO_SERVICES = ("clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy")


def meaning_of(resource: Resource) -> Body:
    body, kind = normalised(resource.raw), resource.id.group_kind
    body["metadata"] = {key: value_at(body, ("metadata", key)) for key in ("labels", "annotations")}
    is_built_in = _BUILT_IN_GROUP.fullmatch(resource.id.group) and resource.id.group_kind != CHART_VALUES
    if not (is_built_in or _SCHEDULING_GROUP.fullmatch(resource.id.group)):
        metadata = _tidy({"metadata": body.pop("metadata")}, "")
        return {key: _untouched(value, resource.raw[key], key) for key, value in body.items()} | dict(metadata)
    fill_object(kind, body)
    if is_built_in:
        fill_built_in_pod(body)
    if adjust := _BY_KIND.get(kind):
        adjust(body)
    tidy: Body = _tidy(body, "")
    return tidy


def _untouched(value: Any, written: Any, key: str, *, is_for_helm: bool = False) -> Any:
    """In a kind that gangplan does not know, only a pod has other spellings. To Helm, a null removes a default."""
    if isinstance(value, list):
        return [_untouched(*each, key, is_for_helm=is_for_helm) for each in zip(value, written, strict=True)]
    if not isinstance(value, dict):
        return value
    is_for_helm |= key in _HELM_VALUES
    if not is_for_helm and isinstance(value.get("containers"), list):
        return _tidy(value, key)
    nulls = {name: NULL for name, item in written.items() if item is None and is_for_helm}
    return nulls | {
        name: _untouched(item, written[name], name, is_for_helm=is_for_helm) for name, item in value.items()
    }


def _tidy(value: Any, key: str) -> Any:
    if isinstance(value, list):
        items = [_tidy(item, "") for item in value]
        return sorted(items, key=lambda item: json.dumps(item, sort_keys=True)) if key in _UNORDERED else items
    if not isinstance(value, dict):
        return _quantity("memory", value) if key == "sizeLimit" else value
    if key in _QUANTITY_MAPS:
        return {name: _quantity(name, amount) for name, amount in value.items()}
    if key in ("labels", "annotations"):
        return without_bookkeeping(value)
    if key in _USERS_KEYS:
        return value
    if isinstance(value.get("containers"), list):
        fill_pod(value)
    elif "limits" in value:
        _request_the_limits(value)
    entries = ((name, _tidy(item, name)) for name, item in value.items())
    return {name: item for name, item in entries if not _says_nothing(name, item)}


def _says_nothing(key: str, value: Any) -> bool:
    return value is None or value == [] or (value == {} and key in _SAME_WHEN_EMPTY) or (key, value) == ("value", "")


def _quantity(resource: str, written: Any) -> Any:
    amount = parse_quantity(as_text(written))
    return written if amount is None else format_quantity(resource, amount)


def _request_the_limits(resources: Body) -> None:
    """A pod requests its limit unless it says otherwise, so such a request is left out."""
    limits, requests = resources["limits"], resources.get("requests")
    if isinstance(limits, dict) and isinstance(requests, dict):
        resources["requests"] = {
            name: amount
            for name, amount in requests.items()
            if _quantity(name, amount) != _quantity(name, limits.get(name))
        }


def _volcano_queue(body: Body) -> None:
    affinity = Resource(body)["spec"]["affinity"]
    for spec in maps_at(body, "spec"):
        spec["parent"], spec["weight"] = spec["parent"] or ROOT, spec["weight"] or 1
        if isinstance(affinity.raw, dict):  # even an empty one counts: it hides that of the ancestors
            spec["nodeGroups"] = {key: sorted(set(names)) for key, names in Affinity.of(affinity)._asdict().items()}
            del spec["affinity"]


def _kai_queue(body: Body) -> None:
    for spec, key in product(maps_at(body, "spec"), ("preemptMinRuntime", "reclaimMinRuntime")):
        if (seconds := parse_duration(as_text(spec.get(key)))) is not None:
            spec[key] = f"{seconds:.9f}".rstrip("0").rstrip(".") + "s"


def _ray(body: Body) -> None:
    shape = RayShape.of(Resource(body))
    for group in maps_at(shape.spec.raw, "workerGroupSpecs.*") if shape.autoscaling else ():
        group["replicas"] = group["scaleStrategy"] = None


def _role(body: Body) -> None:
    """One line for each thing allowed, however the rules group them."""
    grants: set[str] = set()
    for rule in Resource(body)["rules"]:
        groups = set(rule["apiGroups"].texts) - {_RETIRED_GROUP}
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
    VOLCANO_QUEUE: _volcano_queue,
    KAI_QUEUE: _kai_queue,
    kinds.SERVICE: _service,
    kinds.SECRET: _secret,
    (kinds.RBAC_GROUP, "ClusterRole"): _role,
    (kinds.RBAC_GROUP, "Role"): _role,
    **dict.fromkeys(RAY_KINDS, _ray),
}
