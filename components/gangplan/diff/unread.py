"""What the files hold besides the objects that are compared: patches, templates, other tools' settings."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any

from gangplan.diff.clusters import ClusterPair
from gangplan.diff.edits import is_same
from gangplan.diff.loading import Source
from gangplan.inputs import Input
from gangplan.inputs.files import File
from gangplan.inputs.products import wrapped_confs
from gangplan.kube import kinds
from gangplan.kube.objects import ObjectId, list_items
from gangplan.source.tree import Map, plain


def unread_edits(old: Source, new: Source, pairs: Sequence[ClusterPair]) -> Iterator[tuple[str, bool]]:
    """Each file that differs in such a part, and whether it bears on scheduling."""
    sides = (old, _origins(pair.before for pair in pairs)), (new, _origins(pair.after for pair in pairs))
    inputs = (*old.loaded.inputs, *new.loaded.inputs)
    unchecked = {name for each in inputs for entry in each.left_out for name in entry.files}
    for name in sorted({*old.files, *new.files}):
        one, other = (_unread(source.files.get(name), read) for source, read in sides)
        if not is_same(one, other):
            files = [source.files[name] for source in (old, new) if name in source.files]
            is_manifest = any(isinstance(each, dict) and "apiVersion" in each for each in (*one, *other))
            is_ours = any(file.named or file.subjects or file.is_kustomization for file in files)
            yield files[-1].name, is_manifest or is_ours or any(file.name in unchecked for file in files)


def _unread(file: File | None, read: Set[object]) -> list[Any]:
    if file is None or any(_origin(conf) in read for conf in wrapped_confs(file).values()):
        return []
    if file.parsed.findings:
        return [file.data]
    return [plain(each) for each in _items(file.parsed.documents) if not (_is_node(each) or _origin(each) in read)]


def _items(documents: Iterable[Any]) -> Iterator[Any]:
    for document in filter(None, documents):
        items = document if isinstance(document, list) else list_items(document)
        yield from items if len(items) == 1 and items[0] is document else _items(items)


def _is_node(document: Any) -> bool:
    return isinstance(document, dict) and ObjectId.of(document).group_kind == kinds.NODE


def _origins(inputs: Iterable[Input]) -> set[object]:
    return {_origin(resource.raw) for each in inputs for resource in each.cluster.resources}


def _origin(document: Any) -> object:
    """Where a document starts in its file, which is the same for a copy that the loader has made."""
    mark = next(iter(document.marks.values()), None) if isinstance(document, Map) else None
    return (mark.name, mark.line, mark.column) if mark else id(document)
