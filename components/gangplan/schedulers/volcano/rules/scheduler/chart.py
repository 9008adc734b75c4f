"""Values for Volcano's Helm chart, which has no schema to refuse any."""

from collections.abc import Iterator

from gangplan.catalogue import Argument
from gangplan.findings import Severity, nearest
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.rules.wording import expected, in_other_versions, shown
from gangplan.schedulers.volcano.view.chart import chart_values, scheduler_values
from gangplan.view.cluster import Cluster

_VALUES = "volcano:installer/helm/chart/volcano/values.yaml"
_TEMPLATES = "volcano:installer/helm/chart/volcano/templates/scheduler.yaml"


def _written(cluster: Cluster) -> Iterator[tuple[str, Field, Argument | None]]:
    """The values that say something: the chart's own file is full of empty ones."""
    for values in chart_values(cluster):
        for section, known in cluster.releases["volcano"].product.chart_values.items():
            entries = values[section].entries().items()
            said = ((key, field) for key, field in entries if field.raw not in (None, "", [], {}))
            yield from ((f"{section}.{key}", field, known.fields.get(key)) for key, field in said)


@rule(
    "chart-value-ignored",
    Severity.ERROR,
    summary="A value for Volcano's chart is misspelt, in the wrong section, too new, or read by no template.",
    reason="Helm passes any key to a chart that has no schema, and the templates do not look at it.",
    sources=[_VALUES, _TEMPLATES],
)
def value_ignored(cluster: Cluster) -> Findings:
    release = cluster.releases["volcano"]
    sections = {key: name for name, section in release.product.chart_values.items() for key in section.fields}
    for key, field, known in _written(cluster):
        message = f"the chart of {release} ignores {key}"
        if advice := in_other_versions(known, release):
            yield FindingAt(field, message, advice.fix)
        elif known and known.inert and field.value != known.default:
            yield FindingAt(field, f"{message}: it declares the value, but no template uses it", "remove it")
        elif not known and (match := nearest(key.partition(".")[2], sections, cutoff=0.85)):
            yield FindingAt(field, message, f"did you mean {sections[match]}.{match}?", unknown_to=release)
        elif not known:
            fix = "remove it: the chart has no such value"
            yield FindingAt(field, message, fix, Severity.WARNING, unknown_to=release)
    for values in chart_values(cluster):
        for key, field in values.entries().items():
            if key in sections:
                yield FindingAt(field, f"the chart ignores {key} at the top level", f"move it under {sections[key]}")
            elif (section := nearest(key, sections.values(), cutoff=0.8)) and section != key:
                yield FindingAt(field, f"the chart ignores {key}", f"did you mean {section}?", unknown_to=release)
        override = values["custom"]["scheduler_config_override"]
        if override.text and values not in scheduler_values(cluster):
            message = "the chart ignores custom.scheduler_config_override while custom.scheduler_enable is false"
            yield FindingAt(override, message, "remove it", Severity.WARNING)


@rule(
    "chart-value-wrong-type",
    Severity.ERROR,
    summary="A value for Volcano's chart has a type that its template cannot use.",
    reason="The scheduler's override must be text and the controller's a map. To Helm, the string false is true.",
    sources=[_TEMPLATES, "volcano:installer/helm/chart/volcano/templates/controllers.yaml"],
)
def wrong_type(cluster: Cluster) -> Findings:
    for key, field, known in _written(cluster):
        if known and cluster.releases["volcano"].version in known.versions and not _fits(field, known):
            fix = f"write {expected(known)}"
            if key.endswith("_config_override"):
                fix = "remove the | after the key" if known.type == "map" else "put a | after the key"
            elif known.type == "bool":
                fix += ", without quotes"
            yield FindingAt(field, f"{key} is {shown(field)}, but the chart needs {expected(known)}", fix)


def _fits(field: Field, known: Argument) -> bool:
    if known.type == "bool":
        return isinstance(field.value, int) or field.value == "true"
    if known.type == "string":
        return bool(field.text)
    return isinstance(field.raw, {"map": dict, "list": list}.get(known.type, object))
