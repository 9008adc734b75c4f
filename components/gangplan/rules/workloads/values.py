"""Values of scheduling keys that cannot be read."""

from gangplan.catalogue import Argument, product
from gangplan.findings import Severity, did_you_mean
from gangplan.kube.go_values import GO_BOOLEANS, parse_duration, parse_integer
from gangplan.registry import SCHEDULERS
from gangplan.rules import sources
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.rules.workloads.findings import title
from gangplan.view.cluster import Cluster
from gangplan.view.places import Places
from gangplan.view.workloads import workloads


@rule(
    "scheduling-value-invalid",
    Severity.ERROR,
    summary="A scheduling label or annotation has a value that cannot be read.",
    reason="The controller that makes the PodGroup logs it, and then uses the default or gives up.",
    sources=sources.SCHEDULING_VALUE_INVALID,
)
def scheduling_value_invalid(cluster: Cluster) -> Findings:
    known = {key: each for name in SCHEDULERS for key, each in product(name).typed_keys.items()}
    for workload in workloads(cluster):
        fields = {field.path: (key, field) for _, key, field in Places.of(workload).written()}
        for key, field in fields.values():
            if field.text and key in known and (fix := _value_fix(known[key], field.text)):
                yield FindingAt(field, f"{title(workload)} has {key}: {field.text}, which cannot be read", fix)


def _value_fix(known: Argument, text: str) -> str | None:
    if known.choices and text not in known.choices:
        return did_you_mean(text, known.choices, f"write {' or '.join(known.choices)}")
    if known.type == "bool" and text not in GO_BOOLEANS:
        return 'write "true" or "false"'
    if known.type == "duration" and parse_duration(text) is None:
        return "write a duration with a unit, such as 90s or 5m"
    return "write a whole number" if known.type == "int" and parse_integer(text) is None else None
