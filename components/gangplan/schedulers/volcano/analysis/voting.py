"""How a configuration's tiers choose victims.

The vote goes tier by tier, and the first tier with an answer is final. "None" is not an answer: the next tier
starts again from every pod. So a plugin's protection holds only if every tier that votes has it. Inside a tier too,
the next plugin starts again when those before it each offer pods but have none in common.

preempt and reclaim go pod by pod and node by node. The gang actions go domain by domain: they sort the jobs there,
spare pods first, and evict down that list until all the waiting pods fit. A job's minimum is taken only if the vote
offers every pod that it has in the domain.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gangplan.catalogue import Action
from gangplan.findings import listing
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS, PluginUse, SchedulerConf

STRANDING = "an evicted gang can keep some of its pods, which hold their GPUs and do no work"


class Blocker(NamedTuple):
    """A setting that prevents eviction. Others may stand behind it: `eviction_fixes` has the whole fix."""

    at: Field
    reason: str
    fix: str


@dataclass(eq=False)
class Restart:
    """Where a tier's vote can start again, and forget what its earlier voters spared."""

    after: Sequence[PluginUse]
    """The earlier voters that spare any pods."""
    at: PluginUse
    shields: Sequence[str]
    """Those that still hold."""

    def __str__(self) -> str:
        return f"{listing(use.name for use in self.after)} each offer pods on a node but none in common"


@dataclass(eq=False)
class Ballot:
    """One tier's vote on victims."""

    tier: int
    voters: Sequence[PluginUse]
    shields: Sequence[str]
    """Keys of the catalogue's `shields`. The tier offers the pods that have none of them."""
    restarts: Sequence[Restart]


@dataclass(eq=False)
class Eviction:
    """One action that evicts pods to make room for a waiting job."""

    conf: SchedulerConf
    name: str
    action: Action
    ballots: Sequence[Ballot]

    def evicts(self, shields: Collection[str] = ()) -> bool:
        """Whether a whole tier can agree on a pod with these shields, as `{"gang-minimum"}` for an ordinary gang's."""
        return not self.blocker and any(set(ballot.shields).isdisjoint(shields) for ballot in self.ballots)

    @property
    def restarts(self) -> list[Restart]:
        return [restart for ballot in self.ballots for restart in ballot.restarts]

    def exception_for(self, shields: Collection[str]) -> str:
        """The clause that a promise to spare such a pod needs, if a restart can break it."""
        return next((f", unless {each}" for each in self.restarts if set(each.shields).isdisjoint(shields)), "")

    @property
    def conditions(self) -> list[str]:
        """For each tier in turn, when it offers a pod, in words."""
        known, conditions = self.conf.release.product.shields, []
        for ballot in self.ballots:
            words = [known[name].evictable for name in ballot.shields]
            conditions.append(listing(words, most=len(known)) or "it is in the way")
            for restart in ballot.restarts:
                words = [known[name].evictable for name in restart.shields]
                conditions.append(f"{restart}, and {listing(words, most=len(known)) or 'it is on that node'}")
        return conditions

    @property
    def is_certain(self) -> bool:
        """False if a plugin that gangplan does not know may vote too."""
        return self.conf.is_stock

    @property
    def plain(self) -> "Eviction":
        """preempt or reclaim, whichever evicts from the same queues."""
        return _eviction(self.conf, _plain_action(self.action.across_queues))

    @property
    def by_gangs(self) -> "Eviction | None":
        """gangpreempt or gangreclaim, if the release has it and the queue plugin can vote in it."""
        release, is_across = self.conf.release, self.action.across_queues
        if not release.has("gang-eviction") or (is_across and "capacity" not in self.conf.plugins):
            return None
        return _eviction(self.conf, f"gang{_plain_action(is_across)}")

    @property
    def breaks_gangs(self) -> bool:
        """Whether it takes single pods out of a job's minimum."""
        return not self.action.by_gangs and self.evicts({"gang-minimum"})

    @property
    def leaks(self) -> list[str]:
        """The shields that one tier has and another lacks."""
        return [name for name in self.conf.release.product.shields if self.is_shielded(name) and self.evicts({name})]

    @property
    def gang_switch(self) -> str:
        """The switch that takes gang, or any other plugin, out of this vote."""
        switches = self.conf.release.product.switches
        return next(name for name, each in switches.items() if self.action.victims in each.gates)

    def is_shielded(self, shield: str) -> bool:
        """Whether any tier has the shield."""
        return any(shield in ballot.shields for ballot in self.ballots)

    @property
    def blocker(self) -> Blocker | None:
        """What keeps it from evicting any pod at all."""
        if not any(use.provides("JobStarving") for use in self.conf.uses):
            return self._nobody("JobStarving", "says which jobs wait for room", "gang")
        if not self.ballots:
            usual = "capacity or proportion" if self.action.across_queues else "priority"
            return self._nobody(self.action.victims or "", "chooses victims", usual)
        return None

    @property
    def gang_blocker(self) -> Blocker | None:
        """What keeps it to the pods above a job's minimum, of which most gangs have none."""
        if self.blocker or self.evicts({"gang-minimum"}):
            return None
        if self.action.by_gangs:
            reason = f"{self.name} has allowWholeBundle: false, so it evicts no pod of a job's minimum"
            return Blocker(self.conf.action_settings(self.name)["allowWholeBundle"].field, reason, self.unshielding)
        spared = f"any pod of a job's minimum{self.exception_for({'gang-minimum'})}"
        reason = f"the gang plugin keeps {self.name} from evicting {spared}, and most gangs have no other pods"
        return Blocker(self.conf.plugins["gang"].entry, reason, self.unshielding)

    @property
    def unshielding(self) -> str:
        """The edit that lets it take a job's minimum."""
        if self.action.by_gangs:
            return "remove allowWholeBundle"
        return f"set {self.gang_switch}: false on gang, at the cost that {STRANDING}"

    @property
    def enqueue_blocker(self) -> Blocker | None:
        """What keeps a job from being admitted, and so from evicting, just when there is no room for it."""
        for use in admission(self.conf).asked:
            if use.name == "overcommit":
                when = "the nodes are full and it needs more than the overcommit plugin's margin"
            elif use.name in QUEUE_PLUGINS and not self.action.across_queues:
                when = "its queue holds its limit, or the whole cluster, in the minimums of other jobs"
            elif use.name in QUEUE_PLUGINS and use.provides("Hierarchy"):
                when = "a parent of its queue is full"
            else:
                continue
            reason = f"the enqueue action keeps a job out when {when}, and {self.name} acts only for admitted jobs"
            return Blocker(self.conf.root["actions"], reason, "remove enqueue from actions")
        return None

    def _nobody(self, callback: str, task: str, usual: str) -> Blocker:
        reason = f"{self.name} evicts nothing, as no plugin {task}"
        for use in self.conf.uses:
            is_off_for_cause = use.name == "gang" and callback == self.action.victims
            if use.has(callback) and not is_off_for_cause and (switch := use.switch_against(callback)):
                return Blocker(use.entry[switch], f"{reason}: {use.name} has {switch}: false", f"remove {switch}")
        return Blocker(self.conf.root["actions"], reason, f"add the {usual} plugin")


