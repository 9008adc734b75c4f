"""An explanation for a person. Long lists are cut short, and say how to see the rest."""

from collections.abc import Iterable

from gangplan.explain import Explanation
from gangplan.explain.text.demand import demand_section
from gangplan.explain.text.evictions import eviction_section
from gangplan.explain.text.queues import queue_section
from gangplan.explain.text.schedulers import scheduler_section
from gangplan.explain.text.topologies import topology_section
from gangplan.explain.text.workloads import workload_section
from gangplan.inputs import Unchecked, UsedVersion
from gangplan.reporting.layout import Section, line, rendered
from gangplan.reporting.unchecked import unchecked_lines


def as_text(
    explanation: Explanation,
    versions: Iterable[UsedVersion],
    unchecked: Iterable[Unchecked] = (),
    *,
    width: int,
    in_full: bool,
) -> str:
    """With colours, which click removes when the output is no terminal. `in_full` adds each PodGroup as YAML."""
    sections: tuple[Section, ...] = (
        [line(f"On {used}", "dim") for used in versions],
        *queue_section(explanation.queues),
        *demand_section(explanation),
        *topology_section(explanation.topologies),
        *workload_section(explanation.workloads, in_full=in_full),
        *eviction_section(explanation),
        *scheduler_section(explanation.schedulers),
        [line(each, "yellow") for each in unchecked_lines(unchecked)],
    )
    return rendered(sections, width)
