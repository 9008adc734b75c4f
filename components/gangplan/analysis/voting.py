"""How a configuration's tiers admit jobs and choose victims.

Both go tier by tier, and the first tier with an answer is final. For victims, "none" is not an answer: the next tier
starts again from every pod. So a plugin's protection holds only if every tier that votes has it.
"""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import NamedTuple

from gangplan.catalogue import Action
from gangplan.findings import listing
from gangplan.kube.field import Field
from gangplan.kube.quantity import Resources
from gangplan.records import record
from gangplan.view.queues import VolcanoQueue
from gangplan.view.scheduler_conf import QUEUE_PLUGINS, PluginUse, SchedulerConf


class Hindrance(NamedTuple):
    """A setting that prevents eviction."""

    at: Field
    reason: str
    fix: str


@record
class Admission:
    """Who is asked whether a job may enter its queue. Without the enqueue action nobody is, and all jobs enter."""

    asked: Sequence[PluginUse]
    skipped: Sequence[PluginUse]


def admission(conf: SchedulerConf) -> Admission:
    voters = [use for use in conf.uses if use.provides("JobEnqueueable")]
    if "enqueue" not in conf.actions:
        return Admission((), voters)
    last_tier = min((use.tier for use in voters if use.known and not use.known.abstains), default=len(conf.tiers))
    return Admission([use for use in voters if use.tier <= last_tier], [use for use in voters if use.tier > last_tier])


def overcommitted(size: Resources, overcommit: PluginUse) -> Resources:
    """How much that plugin admits to nodes of this size."""
    factor = Decimal(str(overcommit.argument("overcommit-factor")))
    return {name: amount * factor for name, amount in size.items() if factor.is_finite()}


@record
class Ballot:
    """One tier's vote on victims."""

    tier: int
    voters: Sequence[PluginUse]
    shields: Sequence[str]
    """Keys of the catalogue's `shields`. The tier offers the pods that have none of them."""


@record
class Eviction:
    """One action that evicts pods to make room for a waiting job."""

    conf: SchedulerConf
    name: str
    action: Action
    ballots: Sequence[Ballot]

    def evicts(self, shields: Collection[str] = ()) -> bool:
        """Whether a pod with these shields can be a victim, as `{"gang-minimum"}` for a pod of an ordinary gang."""
        return not self.hindrance and any(set(ballot.shields).isdisjoint(shields) for ballot in self.ballots)

    @property
    def conditions(self) -> list[str]:
        """For each tier in turn, when it offers a pod, in words."""
        shields = self.conf.release.product.shields
        words = ([shields[name].evictable for name in ballot.shields] for ballot in self.ballots)
        return [listing(each, most=len(shields)) or "it is in the way" for each in words]

    @property
    def is_certain(self) -> bool:
        """False if a plugin that gangplan does not know may vote too."""
        return self.conf.is_stock

    @property
    def plain(self) -> "Eviction":
        """preempt or reclaim, whichever has the same reach."""
        return _eviction(self.conf, _plain_action(self.action.across_queues))

    @property
    def gang_switch(self) -> str:
        """The switch that takes gang, or any other plugin, out of this vote."""
        switches = self.conf.release.product.switches
        return next(name for name, each in switches.items() if self.action.victims in each.gates)

    def is_shielded(self, shield: str) -> bool:
        """Whether any tier has the shield."""
        return any(shield in ballot.shields for ballot in self.ballots)

    @property
    def hindrance(self) -> Hindrance | None:
        """What keeps it from evicting any pod at all."""
        if not any(use.provides("JobStarving") for use in self.conf.uses):
            return self._nobody("JobStarving", "says which jobs wait for room", "gang")
        if not self.ballots:
            usual = "capacity or proportion" if self.action.across_queues else "priority"
            return self._nobody(self.action.victims or "", "chooses victims", usual)
        return None

    @property
    def gang_hindrance(self) -> Hindrance | None:
        """What keeps it to the pods above a job's minimum, of which most gangs have none."""
        if self.hindrance or self.evicts({"gang-minimum"}):
            return None
        reason = f"gang keeps {self.name} from evicting any pod of a job's minimum, and most gangs have no other pods"
        return Hindrance(self.conf.plugins["gang"].entry, reason, f"set {self.gang_switch}: false on gang")

    @property
    def enqueue_hindrance(self) -> Hindrance | None:
        """What keeps a job from being admitted, and so from evicting, just when there is no room for it."""
        for use in admission(self.conf).asked:
            if use.name == "overcommit":
                when = "the nodes are full and it needs more than overcommit's margin"
            elif use.name in QUEUE_PLUGINS and not self.action.across_queues:
                when = "its queue holds its limit, or the whole cluster, in the minimums of other jobs"
            elif use.name in QUEUE_PLUGINS and use.provides("Hierarchy"):
                when = "a parent of its queue is full"
            else:
                continue
            reason = f"enqueue keeps a job out when {when}, and {self.name} acts only for admitted jobs"
            return Hindrance(self.conf.root["actions"], reason, "remove enqueue from actions")
        return None

    def _nobody(self, callback: str, task: str, usual: str) -> Hindrance:
        reason = f"{self.name} evicts nothing, as no plugin {task}"
        for use in self.conf.uses:
            is_off_for_cause = use.name == "gang" and callback == self.action.victims
            if use.has(callback) and not is_off_for_cause and (switch := use.switch_against(callback)):
                return Hindrance(use.entry[switch], f"{reason}: {use.name} has {switch}: false", f"remove {switch}")
        return Hindrance(self.conf.root["actions"], reason, f"add the {usual} plugin")


