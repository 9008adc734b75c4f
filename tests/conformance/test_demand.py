"""`explain --demand` says what each queue gets and has at least, and the schedulers give just that."""

from itertools import islice

import pytest

from gangplan.explain import Asked, Focus, explain_cluster
from gangplan.plan import plan_value
from tests.conformance.demand.arrivals import Arrivals
from tests.conformance.demand.trees import cases, spec_of
from tests.conformance.recording import confirm, replayed
from tests.conformance.releases import NEWEST_VOLCANO
from tests.conformance.workloads import GPU
from tests.harness.upstream import KAI

VOLCANO_TREES = {
    "derived": 20,
    "capacity+gangreclaim": 11,
    "capacity+reclaim": 10,
    "proportion+reclaim": 8,
    "proportion+gangreclaim": 6,
    "capacity": 3,
    "proportion": 2,
}
TREES = {str(NEWEST_VOLCANO): VOLCANO_TREES, str(KAI[-1]): {"derived": 60}}


def hold_to(source, case, answer, allows_chance=False):
    """Volcano picks among equal nodes by chance, which decides the result where queues share only some of them."""
    cluster = plan_value(spec_of(source, case)).cluster
    explanation = explain_cluster(cluster, Focus.on(cluster), Asked(gpus=case["demand"]))
    notes = (note for each in explanation.demand for note in each.notes)
    is_by_chance = allows_chance and any("which nodes are picked" in note for note in notes)
    is_settled = "churns" not in answer["together"]  # where evictions never end, some GPUs are always changing hands
    for queue in (each for each in explanation.queues if each.name in case["demand"]):
        if is_settled and not is_by_chance:
            assert abs(queue.gets[GPU] - answer["together"][queue.name]) <= 1, (case, answer)
        assert all(held[queue.name] >= queue.at_least[GPU] for held in (answer["together"], *answer["orders"])), case


@pytest.mark.cluster
@pytest.mark.parametrize("source", TREES)
def test_the_scheduler_divides_as_predicted(source, tmp_path):
    trees = [case for policy, count in TREES[source].items() for case in islice(cases(source, policy), count)]
    with Arrivals(source, tmp_path) as arrivals:
        answers = list(map(arrivals.answer, trees))

    confirm("demand", source, trees, answers, may_vary=lambda case: True)
    for case, answer in zip(trees, answers, strict=True):
        hold_to(source, case, answer, allows_chance=True)


@replayed("demand")
def test_the_figures_are_what_the_scheduler_gave(source, case, answer):
    hold_to(source, case, answer)
