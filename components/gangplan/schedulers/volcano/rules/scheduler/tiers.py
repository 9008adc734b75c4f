"""What the grouping of plugins into tiers does to admission and eviction."""

from collections.abc import Iterable

from gangplan.findings import Severity, listing
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.analysis.admission import admission
from gangplan.schedulers.volcano.analysis.eviction_fixes import best_action, edits_for, hindrance
from gangplan.schedulers.volcano.analysis.voting import STRANDING, Eviction, evictions
from gangplan.schedulers.volcano.rules.scope import whole_confs
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf
from gangplan.view.cluster import Cluster

_SESSION = "volcano:pkg/scheduler/framework/session_plugins.go"


def _evictions(conf: SchedulerConf) -> list[Eviction]:
    both = [*evictions(conf, across_queues=False), *evictions(conf, across_queues=True)]
    return [each for each in both if each.is_certain]


@rule(
    "admission-check-skipped",
    Severity.WARNING,
    summary="A plugin that admits jobs is in an earlier tier than another, which is then never asked.",
    reason="The first tier in which a plugin permits a job ends the vote.",
    sources=[_SESSION],
)
def admission_skipped(cluster: Cluster) -> Findings:
    for conf in whole_confs(cluster):
        vote = admission(conf)
        # A later sla loses nothing: it only ever permits.
        skipped = [use for use in vote.skipped if use.name != "sla" and use.name not in _names(vote.asked)]
        if vote.asked and skipped:
            last = [use for use in vote.asked if use.tier == vote.asked[-1].tier]
            decider = f"{listing(_names(last))} in tier {last[0].tier + 1}"
            message = f"enqueue never asks {listing(_names(skipped))}, as {decider} decides first"
            yield FindingAt(skipped[0].entry, message, f"put {listing(_names([*last, *skipped]))} in one tier")


@rule(
    "eviction-blocked",
    Severity.WARNING,
    summary="An eviction action is listed, but the plugins leave it no victim.",
    reason="One plugin must say that a job is starving, and one must offer victims. gang offers only spare pods.",
    sources=[_SESSION, "volcano:pkg/scheduler/plugins/gang/gang.go"],
)
def eviction_blocked(cluster: Cluster) -> Findings:
    for conf in whole_confs(cluster):
        blockers = (hindrance(cluster, each) for each in _evictions(conf))
        yield from (FindingAt(*each) for each in {each.fix: each for each in blockers if each}.values())


@rule(
    "eviction-protection-bypassed",
    Severity.WARNING,
    summary="The plugins that choose victims are in different tiers, so one tier evicts what another protects.",
    reason="The first tier that offers a victim decides alone. If it offers none, the next starts from every pod.",
    sources=[_SESSION],
)
def protection_bypassed(cluster: Cluster) -> Findings:
    for conf in whole_confs(cluster):
        leaky = [(each, leaks) for each in _evictions(conf) if not each.blocker and (leaks := _leaks(each))]
        if leaky:
            effects = "; ".join(f"{each.name} can evict {listing(leaks)}" for each, leaks in leaky)
            voters = [use for each, _ in leaky for ballot in each.ballots for use in ballot.voters]
            fix = f"put {listing(_names(voters), most=10)} in one tier"
            # In one tier gang's protection holds, and would stop the evictions that got past it.
            stopped = (each for each, _ in leaky if "gang-minimum" in each.leaks)
            edits = (edit for each in stopped for edit in edits_for(best_action(cluster, each)))
            fix = "; ".join(dict.fromkeys([fix, *edits]))
            message = f"tiers choose victims one at a time, so their protections do not add up: {effects}"
            yield FindingAt(leaky[0][0].ballots[1].voters[0].entry, message, fix)


