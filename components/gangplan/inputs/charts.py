"""Helm charts that Flux, Argo CD or Kustomize installs: which chart, at which version, and with which values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gangplan.findings import Finding
from gangplan.inputs import signs
from gangplan.inputs.files import File
from gangplan.inputs.templates import read_template
from gangplan.kube.field import Field, Resource
from gangplan.source.reader import Parsed
from gangplan.source.scalars import read_plain
from gangplan.source.tree import Block, Map, Mark, Seq, new_map, value_at

HELM_RELEASE = ("helm.toolkit.fluxcd.io", "HelmRelease")
APPLICATION = ("argoproj.io", "Application")
APPLICATION_SET = ("argoproj.io", "ApplicationSet")
CHART_INSTALLERS = (HELM_RELEASE, APPLICATION, APPLICATION_SET)
CHART_SOURCES = (("source.toolkit.fluxcd.io", "OCIRepository"), ("source.toolkit.fluxcd.io", "HelmChart"))


@dataclass(eq=False)
class Chart:
    name: str
    version: Field
    values: Map
    elsewhere: Sequence[Field] = ()
    """What names further values, which are not read."""
    reading: Sequence[Finding] = ()
    """The findings about values that are kept as text."""
    is_patched: bool = False

    @property
    def product(self) -> str | None:
        return signs.PRODUCTS_BY_CHART.get(self.name)

    @property
    def is_whole(self) -> bool:
        """Whether `values` are all that it gets, so that a key which they lack has its default."""
        return not (self.elsewhere or self.reading or self.is_patched)


def charts_in(resource: Resource, sources: Sequence[Resource]) -> Iterator[Chart]:
    """`sources` are what a HelmRelease's `chartRef` can name."""
    spec = resource["spec"]
    if resource.id.group_kind == HELM_RELEASE:
        yield _flux(spec, sources)
    elif resource.id.group_kind in (APPLICATION, APPLICATION_SET):
        spec = spec["template"]["spec"] if resource.id.group_kind == APPLICATION_SET else spec
        for source in list(spec["sources"]) or [spec["source"]]:
            if source["chart"] or source["helm"] or source["repoURL"].text.startswith("oci://"):
                yield _argo(source)
    for chart in resource["helmCharts"]:
        elsewhere = [*filter(None, [chart["valuesFile"]]), *chart["additionalValuesFiles"]]
        yield Chart(chart["name"].text, chart["version"], _map(chart["valuesInline"].raw), elsewhere)


def _flux(spec: Field, sources: Sequence[Resource]) -> Chart:
    chart, reference = spec["chart"]["spec"], spec["chartRef"]
    named = [each for each in sources if (each.id.kind, each.name) == (reference["kind"].text, reference["name"].text)]
    if named:  # each cluster's folder may have its own
        chart = max(named, key=lambda each: len(_folders_of(each) & _folders_of(spec)))["spec"]
    name = chart["chart"].text or chart["url"].text or reference["name"].text
    version = chart["version"] or chart["ref"]["semver"] or chart["ref"]["tag"]
    return Chart(_last_part(name), version, _map(spec["values"].raw), [*spec["valuesFrom"], *chart["valuesFiles"]])


def _argo(source: Field) -> Chart:
    helm = source["helm"]
    elsewhere, reading = [*helm["valueFiles"], *helm["fileParameters"]], list[Finding]()
    values = helm["valuesObject"].raw
    if helm["values"].text and values is None:  # Argo CD reads only one of the two
        parsed = _embedded(helm["values"])
        values, reading = (next(iter(parsed.documents), None), parsed.findings) if parsed else (None, [])
        elsewhere += [] if parsed else [helm["values"]]
    values = _map(values)
    for parameter in helm["parameters"]:
        if not isinstance(parameter.raw, Map) or not (name := parameter["name"].text) or "[" in name:
            elsewhere.append(parameter)
            continue
        path = [part.replace("\\.", ".") for part in re.split(r"(?<!\\)\.", name)]
        values = _set(values, path, _parameter_value(parameter), parameter.raw.marks["name"])
    name = source["chart"].text or source["path"].text.strip("./") or source["repoURL"].text
    return Chart(_last_part(name), source["targetRevision"], values, elsewhere, reading)


def _parameter_value(parameter: Field) -> Any:
    """As `helm --set` types it."""
    text = parameter["value"].text
    if re.fullmatch(r"true|false|null|0|-?[1-9][0-9]*", text.lower()) and not parameter["forceString"].boolean(False):
        return read_plain(text.lower())
    return parameter["value"].raw if isinstance(parameter["value"].raw, Block) else text


def _set(tree: Any, path: Sequence[str], value: Any, mark: Mark) -> Map:
    entries, key = _map(tree), path[0]
    entries[key] = _set(entries.get(key), path[1:], value, mark) if path[1:] else value
    entries.marks[key] = entries.marks.get(key, mark) if path[1:] else mark
    return entries


def _embedded(text: Field) -> Parsed | None:
    """With positions in the file. Only a `|` block has the file's lines; other text is all at its key."""
    key = value_at(text.resource.raw, text.path[:-1]).marks[text.path[-1]]
    is_block = isinstance(text.raw, Block)
    padded = "\n" * (text.raw.mark.line + 1 if is_block else key.line) + text.text
    parsed = read_template(File(key.name, padded.encode(errors="replace")))
    if parsed and not is_block:
        at_key = [replace(each, position=text.position) for each in parsed.findings]
        return Parsed([_all_at(each, key) for each in parsed.documents], at_key)
    return parsed


def _all_at(tree: Any, mark: Mark) -> Any:
    if not isinstance(tree, Map | Seq):
        return str(tree) if isinstance(tree, Block) else tree
    inner: Any = tree
    for key in inner.marks:
        inner[key], inner.marks[key] = _all_at(inner[key], mark), mark
    return tree


def _map(tree: Any) -> Map:
    return new_map(tree if isinstance(tree, Map) else None)


def _last_part(path: str) -> str:
    return path.rstrip("/").rpartition("/")[2]


def _folders_of(field: Field) -> set[Path]:
    """Its file, and the folders that it is in."""
    return {Path(place.file), *Path(place.file).parents} if (place := field.position) else set()
