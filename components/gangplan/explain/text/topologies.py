"""The topology trees."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from gangplan.explain.scheduler import SchedulerExplanation
from gangplan.explain.text.parts import amounts
from gangplan.explain.text.trees import branches
from gangplan.explain.topologies import LevelSummary, TopologySummary
from gangplan.reporting.layout import Section, heading, indented, line, table

_MOST = 25
_LEVEL_HEADERS = ("level", "domains", "most nodes", "largest gang", "in pods")


def topology_section(topologies: Sequence[TopologySummary]) -> Iterator[Section]:
    for topology in topologies:
        title = SchedulerExplanation.registered()[topology.scheduler].topology_title.format(name=topology.name)
        section: Section = [heading(title), table(_LEVEL_HEADERS, list(map(_level_row, topology.levels)))]
        if any(level.domains for level in topology.levels):
            section += [line(""), _tree(topology)]
        if not topology.complete:
            section.append(indented("The input lacks the nodes or part of the tree, so sizes are missing or too low."))
        yield section


def _level_row(level: LevelSummary) -> Sequence[str]:
    most = max((domain.nodes or 0 for domain in level.domains), default=0)
    count = f"{len(level.domains):,}" if level.domains else ""
    pods = " or ".join(f"{size:,} {name}" for name, size in level.largest_groups.items())
    return level.name, count, f"{most:,}" if most else "", amounts(level.largest_gang), pods


def _tree(topology: TopologySummary) -> RenderableType:
    domains = [(level, domain) for level in topology.levels for domain in level.domains]
    parents: list[int | None] = []
    above: dict[str | None, int] = {}
    for level in topology.levels:  # a name can repeat on another level, so the nearest one above is the parent
        start = len(parents)
        parents += [above.get(domain.parent) for domain in level.domains]
        above |= {domain.name: start + place for place, domain in enumerate(level.domains)}
    rows: list[Sequence[str | Text]] = []
    for branch in branches([domain.name for _, domain in domains], parents, _MOST):
        if branch.item is None:
            rows.append([branch.label, "", "", ""])
        else:
            level, domain = domains[branch.item]
            nodes = "" if domain.nodes is None else f"{domain.nodes:,}"
            rows.append([branch.label, level.name, nodes, amounts(domain.capacity)])
    return table(("domain", "level", "nodes", "capacity"), rows)
