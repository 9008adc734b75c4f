"""Fields that the API server refuses or drops."""

from gangplan.findings import Severity
from gangplan.kube.names import is_label_key, is_label_value
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.objects.schema import schema_findings
from gangplan.rules.objects.values import Cause
from gangplan.view.cluster import Cluster
from gangplan.view.known_kinds import known_objects

_VALIDATION = "kubernetes:staging/src/k8s.io/apimachinery/pkg/apis/meta/v1/validation/validation.go"
_HIGHEST_USER_PRIORITY = 1_000_000_000


@rule(
    "field-unknown",
    Severity.ERROR,
    summary="An object has a field that is misspelt or in the wrong place.",
    reason="kubectl refuses the object. Helm and other clients apply it, and the API server drops the field.",
    sources=sources.FIELD_UNKNOWN,
)
def field_unknown(cluster: Cluster) -> Findings:
    yield from schema_findings(cluster)[Cause.UNKNOWN]


@rule(
    "field-not-in-version",
    Severity.ERROR,
    summary="An object has a field that belongs to another version of the scheduler.",
    reason="This version's CRD does not have the field, so it is refused or dropped like any unknown one.",
    sources=sources.FIELD_NOT_IN_VERSION,
)
def field_not_in_version(cluster: Cluster) -> Findings:
    yield from schema_findings(cluster)[Cause.OTHER_VERSION]


@rule(
    "field-invalid",
    Severity.ERROR,
    summary="A field is missing, has the wrong type, or has a value that is not allowed.",
    reason="The API server checks each field against the CRD. "
    "A duration gets past it as text, and then cannot be read.",
    sources=sources.FIELD_INVALID,
)
def field_invalid(cluster: Cluster) -> Findings:
    yield from schema_findings(cluster)[Cause.INVALID]


@rule(
    "field-needs-quotes",
    Severity.ERROR,
    summary="A label, annotation or other text is written so that YAML reads a number or a boolean.",
    reason="Go reads 1, 08, 1e3, yes and off as numbers and booleans, and the API server wants a string.",
    sources=["kubernetes:staging/src/k8s.io/apimachinery/pkg/apis/meta/v1/types.go"],
)
def field_needs_quotes(cluster: Cluster) -> Findings:
    yield from schema_findings(cluster)[Cause.NOT_TEXT]


@rule(
    "quantity-invalid",
    Severity.ERROR,
    summary="An amount is not a Kubernetes quantity.",
    reason="A quantity is a number with a suffix such as m, G or Gi. There is no GB, and the API server refuses it.",
    sources=["kubernetes:staging/src/k8s.io/apimachinery/pkg/api/resource/quantity.go"],
)
def quantity_invalid(cluster: Cluster) -> Findings:
    yield from schema_findings(cluster)[Cause.NOT_A_QUANTITY]


@rule(
    "label-invalid",
    Severity.ERROR,
    summary="A label, or the key of an annotation, has a form that Kubernetes does not allow.",
    reason="A value has at most 63 letters, digits, dashes, dots and underscores. A key may add one DNS prefix.",
    sources=[_VALIDATION],
)
def label_invalid(cluster: Cluster) -> Findings:
    form = "at most 63 letters, digits, dashes, dots and underscores, with a letter or digit at each end"
    for resource, _ in known_objects(cluster):
        for key, label in resource.labels.entries().items():
            if not is_label_key(key):
                yield FindingAt(
                    label, f"{resource.id}: {key} cannot be the key of a label", f"after any prefix/, use {form}"
                )
            elif not is_label_value(label.text):
                yield FindingAt(label, f"{resource.id}: {label.text} cannot be the value of label {key}", f"use {form}")
        for key, annotation in resource.annotations.entries().items():
            if not is_label_key(key.lower()):
                message = f"{resource.id}: {key} cannot be the key of an annotation"
                yield FindingAt(annotation, message, f"after any prefix/, use {form}")


@rule(
    "priority-class-refused",
    Severity.ERROR,
    summary="A PriorityClass takes a name or value that is kept for the system, or is a second global default.",
    reason="Kubernetes keeps the prefix system- and values above one billion for itself, and allows one default.",
    sources=[
        "kubernetes:pkg/apis/scheduling/validation/validation.go",
        "kubernetes:plugin/pkg/admission/priority/admission.go",
    ],
)
def priority_class_refused(cluster: Cluster) -> Findings:
    default = None
    for resource, known in sorted(known_objects(cluster), key=lambda each: each[0].name):
        name = resource.name
        if known.name != "PriorityClass" or name in known.release.product.priority_classes:
            continue
        if name.startswith("system-"):
            yield FindingAt(resource.metadata["name"], f"priority class {name} starts with system-", "rename it")
        if (value := resource["value"].integer(0)) > _HIGHEST_USER_PRIORITY:
            message = f"priority class {name} has the value {value}, which is kept for system pods"
            yield FindingAt(resource["value"], message, f"use {_HIGHEST_USER_PRIORITY} or less")
        if resource["globalDefault"].boolean(False) and (default := default or name) != name:
            message = f"priority classes {default} and {name} are both the global default"
            yield FindingAt(resource["globalDefault"], message, "set globalDefault on one of them only")
