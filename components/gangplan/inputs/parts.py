"""Files as parts of a cluster: a file by itself, or all the files of a Kustomize overlay."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from gangplan.catalogue import product
from gangplan.findings import Finding, listing
from gangplan.inputs import signs
from gangplan.inputs.charts import CHART_SOURCES, Chart, charts_in
from gangplan.inputs.coverage import bears_on_scheduling, is_judged
from gangplan.inputs.files import File
from gangplan.inputs.kustomize import Change, Kustomization, Tree, is_patch
from gangplan.inputs.open_values import NAME, OpenValue
from gangplan.inputs.products import scheduler_configured_by, wrapped_confs, wrapped_values
from gangplan.inputs.templates import FILE_IS_TEMPLATE, placeholders_in, read_template
from gangplan.inputs.unchecked import Unchecked
from gangplan.kube.field import Resource
from gangplan.kube.kinds import GroupKind
from gangplan.kube.objects import objects_in
from gangplan.source.locate import locate
from gangplan.source.reader import DUPLICATE_KEY, UNKNOWN_TAG
from gangplan.source.tree import Map

_BUILD_IT = "pipe the build in: kustomize build OVERLAY | gangplan check -"
_RENDER_IT = "fill it in and pipe it in, as with envsubst < FILE | gangplan check -"
_RENDER_CHART = "pipe the chart in: helm template CHART -f VALUES | gangplan check -"
_PATCH = f"a patch is not judged alone; {_BUILD_IT}"


@dataclass(eq=False)
class Part:
    place: Path
    resources: list[Resource] = field(default_factory=list)
    subjects: set[str] = field(default_factory=set)
    reading: list[Finding] = field(default_factory=list)
    left_out: list[Unchecked] = field(default_factory=list)
    open_values: list[OpenValue] = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    bases: frozenset[Kustomization] = frozenset()
    listed: frozenset[GroupKind] = frozenset()
    unread: frozenset[GroupKind] = frozenset()
    """Both are as in a `Cluster`."""

    @classmethod
    def joined(cls, parts: Iterable["Part"]) -> "Part":
        whole = cls(Path())
        for part in parts:
            whole.resources.extend(part.resources)
            whole.subjects.update(part.subjects)
            whole.reading.extend(part.reading)
            whole.left_out.extend(part.left_out)
            whole.open_values.extend(part.open_values)
            whole.charts.extend(part.charts)
            whole.listed |= part.listed
            whole.unread |= part.unread
        return whole

    @cached_property
    def judged(self) -> Sequence[Resource]:
        return list(filter(is_judged, self.resources))

    def add_wrapped(self, by_product: Mapping[str, Map]) -> None:
        self.resources.extend(map(Resource, by_product.values()))
        self.subjects.update(by_product)

    def leave_out(self, kind: str, why: str, file: str, count: int = 1) -> None:
        if count:
            self.left_out.append(Unchecked(kind, count, why, (file,)))


def parts_of(files: Sequence[File], declared: Container[GroupKind]) -> list[Part]:
    """`declared` are the user's own kinds of workload."""
    tree = Tree(files)
    read = {file: _left_out(file, "patch", _PATCH) if tree.holds_as_patch(file) else _read(file) for file in files}
    sources = [each for part in read.values() for each in part.resources if each.id.group_kind in CHART_SOURCES]
    by_file = {file: _with_charts(file, part, sources) for file, part in read.items()}
    for file, parts in by_file.items():
        for part in parts:
            _add_placeholders(file, part, declared)
    overlays = [_overlay(each, by_file, declared) for each in tree.overlays]
    taken = {file for each in tree.overlays for file in each.files}
    return [*overlays, *(part for file, parts in by_file.items() if file not in taken for part in parts)]


def _read(file: File) -> Part:
    path = Path(file.name)
    if not file.is_source_of_yaml and (confs := wrapped_confs(file)):  # the rules report what does not parse
        return Part(path, list(map(Resource, confs.values())), set(confs))
    if file.is_source_of_yaml or (parsed := read_template(file)) is None:
        return _left_out(file, "template", "render it and pipe the result in")
    part = Part(path, subjects=set(file.subjects))
    if path.name == "Chart.yaml":
        templates = path.with_name("templates")
        part.leave_out("chart template", _RENDER_CHART, str(templates), len(list(templates.rglob("*.y*ml"))))
    for document in parsed.documents:
        _add(file, document, part)
    # CloudFormation and MkDocs have tags of their own, and their files may well mention a scheduler.
    broken = {each.rule for each in parsed.findings}
    is_another_tools = broken == {UNKNOWN_TAG.id} and not part.resources
    if file.named or (part.subjects and not is_another_tools):
        part.reading.extend(parsed.findings)
    elif not is_another_tools and broken - {DUPLICATE_KEY.id}:
        why = "it cannot be read in full; name it on the command line to see why"
        part.leave_out("file", why, file.name, int(file.may_bear_on_scheduling))
    return part


