"""Which plugins decide whether a job enters its queue. They go tier by tier, and the first answer is final."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from gangplan.kube.quantity import Resources
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf


@dataclass(eq=False)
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
