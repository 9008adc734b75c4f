"""Every edit that it takes for a configuration to evict, since one edit alone seldom does."""

from collections.abc import Iterator

from gangplan.findings import listing
from gangplan.schedulers.volcano.analysis.voting import Blocker, Eviction, plain_eviction
from gangplan.schedulers.volcano.view.deployments import is_only_scheduler
from gangplan.schedulers.volcano.view.scheduler_conf import QUEUE_PLUGINS, PluginUse, SchedulerConf
from gangplan.view.cluster import Cluster


def eviction_fix(cluster: Cluster, conf: SchedulerConf, *, across_queues: bool) -> str:
    """What to change so that a job can evict across queues, or else inside its own."""
    return whole_fix(cluster, plain_eviction(conf, across_queues=across_queues))


def hindrance(cluster: Cluster, eviction: Eviction) -> Blocker | None:
    """What keeps a listed action from evicting gangs."""
    blocker = eviction.blocker or eviction.gang_blocker
    return blocker._replace(fix=whole_fix(cluster, eviction)) if blocker else None


def whole_fix(cluster: Cluster, eviction: Eviction) -> str:
    best = best_action(cluster, eviction)
    voters = [use for ballot in best.ballots for use in ballot.voters if use.name != "drf"]
    judge = _judge(best)
    names = dict.fromkeys(use.name for use in (*voters, judge) if use)
    is_split = len({judge.tier if judge else 0, *(use.tier for use in voters)}) > 1
    return "; ".join([*edits_for(best), *[f"put {listing(names, most=10)} in the first tier"] * is_split])


def best_action(cluster: Cluster, eviction: Eviction) -> Eviction:
    """The one to evict with from the same queues. Beside other schedulers, gangreclaim would evict their pods too."""
    may_change = eviction.action.by_gangs or not eviction.action.across_queues or is_only_scheduler(cluster)
    return (eviction.by_gangs if may_change else None) or eviction.plain


def edits_for(eviction: Eviction) -> list[str]:
    """What it takes for this action to evict a gang, once its voters are in one tier."""
    return [*_action_edits(eviction), *_plugin_edits(eviction)]


def _action_edits(eviction: Eviction) -> Iterator[str]:
    actions, name, plain = eviction.conf.actions, eviction.name, eviction.plain.name
    if name not in actions:
        yield f"replace {plain} with {name} in actions" if plain in actions else f"add {name} to actions"
    elif name != plain and plain in actions:
        yield f"remove {plain} from actions"
    if eviction.enqueue_blocker:
        yield "remove enqueue, which keeps out the job that would evict"


def _plugin_edits(eviction: Eviction) -> Iterator[str]:
    gang, judge = eviction.conf.plugins.get("gang"), _judge(eviction)
    if not gang:
        yield "add the gang plugin"
    elif switch := gang.switch_against("JobStarving"):
        yield f"remove {switch} from gang"
    if not judge:
        yield f"add {' or '.join(_judges(eviction))} to the first tier"
    elif switch := judge.switch_against(eviction.action.victims or ""):
        yield f"remove {switch} from {judge.name}"
    if eviction.is_shielded("job-share"):
        yield f"set {eviction.gang_switch}: false on drf"
    if eviction.is_shielded("gang-minimum") or not (gang or eviction.action.by_gangs):
        yield eviction.unshielding


def _judges(eviction: Eviction) -> tuple[str, ...]:
    """The plugins that know who has the better claim."""
    return QUEUE_PLUGINS if eviction.action.across_queues else ("priority",)


def _judge(eviction: Eviction) -> PluginUse | None:
    return next((use for use in eviction.conf.uses if use.name in _judges(eviction)), None)