def evictions(conf: SchedulerConf, *, across_queues: bool) -> list[Eviction]:
    """The listed actions that evict across queues, or else inside one."""
    return [
        _eviction(conf, name)
        for name, action in conf.known_actions.items()
        if action.victims and action.across_queues == across_queues
    ]


def eviction_hindrance(conf: SchedulerConf, *, across_queues: bool) -> Hindrance | None:
    """What keeps every job from evicting across queues, or else inside its own."""
    if listed := evictions(conf, across_queues=across_queues):
        return listed[0].hindrance if all(each.hindrance for each in listed) else None
    action = _plain_action(across_queues)
    return Hindrance(conf.root["actions"], f"actions has no {action}", f"add {action} to actions")


def claimant_hindrance(conf: SchedulerConf, queue: VolcanoQueue) -> Hindrance | None:
    """What keeps this queue from taking anything back, where other queues could."""
    if not conf.provides("capacity", "Preemptive"):
        return None
    share = _shared_resources(queue)
    if not share and not conf.plugins["capacity"].argument("ancestorReclaimLevel"):
        reason = f"under capacity a queue reclaims only up to what it deserves, and {queue.name} deserves nothing"
        return Hindrance(queue.spec["deserved"], reason, f"set deserved on {queue.name}")
    if not conf.release.has("reclaim-by-any-resource") and (missing := _unshared_basics(queue)):
        reason = (
            f"on {conf.release} a pod reclaims only if all that it requests is within its queue's share, "
            f"and {queue.name} deserves no {' or '.join(missing)}"
        )
        fix = f"add {listing(missing)} to deserved, or use {conf.release.needs('reclaim-by-any-resource')}"
        return Hindrance(queue.spec["deserved"], reason, fix)
    return None


def victim_hindrance(queue: VolcanoQueue) -> Hindrance | None:
    """What keeps other queues from taking anything from this one."""
    if queue.spec["reclaimable"].boolean(True):
        return None
    return Hindrance(queue.spec["reclaimable"], f"{queue.name} has reclaimable: false", "set reclaimable: true")


def unprotected_in(conf: SchedulerConf, queue: VolcanoQueue) -> list[str]:
    """The resources in which a queue with a share counts as above it as soon as it runs anything."""
    if conf.release.has("share-of-listed-resources") or not conf.provides("capacity", "Reclaimable"):
        return []
    return _unshared_basics(queue) if queue.deserved and not victim_hindrance(queue) else []


def _shared_resources(queue: VolcanoQueue) -> set[str]:
    return {name for amounts in (queue.deserved, queue.guarantee) for name, amount in amounts.items() if amount > 0}


def _unshared_basics(queue: VolcanoQueue) -> list[str]:
    """Every pod requests these two."""
    return [name for name in ("cpu", "memory") if name not in _shared_resources(queue)]


def _plain_action(across_queues: bool) -> str:
    return "reclaim" if across_queues else "preempt"


def _eviction(conf: SchedulerConf, name: str) -> Eviction:
    action, ballots = conf.release.product.actions[name], []
    for index, tier in enumerate(conf.tiers):
        if voters := [use for use in tier if use.provides(action.victims or "")]:
            shields = [action.spares, *(use.known.spares.get(name) for use in voters if use.known)]
            ballots.append(Ballot(index, voters, list(dict.fromkeys(filter(None, shields)))))
    return Eviction(conf, name, action, ballots)
