"""The state of one run of the compiler."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from gangplan.catalogue import product
from gangplan.compiler.manifest import Manifest, Owner
from gangplan.compiler.secrets import Secrets
from gangplan.compiler.templates import fill
from gangplan.kube import keys
from gangplan.kube.lineage import ancestors
from gangplan.kube.nodes import Node
from gangplan.kube.objects import ObjectId
from gangplan.registry import SCHEDULERS
from gangplan.source.limits import MAX_NESTING
from gangplan.source.reader import read_text
from gangplan.source.tree import KeyPath, dotted
from gangplan.spec import Queue, Spec, Topology
from gangplan.spec.base import Entry, Model
from gangplan.spec.report import Report
from gangplan.spec.rules import CONFLICTING_SETTINGS, UNKNOWN_REFERENCE, UNSUPPORTED_KEY

_MAX_NESTING = 2 * MAX_NESTING  # the compiler puts the user's values deeper than they were written


class Compilation:
    def __init__(self, spec: Spec, nodes: Sequence[Node], report: Report, secrets: Secrets) -> None:
        self.spec, self.nodes, self.report, self.secrets = spec, nodes, report, secrets
        self.manifests: dict[ObjectId, Manifest] = {}
        self.external: set[tuple[str, str]] = set()
        """Kinds and names that exist, or would but for an error, beyond those that a top section names."""
        self._last_of_entry: defaultdict[KeyPath, dict[ObjectId, None]] = defaultdict(dict)

    def emit(
        self,
        template: str,
        entry: KeyPath,
        /,
        *,
        origins: Mapping[KeyPath, KeyPath] | None = None,
        after: Sequence[ObjectId] = (),
        owner: Owner = Owner.GANGPLAN,
        restated: Sequence[KeyPath] = (),
        **values: Any,
    ) -> Manifest:
        text = fill(template, **{"namespace": None, "labels": None, "annotations": None, **values})
        body = read_text(text, max_nesting=_MAX_NESTING).documents[0]
        earlier = tuple(dict.fromkeys(after))
        manifest = Manifest(ObjectId.of(body), text, body, entry, origins or {}, earlier, owner, tuple(restated))
        if (first := self.manifests.setdefault(manifest.id, manifest)) is not manifest:
            message = f"{manifest.id} is made by both {dotted(first.entry)} and {dotted(entry)}"
            self.report.add(CONFLICTING_SETTINGS, entry, message, "rename one of them")
        elif owner.is_emitted:
            last = self._last_of_entry[entry]
            for needed in earlier:
                last.pop(needed, None)
            last[manifest.id] = None
        return manifest

    def objects_of(self, *entry: str) -> list[ObjectId]:
        """What to wait for until an entry is wholly there. It is empty for an entry that someone else manages."""
        return list(self._last_of_entry.get(entry, ()))

    def is_defined(self, name: str, known: Collection[str], section: str, used_at: KeyPath) -> bool:
        """Report a reference that leads nowhere, unless its target was lost to an error of its own."""
        if name in known:
            return True
        if self.report.is_sound((*section.split("."), name)):
            otherwise = f"define {section}.{name}; with external: true if someone else manages it"
            message = f"{dotted(used_at)} names {name}, which is not in {section}"
            self.report.add(UNKNOWN_REFERENCE, used_at, message, self.report.suggest(name, known, otherwise))
        self.report.damage(used_at)
        return False

    def refuse_keys(self, entry: Model, path: KeyPath, refused: Collection[str], why: str) -> None:
        for key in sorted(entry.given().intersection(refused)):
            self.report.note(UNSUPPORTED_KEY, (*path, key), f"{dotted((*path, key))} {why}", f"remove {key}")

    def refuse_keys_of_others(self, entry: Model, path: KeyPath, schedulers: Collection[str]) -> None:
        """The keys that only a scheduler outside these honours."""
        for other in (product(name) for name in SCHEDULERS if name not in schedulers):
            self.refuse_keys(entry, path, other.own_spec_keys.get(str(path[-2]), ()), f"exists only on {other.name}")

    def is_external(self, entry: Entry, path: KeyPath, *, may_have: Collection[str] = ()) -> bool:
        if entry.external:
            settings = entry.given() - {"external", *may_have}
            self.refuse_keys(entry, path, settings, "would not be applied, because external is true")
        return entry.external

    def has_scheduler(self, scheduler: str, used_at: KeyPath) -> bool:
        if scheduler in self.spec.schedulers:
            return True
        if self.report.is_sound((scheduler,)):
            message = f"{dotted(used_at)} needs {product(scheduler).name}, which the spec does not have"
            self.report.add(UNSUPPORTED_KEY, used_at, message, f"remove it, or add {scheduler} with its version")
        self.report.damage(used_at)
        return False

    @cached_property
    def queue_ancestors(self) -> Mapping[str, list[str]]:
        parents = {name: queue.parent for name, queue in self.spec.queues.items()}
        return {name: ancestors(name, parents) for name in parents}

    @cached_property
    def queue_schedulers(self) -> Mapping[str, str | None]:
        """Every queue that can be named, the built-in ones too. None where the spec does not settle its scheduler."""
        queues, schedulers = self.spec.queues, self.spec.schedulers
        built_in: dict[str, str | None] = {name: each for each in schedulers for name in product(each).queues}

        def stated(name: str) -> str | None:
            return queues[name].scheduler or built_in.get(name) or built_in.get(queues[name].parent or "")

        only = schedulers[0] if len(schedulers) == 1 else None
        return built_in | {
            name: queues[name].scheduler or only or next(filter(None, map(stated, [name, *above])), None)
            for name, above in self.queue_ancestors.items()
        }

    def queues_on(self, scheduler: str) -> dict[str, Queue]:
        return {name: queue for name, queue in self.spec.queues.items() if self.queue_schedulers[name] == scheduler}

    def topologies_on(self, scheduler: str) -> dict[str, Topology]:
        topologies = sorted(self.spec.topologies.items())
        return {name: topology for name, topology in topologies if topology.scheduler in (None, scheduler)}


def ignore_annotations(*silenced: Mapping[str, str]) -> dict[str, str]:
    return {keys.IGNORE_PREFIX + rule: reason for rules in silenced for rule, reason in rules.items()}
