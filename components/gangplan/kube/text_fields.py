"""Where the schemas of well-known kinds ask for text, so that `zone: 08` there is not sent as a number.

A schema is a tree of keys, in which `*` is any other key and a list has the schema of its items. Only the fields in
which people write names and amounts are listed. Any other value is left as it was written.
"""

from collections.abc import Callable, Mapping
from typing import Any

from gangplan.kube import kinds
from gangplan.schedulers.kai.names import KAI_POD_GROUP, KAI_QUEUE
from gangplan.schedulers.volcano.names import HYPERNODE, VOLCANO_JOB, VOLCANO_POD_GROUP, VOLCANO_QUEUE
from gangplan.source.scalars import Scalar, as_text, as_value
from gangplan.workloads.kuberay.names import RAY_CLUSTER, RAY_CRON_JOB, RAY_JOB, RAY_SERVICE

Schema = Mapping[str, "Schema"] | Callable[[Scalar], Scalar]


def typed(value: Any, schema: Schema) -> Any:
    """A copy with text where the schema asks for it, and everything else as Go would read it."""
    if isinstance(value, list):
        return [typed(item, schema) for item in value]
    if not isinstance(value, Mapping):
        return schema(value) if callable(schema) and value is not None else as_value(value)
    fields = {} if callable(schema) else schema
    return {key: typed(item, fields.get(key, fields.get("*", {}))) for key, item in value.items()}


def schema_of(kind: kinds.GroupKind) -> Schema:
    return {**_OBJECT, **_BY_KIND.get(kind, {})}


def _as_quantity(amount: Scalar) -> Scalar:
    """A custom resource refuses `cpu: 0.5` unless it is quoted."""
    return amount if type(amount) is int else as_text(amount)


def _text(*keys: str, **others: Schema) -> dict[str, Schema]:
    return {**dict.fromkeys(keys, as_text), **others}


_TEXTS, _NAMED, _QUANTITIES = _text("*"), _text("name"), {"*": _as_quantity}
_METADATA = _text("name", "namespace", "generateName", labels=_TEXTS, annotations=_TEXTS)
_OBJECT = _text("apiVersion", metadata=_METADATA)

_REQUIREMENT = _text("key", "values")
_SELECTOR = _text(matchLabels=_TEXTS, matchExpressions=_REQUIREMENT)
_NODE_TERM = _text(matchExpressions=_REQUIREMENT, matchFields=_REQUIREMENT)
_POD_TERM = _text("topologyKey", labelSelector=_SELECTOR, namespaceSelector=_SELECTOR)
_TERMS = _POD_TERM | _text(podAffinityTerm=_POD_TERM, nodeSelectorTerms=_NODE_TERM, preference=_NODE_TERM)
_RESOURCES = _text(limits=_QUANTITIES, requests=_QUANTITIES, claims=_NAMED)
_SECURITY = _text(sysctls=_text("name", "value"), windowsOptions=_text("gmsaCredentialSpecName", "runAsUserName"))

_REFERENCE = _text("apiVersion", "containerName", "fieldPath", "key", "name", "namespace", "path", "volumeName")
_VARIABLE = _text("name", "value", valueFrom={"*": _REFERENCE})
_HANDLER = _text(exec=_text("command"), httpGet=_text("path", httpHeaders=_text("name", "value")))
_CONTAINER = _text(
    *("args", "command", "image", "name", "targetContainerName", "terminationMessagePath"),
    env=_VARIABLE,
    envFrom={"*": _NAMED},
    lifecycle={"*": _HANDLER},
    livenessProbe=_HANDLER,
    ports=_NAMED,
    readinessProbe=_HANDLER,
    resizePolicy=_text("resourceName"),
    resources=_RESOURCES,
    securityContext=_SECURITY,
    startupProbe=_HANDLER,
    volumeDevices=_text("devicePath", "name"),
    volumeMounts=_text("mountPath", "name", "subPath"),
)

_CLAIM = _text(
    *("storageClassName", "volumeAttributesClassName", "volumeName"),
    dataSource=_REFERENCE,
    dataSourceRef=_REFERENCE,
    resources=_RESOURCES,
    selector=_SELECTOR,
)
_FILES = _text("name", "path", items=_text("key", "path", fieldRef=_REFERENCE, resourceFieldRef=_REFERENCE))
_PROJECTION = _FILES | _text(
    "certificateChainPath", "credentialBundlePath", "keyPath", "signerName", labelSelector=_SELECTOR
)
_VOLUME_SOURCE = _FILES | _text(
    *("claimName", "datasetName", "diskName", "image", "initiatorName", "pdName", "secretName", "shareName"),
    *("storagePolicyName", "volumeName", "volumePath"),
    nodePublishSecretRef=_NAMED,
    secretRef=_NAMED,
    sources={"*": _PROJECTION},
    volumeAttributes=_TEXTS,
    volumeClaimTemplate=_OBJECT | {"spec": _CLAIM},
)
_POD = _text(
    *("nodeName", "priorityClassName", "runtimeClassName", "schedulerName", "serviceAccountName"),
    affinity={"*": {"*": _TERMS}},
    containers=_CONTAINER,
    dnsConfig={"options": _text("name", "value")},
    ephemeralContainers=_CONTAINER,
    imagePullSecrets=_NAMED,
    initContainers=_CONTAINER,
    nodeSelector=_TEXTS,
    os=_NAMED,
    resourceClaims=_text("name", "resourceClaimName", "resourceClaimTemplateName"),
    resources=_RESOURCES,
    schedulingGates=_NAMED,
    schedulingGroup=_text("podGroupName"),
    securityContext=_SECURITY,
    tolerations=_text("key", "value"),
    topologySpreadConstraints=_POD_TERM,
    volumes=_NAMED | {"*": _VOLUME_SOURCE},
)
POD_AND_CONTAINER = _POD | _CONTAINER
"""For settings that are taken from both, as those of Volcano's scheduler are."""

