"""KAI's actions that evict."""

from collections.abc import Sequence

from gangplan.schedulers.kai.why.evictions.actions import Consolidation, Preempt, Reclaim
from gangplan.schedulers.kai.why.evictions.settings import Settings
from gangplan.usage import Job
from gangplan.why.evictions.action import Action

_ACTIONS = {each.name: each for each in (Consolidation, Preempt, Reclaim)}


def kai_actions(job: Job) -> Sequence[Action]:
    settings = Settings(job)
    return [_ACTIONS[name](settings) for name in settings.actions if name in _ACTIONS]
