"""The schedulers' topologies as `topologies`, where a name stands for one topology on all of them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from gangplan.importer.readings import EXTERNAL, Choice, Reading, on_scheduler, written
from gangplan.importer.scheduler import FoundTopology, Levels, SchedulerImporter
from gangplan.kube.field import Resource
from gangplan.source.tree import KeyPath
from gangplan.view.cluster import Cluster


class Topologies:
    def __init__(self, cluster: Cluster, in_use: Collection[str]) -> None:
        self._cluster, self._in_use = cluster, in_use
        found: defaultdict[str, dict[str, FoundTopology]] = defaultdict(dict)
        for scheduler in SchedulerImporter.registered().values():
            for name, part in scheduler.topologies(cluster).items():
                found[name][scheduler.name] = part
        self.parts = dict(sorted(found.items()))
        """By the topology's name, and then the scheduler's."""

    def levels(self, name: str) -> dict[str, str]:
        """Each level's name by its label. One scheduler may have a level, or a name for one, that another lacks."""
        parts = [each.levels for each in self.parts.get(name, {}).values()]
        names = {label: level for each in reversed(parts) for label, level in each.items() if level != label}
        return {label: names.get(label, label) for label in max(parts, key=len, default={})}

    def levels_on(self, scheduler: str) -> Levels:
        return {name: self.levels(name) for name, parts in self.parts.items() if scheduler in parts}

    def choices(self) -> Iterator[Choice]:
        together = [name for name, parts in self.parts.items() if any(each.shares_objects for each in parts.values())]
        yield from (self._readings([name]) for name in self.parts if name not in together)
        if together:
            yield self._readings(together)
        for scheduler in SchedulerImporter.registered().values():
            for name, labels in scheduler.named_topologies(self._cluster).items():
                if name not in self.parts:
                    entry = EXTERNAL | on_scheduler(scheduler.name, self._in_use) | {"levels": labels}
                    yield [Reading({("topologies", name): entry})]

    def _readings(self, names: Sequence[str]) -> Choice:
        parts = [(name, part) for name in names for part in self.parts[name].values()]
        for attempt in range(max(len(part.readings) for _, part in parts)):
            entries: dict[KeyPath, Any] = {("topologies", name): self._entry(name) for name in names}
            claims: list[Resource] = []
            for name, part in parts:
                settings, objects = part.readings[min(attempt, len(part.readings) - 1)]
                entries["topologies", name] |= {"ignore": part.ignore, **settings}
                claims += objects
            yield Reading({path: written(entry) for path, entry in entries.items()}, claims)
        yield Reading({("topologies", name): EXTERNAL | written(self._entry(name)) for name in names})

    def _entry(self, name: str) -> dict[str, Any]:
        first, *others = self.parts[name]
        levels = [
            label if level == label else {"name": level, "label": label} for label, level in self.levels(name).items()
        ]
        return ({} if others else on_scheduler(first, self._in_use)) | {"levels": levels}