_TEMPLATE = _OBJECT | {"spec": _POD}
_WORKLOAD = _text(
    "serviceName", selector=_SELECTOR, template=_TEMPLATE, volumeClaimTemplates=_OBJECT | {"spec": _CLAIM}
)
_SERVICE = _OBJECT | {"spec": _text("externalName", ports=_NAMED, selector=_TEXTS)}
_PEER = _text(namespaceSelector=_SELECTOR, podSelector=_SELECTOR)
_TRAFFIC = _text("groupName", egressRules={"to": _PEER}, ingressRules={"from": _PEER})

_RAY_GROUP = _text(
    "groupName",
    headService=_SERVICE,
    ingressOptions=_text("path", tls=_text("secretName")),
    labels=_TEXTS,
    rayStartParams=_TEXTS,
    resources=_TEXTS,
    template=_TEMPLATE,
)
_RAY_CLUSTER = _text(
    "rayVersion",
    authOptions=_text("secretName"),
    autoscalerOptions=_CONTAINER,
    gcsFaultToleranceOptions=_text(
        redisPassword=_VARIABLE, redisUsername=_VARIABLE, storage=_text("claimName", "storageClassName", "subPath")
    ),
    headGroupSpec=_RAY_GROUP,
    headServiceAnnotations=_TEXTS,
    historyServerOptions={"collectorOptions": _CONTAINER},
    networkPolicy={"*": _TRAFFIC},
    workerGroupSpecs=_RAY_GROUP,
)
_RAY_JOB = _text("entrypoint", "jobId", metadata=_TEXTS, rayClusterSpec=_RAY_CLUSTER, submitterPodTemplate=_TEMPLATE)

_TIER = _text("highestTierName")
_VOLCANO_JOB = _text(
    *("priorityClassName", "schedulerName"),
    networkTopology=_TIER,
    tasks=_text("name", dependsOn=_NAMED, partitionPolicy={"networkTopology": _TIER}, template=_TEMPLATE),
    volumes=_text("mountPath", "volumeClaimName", volumeClaim=_CLAIM),
)
_SUBGROUP = _text("name", labelSelector=_SELECTOR, networkTopology=_TIER)
_BINDING = _text(roleRef=_NAMED, subjects=_REFERENCE)

_SPECS: Mapping[kinds.GroupKind, Schema] = {
    ("", "PersistentVolumeClaim"): _CLAIM,
    ("", "Pod"): _POD,
    **{("apps", kind): _WORKLOAD for kind in ("DaemonSet", "Deployment", "ReplicaSet", "StatefulSet")},
    kinds.JOB: _WORKLOAD,
    ("batch", "CronJob"): {"jobTemplate": _OBJECT | {"spec": _WORKLOAD}},
    ("networking.k8s.io", "NetworkPolicy"): _text(podSelector=_SELECTOR, egress={"to": _PEER}, ingress={"from": _PEER}),
    ("policy", "PodDisruptionBudget"): {"selector": _SELECTOR},
    RAY_CLUSTER: _RAY_CLUSTER,
    RAY_JOB: _RAY_JOB,
    RAY_CRON_JOB: {"jobTemplate": _RAY_JOB},
    RAY_SERVICE: {"rayClusterConfig": _RAY_CLUSTER, "serveService": _SERVICE},
    VOLCANO_JOB: _VOLCANO_JOB,
    ("batch.volcano.sh", "CronJob"): {"jobTemplate": _OBJECT | {"spec": _VOLCANO_JOB}},
    ("flow.volcano.sh", "JobTemplate"): _VOLCANO_JOB,
    VOLCANO_POD_GROUP: _text("priorityClassName", networkTopology=_TIER, subGroupPolicy=_SUBGROUP),
    VOLCANO_QUEUE: {"extendClusters": _NAMED},
    HYPERNODE: _text("tierName", members={"selector": {"exactMatch": _NAMED, "labelMatch": _SELECTOR}}),
    KAI_QUEUE: _text("displayName"),
    KAI_POD_GROUP: _text("priorityClassName", subGroups=_NAMED),
}
_BY_KIND: Mapping[kinds.GroupKind, Mapping[str, Schema]] = {
    **{kind: {"spec": spec} for kind, spec in _SPECS.items()},
    ("", "PodTemplate"): {"template": _TEMPLATE},
    kinds.CONFIG_MAP: {"data": _TEXTS, "binaryData": _TEXTS},
    kinds.SECRET: {"data": _TEXTS, "stringData": _TEXTS},
    kinds.SERVICE: _SERVICE,
    (kinds.RBAC_GROUP, "ClusterRoleBinding"): _BINDING,
    (kinds.RBAC_GROUP, "RoleBinding"): _BINDING,
}
