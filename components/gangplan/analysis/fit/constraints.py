"""From what a PodGroup asks of the network to the domains that would do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gangplan.analysis.domains import Domain
from gangplan.analysis.fit.spaces import Division
from gangplan.kube import keys
from gangplan.kube.field import Field
from gangplan.view.cluster import Cluster, per_cluster


class Constraint(NamedTuple):
    division: Division
    at: Field
    is_certain: bool = True
    """Whether the scheduler is known to enforce it."""


def level_word(level: str) -> str:
    return "node" if level == keys.HOSTNAME else level.rpartition("/")[2]


def division_of(word: str, domains: Sequence[Domain]) -> Division:
    return Division(word, [(domain.name, domain.nodes) for domain in domains])


def shared_division(cluster: Cluster, key: tuple[str, int], make: Callable[[], Division]) -> Division:
    """One object for each level, so that what is worked out for it is shared."""
    made = _divisions(cluster)
    return made[key] if key in made else made.setdefault(key, make())


@per_cluster
def _divisions(cluster: Cluster) -> dict[tuple[str, int], Division]:
    return {}
