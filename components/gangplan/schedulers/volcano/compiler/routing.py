"""Getting pods to the scheduler of their queue's policy."""

import json
from collections.abc import Sequence

from gangplan.compiler.compilation import Compilation
from gangplan.findings import listing
from gangplan.kube import kinds
from gangplan.schedulers.volcano.names import (
    BASE_POLICY,
    ROUTE_PREFIX,
    VOLCANO_POD_QUEUE_KEY,
    VOLCANO_QUEUE_KEY,
    scheduler_name,
)
from gangplan.schedulers.volcano.rules.specs import PLAIN_PODS_NEED_CONTROLLER
from gangplan.spec import Volcano
from gangplan.spec.rules import MANUAL_STEP, UNSUPPORTED_KEY

ADMISSION_VERSIONS = ("v1alpha1", "v1beta1", "v1")

# Plain pods name their queue in the annotation. Operators and Volcano Jobs write the label.
_QUEUE_OF_POD = (
    f'object.metadata.?labels["{VOLCANO_QUEUE_KEY}"]'
    f'.or(object.metadata.?annotations["{VOLCANO_POD_QUEUE_KEY}"]).orValue("")'
)


def compile_routing(compilation: Compilation, volcano: Volcano, policy: str, queues: Sequence[str]) -> None:
    if volcano.routing == "none" or not (version := _admission_version(compilation)):
        return
    entry, scheduler = ("policies", policy), scheduler_name(policy)
    name, api_version = ROUTE_PREFIX + policy, f"{kinds.ADMISSION_GROUP}/{version}"
    # JSON strings and lists are CEL literals too.
    in_queues = f"{_QUEUE_OF_POD} in {json.dumps(queues)}"
    patch = f'[JSONPatch{{op: "replace", path: "/spec/schedulerName", value: {json.dumps(scheduler)}}}]'
    after = compilation.objects_of(*entry)
    route = compilation.emit(
        "routing-policy", entry, after=after, name=name, api_version=api_version, in_queues=in_queues, patch=patch
    )
    compilation.emit("routing-binding", entry, after=[route.id], name=name, api_version=api_version)


def require_controller_names(compilation: Compilation, volcano: Volcano, policies: Sequence[str]) -> None:
    """Volcano's chart owns the controller, and its list of arguments cannot be shared, so the user must extend it."""
    known = volcano.controller.scheduler_names or [scheduler_name(BASE_POLICY)]
    missing = [name for name in map(scheduler_name, policies) if name not in known]
    if not missing:
        return
    # The first --scheduler-name replaces the default, so that one must be spelt out as well.
    added = missing if volcano.controller.scheduler_names else [*known, *missing]
    operations = [
        {"op": "add", "path": "/spec/template/spec/containers/0/args/-", "value": f"--scheduler-name={name}"}
        for name in added
    ]
    message = (
        f"plain pods and Deployments sent to {listing(missing)} get no PodGroup, and stay pending, "
        "until Volcano's controller has the name"
    )
    fix = (
        f"run kubectl -n {volcano.namespace} patch deployment {volcano.release}-controllers --type=json "
        f"-p '{json.dumps(operations, separators=(',', ':'))}' and then set "
        f"volcano.controller.schedulerNames: [{', '.join([*known, *missing])}]"
    )
    first = next(policy for policy in policies if scheduler_name(policy) in missing)
    compilation.report.note(PLAIN_PODS_NEED_CONTROLLER, ("policies", first), message, fix)


def _admission_version(compilation: Compilation) -> str | None:
    kubernetes, path = compilation.spec.kubernetes.upstream, ("volcano", "routing")
    version = next((version for version in ADMISSION_VERSIONS if kubernetes.has(f"mutating-policy-{version}")), None)
    if version is None:
        message = f"Kubernetes {kubernetes.version.line} has no MutatingAdmissionPolicy to route pods with"
        compilation.report.note(UNSUPPORTED_KEY, path, message, "upgrade, or name the scheduler in each workload")
    elif version != "v1":
        message = f"MutatingAdmissionPolicy is off by default on Kubernetes {kubernetes.version.line}"
        fix = (
            "start the API server with --feature-gates=MutatingAdmissionPolicy=true "
            f"--runtime-config={kinds.ADMISSION_GROUP}/{version}=true; "
            "on v1.36 or later, set kubernetes.version instead"
        )
        compilation.report.note(MANUAL_STEP, path, message, fix)
    return version
