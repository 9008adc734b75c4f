"""Pools that differ in the value of one label, folded into one pool with `each`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from gangplan.importer.ranges import by_number
from gangplan.spec.node_pools import name_stem


@dataclass(eq=False)
class Pool:
    labels: Mapping[str, str]
    each: tuple[tuple[str, tuple[str, ...]], ...]
    count: int
    names: Sequence[str]
    """`count` of them for each combination of values, in order."""

    @property
    def implied_name(self) -> str | None:
        """The name under which its nodes would have their real names, without their being listed."""
        keys, values = [key for key, _ in self.each], (values for _, values in self.each)
        stems = (name_stem("", dict(zip(keys, combination, strict=True))) for combination in product(*values))
        endings = [f"{stem}-{index}" for stem in stems for index in range(self.count)]
        name = self.names[0].removesuffix(endings[0])
        return name if [name + ending for ending in endings] == list(self.names) else None


def folded(pools: Sequence[Pool]) -> Sequence[Pool]:
    """Fold the pools of one type of node. Each round takes the label that leaves the fewest pools."""
    keys = sorted({key for pool in pools for key in pool.labels})
    while len(fewest := min((_folded_by(key, pools) for key in keys), key=len, default=pools)) < len(pools):
        pools = fewest
    return pools


def _folded_by(key: str, pools: Sequence[Pool]) -> Sequence[Pool]:
    alike: defaultdict[object, list[Pool]] = defaultdict(list)
    for pool in pools:
        can_fold = key in pool.labels and ".." not in pool.labels[key]  # which would read as a mistyped range
        others = frozenset(entry for entry in pool.labels.items() if entry[0] != key)
        alike[(others, pool.each, pool.count) if can_fold else pool].append(pool)
    return [_joined(key, each) if len(each) > 1 else each[0] for each in alike.values()]


def _joined(key: str, pools: Sequence[Pool]) -> Pool:
    pools = sorted(pools, key=lambda pool: by_number(pool.labels[key]))
    first = pools[0]
    return Pool(
        {other: value for other, value in first.labels.items() if other != key},
        ((key, tuple(pool.labels[key] for pool in pools)), *first.each),
        first.count,
        [name for pool in pools for name in pool.names],
    )