@rule(
    "eviction-vote-restarts",
    Severity.INFO,
    summary="Three or more plugins of a tier choose victims, so a later one can undo what the earlier ones protect.",
    reason="When the plugins so far each offer pods on a node but none in common, the next starts from every pod. "
    "This is not reported where it would take a system pod.",
    sources=[_SESSION],
)
def vote_restarts(cluster: Cluster) -> Findings:
    for conf in whole_confs(cluster):
        for eviction in _evictions(conf):
            likely = (each for each in eviction.restarts if len(set(_names(each.after)) - {"conformance"}) > 1)
            if not eviction.blocker and not _leaks(eviction) and (restart := next(likely, None)):
                effect = f"{eviction.name} can evict what they spare"
                message = f"when {restart}, {restart.at.name} starts again, and {effect}"
                others = "on voters other than gang until two are left beside it"
                fix = f"list conformance first, and set {eviction.gang_switch}: false {others}"
                yield FindingAt(restart.at.entry, message, fix)


def _leaks(eviction: Eviction) -> list[str]:
    shields = eviction.conf.release.product.shields
    return [shields[name].about for name in eviction.leaks]


@rule(
    "eviction-unchecked",
    Severity.WARNING,
    summary="An eviction action takes no account of priorities, of shares, or of a plugin that is meant to limit it.",
    reason="Jobs can then evict one another in turn. The gang actions ask fewer plugins, and heed no switch.",
    sources=[_SESSION, "volcano:pkg/scheduler/actions/gangreclaim/gangreclaim.go"],
)
def eviction_unchecked(cluster: Cluster) -> Findings:
    for conf in whole_confs(cluster):
        for eviction in _evictions(conf):
            if not eviction.blocker and not eviction.gang_blocker:
                yield from _without_order(eviction)
                yield from _unheard(eviction)


def _without_order(eviction: Eviction) -> Findings:
    at, is_across = eviction.conf.root["actions"], eviction.action.across_queues
    orders = ("queue-share",) if is_across else ("priority", "job-share", "time-division")
    if any(map(eviction.is_shielded, (*orders, "extender"))):
        return
    if is_across and eviction.action.by_gangs:
        why = (
            "gangreclaim does not ask proportion or drf" if {"proportion", "drf"} & eviction.conf.plugins.keys() else ""
        )
        message = f"{why or 'no plugin holds gangreclaim to the shares'}, so it evicts from any queue"
        yield FindingAt(at, message, "use capacity in place of proportion, and give each queue a deserved share")
    elif is_across:
        message = f"no plugin holds {eviction.name} to the queues' shares, so it evicts from any queue"
        yield FindingAt(at, message, "use capacity or proportion, without enableReclaimable: false")
    else:
        message = f"no plugin holds {eviction.name} to priorities, so any job evicts any other in its queue"
        yield FindingAt(at, message, "use the priority plugin, without enablePreemptable: false")


def _unheard(eviction: Eviction) -> Findings:
    """What holds for the plain action, and not for its gang-aware twin."""
    plain = eviction.plain
    instead = f"use {plain.name} with {plain.gang_switch}: false on gang, at the cost that {STRANDING}"
    for use in eviction.conf.uses if plain.name != eviction.name else ():
        if not use.known or use.known.spares.get(plain.name) in (None, "gang-minimum", "queue-share"):
            continue
        if use.name == "drf" and "priority" in eviction.conf.plugins and not use.entry[plain.gang_switch]:
            continue  # it is there to order jobs
        switch = use.switch_against(plain.action.victims or "")
        if use.provides(plain.action.victims or "") and eviction.name not in use.known.spares:
            shield = eviction.conf.release.product.shields[use.known.spares[plain.name]]
            message = f"{eviction.name} does not ask {use.name}, so it can evict {shield.about}"
            yield FindingAt(use.entry, message, f"do without the vote of {use.name}; or {instead}")
        elif switch and eviction.name in use.known.spares and plain.name not in eviction.conf.actions:
            message = f"{eviction.name} asks {use.name} whatever {switch} says"
            yield FindingAt(use.entry[switch], message, f"remove {switch}; or {instead}")


def _names(uses: Iterable[PluginUse]) -> list[str]:
    return list(dict.fromkeys(use.name for use in uses))