def evictions(conf: SchedulerConf, *, across_queues: bool) -> list[Eviction]:
    """The listed actions that evict across queues, or else inside one."""
    return [
        _eviction(conf, name)
        for name, action in conf.known_actions.items()
        if action.victims and action.across_queues == across_queues
    ]


def plain_eviction(conf: SchedulerConf, *, across_queues: bool) -> Eviction:
    """reclaim or else preempt, as it would work if it were listed."""
    return _eviction(conf, _plain_action(across_queues))


def eviction_blocker(conf: SchedulerConf, *, across_queues: bool) -> Blocker | None:
    """What keeps every job from evicting across queues, or else inside its own."""
    if listed := evictions(conf, across_queues=across_queues):
        return listed[0].blocker if all(each.blocker for each in listed) else None
    action = _plain_action(across_queues)
    return Blocker(conf.root["actions"], f"the scheduler's actions do not include {action}", f"add {action} to actions")


def _plain_action(across_queues: bool) -> str:
    return "reclaim" if across_queues else "preempt"


def _eviction(conf: SchedulerConf, name: str) -> Eviction:
    action, ballots = conf.release.product.actions[name], []
    is_partial = action.by_gangs and name in conf.actions and not conf.action_settings(name)["allowWholeBundle"].value
    own = (action.spares, "gang-minimum" if is_partial else None)
    for index, tier in enumerate(conf.tiers):
        if voters := [use for use in tier if use.provides(action.victims or "")]:
            spared = [use.known.spares.get(name) if use.known else None for use in voters]
            restarts = list(_restarts(action, voters, spared))
            ballots.append(Ballot(index, voters, _distinct(*own, *spared), restarts))
    return Eviction(conf, name, action, ballots)


def _restarts(action: Action, voters: Sequence[PluginUse], spared: Sequence[str | None]) -> Iterator[Restart]:
    """A voter that spares nothing beyond what the action does offers every pod, and so disagrees with nobody."""
    choosy: dict[str, PluginUse] = {}
    for index, shield in enumerate(spared[:-1]):
        if shield and shield != action.spares and shield not in choosy:
            choosy[shield] = voters[index]
            if len(choosy) > 1:
                yield Restart([*choosy.values()], voters[index + 1], _distinct(action.spares, *spared[index + 1 :]))


def _distinct(*shields: str | None) -> list[str]:
    return list(dict.fromkeys(filter(None, shields)))