def _add(file: File, document: Any, part: Part) -> None:
    if is_patch(document):
        part.leave_out("patch", _PATCH, file.name, int(file.may_bear_on_scheduling))
    elif values := wrapped_values(document):
        part.add_wrapped(values)
    elif file.is_kustomization:
        return
    elif _is_json_schema(document):
        part.subjects.clear()  # it only describes them
    elif objects := list(objects_in([document])):
        part.resources.extend(map(Resource, objects))
    elif (name := scheduler_configured_by(document)) and not product(name).signs.conf_keys:
        part.leave_out("configuration", f"{product(name).name}'s own scheduler configuration is not judged", file.name)
    elif file.subjects and isinstance(document, Mapping) and bears_on_scheduling(document):
        part.leave_out("values", f"gangplan does not know what they are for; {_RENDER_CHART}", file.name)


def _is_json_schema(document: Any) -> bool:
    """A document that a schema describes may have `$schema` too, but with that schema's own address."""
    return isinstance(document, Mapping) and "//json-schema.org/" in str(document.get("$schema"))


def _left_out(file: File, kind: str, why: str) -> Part:
    part = Part(Path(file.name))
    part.leave_out(kind, why, file.name, int(file.may_bear_on_scheduling))
    return part


def _with_charts(file: File, part: Part, sources: Sequence[Resource]) -> list[Part]:
    """A second install of one product in a file is a part of its own, with its own version."""
    holders = part.resources
    if file.is_kustomization:
        holders = [Resource(each) for each in file.parsed.documents if isinstance(each, Mapping)]
    parts = [part]
    for chart in [chart for holder in holders for chart in charts_in(holder, sources)]:
        is_another = chart.product and any(chart.product == each.product for each in part.charts)
        if is_another:
            parts.append(Part(Path(str(chart.version.position))))
        _add_chart(file, chart, parts[-1] if is_another else part)
    if file.subjects:
        part.leave_out("patch", _PATCH, file.name, sum(map(_patches_in, part.resources)))
    return parts


def _add_chart(file: File, chart: Chart, part: Part) -> None:
    values = wrapped_values(chart.values, chart)
    if not (chart.product or values or chart.name in signs.WORKLOAD_CHARTS or bears_on_scheduling(chart.values)):
        return
    part.charts.append(chart)
    part.reading.extend(chart.reading)
    part.subjects.update(filter(None, [chart.product]))
    part.add_wrapped(values)
    if chart.values and not values:
        part.leave_out("values", f"those of the chart {chart.name} are not judged; {_RENDER_CHART}", file.name)
    why = f"the chart {chart.name} takes them from elsewhere; {_RENDER_CHART}"
    part.leave_out("values", why, file.name, len(chart.elsewhere))


def _patches_in(resource: Resource) -> int:
    """Those that Flux or Argo CD applies."""
    if not resource.id.group.endswith((".toolkit.fluxcd.io", "argoproj.io")):
        return 0
    spec = resource["spec"]["template"]["spec"] or resource["spec"]
    holders = [spec, *(each["kustomize"] for each in (spec["source"], *spec["sources"], *spec["postRenderers"]))]
    return sum(len(list(each["patches"])) for each in holders)


def _add_placeholders(file: File, part: Part, declared: Container[GroupKind]) -> None:
    is_ours = part.subjects or b"schedulerName" in file.data
    judged = (each for each in part.resources if is_judged(each, declared))
    if is_ours and (found := [value for each in judged for value in placeholders_in(each)]):
        placeholders = listing(dict.fromkeys(value.why for value in found))
        message = f"this file is a template, so nothing is concluded from {placeholders}"
        place = found[0].line or locate(found[0].body, found[0].path)
        part.reading.append(FILE_IS_TEMPLATE.finding(message, _RENDER_IT, place))
        part.leave_out("template", f"what depends on its placeholders is not judged; {_RENDER_IT}", file.name)
        part.open_values.extend(value._replace(why=f"has the placeholder {value.why}") for value in found)


def _overlay(overlay: Kustomization, by_file: Mapping[File, Sequence[Part]], declared: Container[GroupKind]) -> Part:
    parts = (part for file in overlay.files for part in by_file.get(file, ()))
    whole = replace(Part.joined(parts), place=Path(overlay.file.name).parent, bases=frozenset(overlay.included))
    if not any(file.subjects for file in overlay.files):
        return whole
    named = {entry.files for entry in whole.left_out if entry.kind == "patch"}
    for each in overlay.included:
        whole.leave_out("remote base", f"nothing is fetched; {_BUILD_IT}", each.file.name, len(each.remote_bases))
        for patch in each.patches:
            whole.leave_out("patch", _PATCH, patch.file.name, int((patch.file.name,) not in named))
    changes = [change for each in overlay.included for patch in each.patches for change in patch.changes]
    judged = [each for each in whole.resources if is_judged(each, declared)]
    whole.open_values.extend(_changed_by(overlay, changes, judged))
    if any(change.kind in ("HelmRelease", "Application") for change in changes):
        return replace(whole, charts=[replace(chart, is_patched=True) for chart in whole.charts])
    return whole


def _changed_by(
    overlay: Kustomization, changes: Sequence[Change], resources: Sequence[Resource]
) -> Iterator[OpenValue]:
    for change in changes:
        yield from (OpenValue(each.raw, change.path, "is patched") for each in filter(change.applies_to, resources))
    if any(each.renames for each in overlay.included[1:]):  # so two objects of one name may well end up with two
        counts = Counter(each.id for each in resources)
        yield from (OpenValue(each.raw, NAME, "is renamed") for each in resources if counts[each.id] > 1)
