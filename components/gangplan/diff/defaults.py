"""What the API server, a CRD or a webhook fills in. Both sides get it, so that writing a default out is no change."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any

from gangplan.kube import kinds
from gangplan.schedulers.kai.names import KAI_QUEUE
from gangplan.schedulers.volcano.names import VOLCANO_JOB, VOLCANO_POD_GROUP, VOLCANO_QUEUE
from gangplan.source.tree import value_at
from gangplan.workloads.kuberay.names import RAY_CLUSTER, RAY_CRON_JOB, RAY_JOB, RAY_SERVICE

Defaults = Mapping[str, Mapping[str, Any]]
"""By the dotted path of a map, where `*` is each item of a list."""

_PROBES = ("livenessProbe", "readinessProbe", "startupProbe")
_PROBE = {"timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3}
_CONTAINER: Defaults = {
    "": {"terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"},
    "ports.*": {"protocol": "TCP"},
    "env.*.valueFrom.fieldRef": {"apiVersion": "v1"},
    "volumeMounts.*": {"readOnly": False},
    **dict.fromkeys(_PROBES, _PROBE),
    **{f"{probe}.httpGet": {"scheme": "HTTP"} for probe in _PROBES},
}
_POD: Defaults = {
    "": {
        "dnsPolicy": "ClusterFirst",
        "hostNetwork": False,
        "terminationGracePeriodSeconds": 30,
    },
    "tolerations.*": {"operator": "Equal"},
    "volumes.*.hostPath": {"type": ""},
    **{f"volumes.*.{kind}": {"defaultMode": 0o644} for kind in ("configMap", "downwardAPI", "projected", "secret")},
}
_RAY_GROUP = {
    "numOfHosts": 1,
    "replicas": 0,
    "minReplicas": 0,
    "maxReplicas": 2**31 - 1,
    "priority": 0,
    "suspend": False,
}
_RAY_JOB = {"backoffLimit": 0, "submissionMode": "K8sJobMode", "ttlSecondsAfterFinished": 0}
_RAY_JOB |= {"shutdownAfterJobFinishes": False, "suspend": False}
_KAI_SHARE = {"quota": 0, "limit": 0, "overQuotaWeight": 0}
_BINDING: Defaults = {"subjects.*": {"apiGroup": ""}}


def _ray_cluster(path: str) -> Defaults:
    return {
        path: {"enableInTreeAutoscaling": False, "suspend": False},
        f"{path}.headGroupSpec.headService.spec.ports.*": {"protocol": "TCP"},
        f"{path}.networkPolicy": {"mode": "DenyAll"},
        f"{path}.workerGroupSpecs.*": _RAY_GROUP,
    }


_BY_KIND: Mapping[kinds.GroupKind, Defaults] = {
    VOLCANO_QUEUE: {
        "": {"spec": {}},
        "spec": {"parent": "root", "weight": 1, "priority": 0, "reclaimable": True, "dequeueStrategy": "traverse"},
    },
    VOLCANO_POD_GROUP: {
        "spec": {"queue": "default", "minMember": 0},
        "spec.networkTopology": {"mode": "hard"},
        "spec.subGroupPolicy.*": {"subGroupSize": 1, "minSubGroups": 0},
        "spec.subGroupPolicy.*.networkTopology": {"mode": "hard"},
    },
    VOLCANO_JOB: {
        "spec": {"queue": "default", "schedulerName": "volcano", "maxRetry": 3},
        "spec.networkTopology": {"mode": "hard"},
        "spec.tasks.*.partitionPolicy": {"minPartitions": 0},
        "spec.tasks.*.partitionPolicy.networkTopology": {"mode": "hard"},
    },
    KAI_QUEUE: {
        "": {"spec": {}},
        "spec": {"priority": 100, "parentQueue": "", "displayName": "", "resources": {}},
        "spec.resources": {"cpu": {}, "gpu": {}, "memory": {}},
        **{f"spec.resources.{name}": _KAI_SHARE for name in ("cpu", "gpu", "memory")},
    },
    kinds.PRIORITY_CLASS: {
        "": {"value": 0, "description": "", "globalDefault": False, "preemptionPolicy": "PreemptLowerPriority"}
    },
    kinds.DEPLOYMENT: {
        "spec": {"replicas": 1, "progressDeadlineSeconds": 600, "revisionHistoryLimit": 10, "strategy": {}},
        "spec.strategy": {"type": "RollingUpdate", "rollingUpdate": {}},
        "spec.strategy.rollingUpdate": {"maxSurge": "25%", "maxUnavailable": "25%"},
    },
    kinds.SERVICE: {
        "spec": {"type": "ClusterIP", "sessionAffinity": "None", "internalTrafficPolicy": "Cluster"},
        "spec.ports.*": {"protocol": "TCP"},
    },
    kinds.SECRET: {"": {"type": "Opaque"}},
    kinds.JOB: {
        "spec": {"backoffLimit": 6, "parallelism": 1, "completionMode": "NonIndexed", "suspend": False},
    },
    (kinds.RBAC_GROUP, "ClusterRoleBinding"): _BINDING,
    (kinds.RBAC_GROUP, "RoleBinding"): _BINDING,
    kinds.MUTATING_POLICY: {
        "spec": {"failurePolicy": "Fail"},
        "spec.matchConstraints": {"matchPolicy": "Equivalent", "namespaceSelector": {}, "objectSelector": {}},
        "spec.matchConstraints.resourceRules.*": {"scope": "*"},
    },
    RAY_CLUSTER: _ray_cluster("spec"),
    RAY_SERVICE: _ray_cluster("spec.rayClusterConfig"),
    RAY_JOB: {"spec": _RAY_JOB, **_ray_cluster("spec.rayClusterSpec")},
    RAY_CRON_JOB: {"spec.jobTemplate": _RAY_JOB, **_ray_cluster("spec.jobTemplate.rayClusterSpec")},
}


def fill_object(kind: kinds.GroupKind, body: dict[str, Any]) -> None:
    _fill(body, _BY_KIND.get(kind, {}))


def fill_built_in_pod(body: dict[str, Any]) -> None:
    """An operator's pods lack these defaults: where its template is silent, it may choose otherwise."""
    for path in ("spec", "spec.template.spec", "spec.jobTemplate.spec.template.spec"):
        for pod in (each for each in maps_at(body, path) if "containers" in each):
            _fill(pod, {"": {"restartPolicy": "Always", "schedulerName": "default-scheduler"}})


def fill_pod(pod: dict[str, Any]) -> None:
    _fill(pod, _POD)
    if account := pod.pop("serviceAccount", None):  # the older spelling, which the server mirrors
        pod.setdefault("serviceAccountName", account)
    for container in (*maps_at(pod, "containers.*"), *maps_at(pod, "initContainers.*")):
        _fill(container, _CONTAINER)
        name = str(container.get("image")).rpartition("/")[2]
        is_pinned = ":" in name and not name.endswith(":latest")
        container.setdefault("imagePullPolicy", "IfNotPresent" if is_pinned else "Always")


def maps_at(tree: Any, path: str) -> Iterator[dict[str, Any]]:
    key, _, rest = path.partition(".")
    if not key:
        yield from [tree] if isinstance(tree, dict) else []
    elif key != "*":
        yield from maps_at(value_at(tree, (key,)), rest)
    elif isinstance(tree, list):
        yield from (found for item in tree for found in maps_at(item, rest))


def _fill(tree: dict[str, Any], defaults: Defaults) -> None:
    for path, values in defaults.items():
        for found in maps_at(tree, path):
            found.update({key: deepcopy(value) for key, value in values.items() if key not in found})
