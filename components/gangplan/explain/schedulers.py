"""What each scheduler really runs with, defaults included."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gangplan.explain.focus import Focus
from gangplan.explain.shards import shard_policy
from gangplan.schedulers.kai.names import KAI_SCHEDULER
from gangplan.schedulers.kai.view.shards import Shard, shards
from gangplan.schedulers.volcano.analysis.effective import effective_flags, effective_policy
from gangplan.schedulers.volcano.analysis.voting import admission
from gangplan.schedulers.volcano.view.deployments import Scheduler, schedulers
from gangplan.source.passwords import without_url_passwords
from gangplan.view.cluster import Cluster


@dataclass(eq=False)
class SchedulerSummary:
    name: str
    scheduler: str
    configuration: Mapping[str, Any] | None
    """In the shape of a spec's policy."""
    flags: Mapping[str, Any]
    changed: Mapping[str, Any]
    """The part of `configuration` and `flags` that is not the default."""
    admission: Sequence[str] = ()
    """The plugins that are asked whether a job may enter its queue."""
    rejected: str | None = None
    """Why it refuses its file. `configuration` is then the built-in one."""


def describe_schedulers(cluster: Cluster, focus: Focus) -> list[SchedulerSummary]:
    serving = (each for each in schedulers(cluster) if not focus.is_narrowed or focus.volcano_names & {*each.names})
    of_kai = (_kai(cluster, shard) for shard in shards(cluster) if not focus.is_narrowed or focus.uses_kai)
    return [*sorted(map(_volcano, serving), key=lambda each: each.name), *of_kai]


def _volcano(scheduler: Scheduler) -> SchedulerSummary:
    conf = scheduler.conf
    changed = effective_policy(conf, defaults=False) if conf else {}
    return SchedulerSummary(
        name=", ".join(scheduler.names),
        scheduler="volcano",
        configuration=effective_policy(conf) if conf else None,
        flags=without_url_passwords(effective_flags(scheduler)),
        changed=changed | {"flags": without_url_passwords(effective_flags(scheduler, defaults=False))},
        admission=[use.name for use in admission(conf.in_effect).asked] if conf else (),
        rejected=conf.rejection if conf else None,
    )


def _kai(cluster: Cluster, shard: Shard) -> SchedulerSummary:
    known = cluster.releases["kai"].only(cluster.releases["kai"].product.flags)
    written = sorted(shard.spec["args"].text_map.items())
    flags = {name: without_url_passwords(value) for name, value in written if name in known}
    return SchedulerSummary(
        name=f"{KAI_SCHEDULER}-{shard.name}",
        scheduler="kai",
        configuration=shard_policy(shard.spec, cluster.releases["kai"]),
        flags=flags,
        changed=shard_policy(shard.spec, cluster.releases["kai"], defaults=False) | {"flags": flags},
    )
