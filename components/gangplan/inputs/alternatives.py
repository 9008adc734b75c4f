"""Which parts belong to one cluster. A repository often holds several clusters, or several ways to install one.

Files do not say where they are applied, so this goes by what they define and by the names of their folders.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from gangplan.inputs import signs
from gangplan.inputs.parts import Part
from gangplan.inputs.products import values_kinds
from gangplan.kube import kinds
from gangplan.kube.field import Resource
from gangplan.kube.objects import normalised

_CLUSTERS = re.compile(r"clusters|envs?|environments|overlays|regions|sites|stages")
_EXAMPLES = re.compile(r"docs?|examples?|samples?")
"""In either, each folder stands alone."""
_SHARED = re.compile(r"_?(all|bases?|common|components|global|shared)")
_ENVIRONMENT = re.compile(
    r"(?<![a-z])(dev(elopment)?|prod(uction)?|prd|stag(e|ing)|stg|test|qa|uat|cluster-\w+)(?![a-z])"
)
_TENANT = re.compile(r"(?<![a-z])(app|namespace|project|team|tenant|user)s?(?![a-z])")

_Paths = Mapping[Part, tuple[str, ...]]


class Group(NamedTuple):
    place: Path | None
    """What sets it apart from the others, if there are any."""
    parts: Sequence[Part]


class _Definition(NamedTuple):
    entry: str
    part: Part
    resource: Resource | None
    """None for a chart, or for the base of an overlay."""


def clusters_among(parts: Sequence[Part]) -> list[Group]:
    """What belongs to none of the alternatives is in each of them."""
    paths = {part: Path(os.path.abspath(part.place)) for part in parts}  # noqa: PTH100 (links keep their names)
    if len(set(paths.values())) < 2:
        return [Group(None, parts)]
    top = Path(os.path.commonpath(paths.values()))
    return _groups({part: path.relative_to(top).parts for part, path in paths.items()}, top.parts[-2:])


def _groups(paths: _Paths, folders: tuple[str, ...]) -> list[Group]:
    """`paths` lead from the last of `folders` to each part."""
    entries: dict[str, dict[Part, tuple[str, ...]]] = defaultdict(dict)
    for part, path in paths.items():
        entries[path[0] if path else "."][part] = path[1:]
    apart = set(_clashing(entries, folders)) if len(entries) > 1 else set()
    if _CLUSTERS.fullmatch(folders[-1]) or _EXAMPLES.fullmatch(folders[-1]):
        inner_folders = (name for name, own in entries.items() if any(path or part.bases for part, path in own.items()))
        apart.update(name for name in inner_folders if not _SHARED.fullmatch(name))
    shared: list[Part] = []
    groups: list[Group] = []
    for name, own in entries.items():
        inner = _groups(own, (*folders, name)) if any(own.values()) else [Group(None, list(own))]
        if name in apart or len(inner) > 1:
            part, below = next(iter(own.items()))
            place = part.place.parents[len(below) - 1] if 0 < len(below) <= len(part.place.parents) else part.place
            groups += [Group(each.place or place, each.parts) for each in inner]
        else:
            shared += own
    if len(groups) < 2:
        return [Group(None, list(paths))]
    return [Group(each.place, [*each.parts, *shared]) for each in groups]


def _clashing(entries: Mapping[str, _Paths], folders: tuple[str, ...]) -> Iterator[str]:
    """The files and folders that cannot be meant for the same cluster as one beside them."""
    by_identity = defaultdict(list)
    for name, parts in entries.items():
        for identity, definition in (each for part in parts for each in _definitions(name, part)):
            by_identity[identity].append(definition)
    stand_alone = _CLUSTERS.fullmatch(folders[-1]) or any(map(_EXAMPLES.fullmatch, folders))
    is_in_a_cluster = any(map(_CLUSTERS.fullmatch, folders[:-1])) or any(map(_ENVIRONMENT.fullmatch, folders))
    is_one_cluster = is_in_a_cluster or _TENANT.fullmatch(folders[-1])
    clashes = Counter[tuple[str, str]]()
    for definitions in by_identity.values():
        if len(by_entry := {each.entry: each for each in definitions}) < 2:
            continue
        resources = [each.resource for each in definitions if each.resource]
        if _is_install(definitions[0].resource):
            yield from by_entry
        elif _are_alike(resources):
            continue
        elif stand_alone or resources[0].id.group_kind == kinds.NODE or _are_environments(by_entry):
            yield from by_entry
        elif not (is_one_cluster or any(map(_TENANT.search, by_entry))):
            paths = [path for name, each in by_entry.items() if (path := entries[name][each.part])]
            if len(set(paths)) < len(paths):  # east/queues.yaml and west/queues.yaml
                yield from by_entry
            else:
                clashes.update(pairwise(by_entry))
    # An oversight repeats an object or two. Another cluster repeats most of them.
    sizes = {name: sum(len(part.judged) for part in parts) for name, parts in entries.items()}
    for pair, count in clashes.items():
        if count > 1 and 2 * count > max(sizes[name] for name in pair):
            yield from pair


def _are_environments(names: Collection[str]) -> bool:
    return len({found[0] for name in names if (found := _ENVIRONMENT.search(name.lower()))}) > 1


def _definitions(entry: str, part: Part) -> Iterator[tuple[Hashable, _Definition]]:
    yield from ((each.id, _Definition(entry, part, each)) for each in part.judged)
    installs = [*part.bases, *(chart.product for chart in part.charts if chart.product)]
    yield from ((each, _Definition(entry, part, None)) for each in installs)


def _is_install(resource: Resource | None) -> bool:
    """Defined twice, such a thing is no oversight: it belongs to another way to install, or to another cluster."""
    if resource is None:
        return True
    if (kind := resource.id.group_kind) == kinds.DEPLOYMENT:
        return bool(signs.DEPLOYMENT.search(resource.name))
    return kind in (kinds.CONFIG_MAP, *values_kinds()) or kinds.facts_of(kind).is_installation


def _are_alike(resources: Sequence[Resource]) -> bool:
    first, *others = ((normalised(each.raw), each["status"]["allocatable"].resources) for each in resources)
    return all(each == first for each in others)
