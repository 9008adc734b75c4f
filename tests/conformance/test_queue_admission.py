"""The `queue-` rules refuse exactly the queues that Volcano's CRD and webhook refuse."""

import random

import pytest

from gangplan.catalogue import product
from gangplan.inputs.manifests import cluster_of
from gangplan.rules import check_cluster
from tests.conformance.recording import confirm, replayed
from tests.conformance.workloads import GPU
from tests.harness.api import ApiError
from tests.harness.stand_ins import VOLCANO_QUEUE, create_builtin_queues
from tests.harness.volcano_webhook import volcano_webhook
from tests.harness.waiting import wait_until

TREES = 150
RESOURCES = {"cpu": "cpu", "gpu": GPU, "mem": "memory", "pods": "pods"}


def tree(seed):
    """Queues in the order of creation, each naming its parent by index. Most are close to their parent's bounds."""
    chance = random.Random(seed)
    resources = chance.sample(sorted(RESOURCES), chance.choice((1, 1, 2)))
    keys = [key for key, odds in (("guarantee", 0.4), ("deserved", 0.8), ("capability", 0.7)) if chance.random() < odds]
    is_chain, queues, sizes = chance.random() < 0.1, [], []
    for index in range(7 if is_chain else chance.randint(2, 5)):
        parent = None if index == 0 else index - 1 if is_chain else chance.randrange(index)
        sizes.append(64 if parent is None else sizes[parent] // (1 if is_chain else 2))
        amounts = {key: _amounts(chance, resources, sizes[index], 0.02 if is_chain else 0.15) for key in keys}
        weight = chance.choice((-1, 0, 65535, 65536)) if chance.random() < 0.03 else None
        queue = {"parent": parent, "weight": weight, **amounts}
        queues.append({key: value for key, value in queue.items() if value not in (None, {})})
    return queues


def _amounts(chance, resources, size, odds):
    odd = (None, None, None, None, 0, size - 1, size + 1, size * 2, size * 2 + 1, size - 0.5, -1)
    amounts = {name: chance.choice(odd) if chance.random() < odds else size for name in resources}
    return {name: amount for name, amount in amounts.items() if amount is not None}


def manifests(queues, prefix="q"):
    def quantities(queue, key):
        return {RESOURCES[name]: f"{n}Gi" if name == "mem" else str(n) for name, n in queue.get(key, {}).items()}

    for index, queue in enumerate(queues):
        spec = {key: quantities(queue, key) for key in ("deserved", "capability") if key in queue}
        spec |= {"guarantee": {"resource": quantities(queue, "guarantee")}} if "guarantee" in queue else {}
        spec |= {"parent": f"{prefix}{queue['parent']}"} if "parent" in queue else {}
        spec |= {"weight": queue["weight"]} if "weight" in queue else {}
        yield manifest(f"{prefix}{index}", spec)


def manifest(name, spec):
    api_version, kind = VOLCANO_QUEUE
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}


def first_refused_upstream(api, queues):
    for index, queue in enumerate(queues):
        try:
            api.create(queue)
        except ApiError as error:
            if "denied the request" not in str(error) and "is invalid" not in str(error):
                raise
            return index
        child = manifest("probe", {"parent": queue["metadata"]["name"]})
        wait_until(lambda child=child: "not found" not in "".join(api.rejections([child])), "the webhook has seen it")
    return None


@pytest.mark.cluster
def test_the_webhook_answers_as_recorded(volcano):
    create_builtin_queues(volcano.api)
    volcano.start(volcano_webhook(volcano.cluster, release=volcano.volcano))
    trees = [tree(seed) for seed in range(TREES)]

    answers = [first_refused_upstream(volcano.api, manifests(each, f"t{n}-")) for n, each in enumerate(trees)]

    confirm("queue-admission", volcano.volcano, trees, answers)


@replayed("queue-admission")
def test_the_rules_stop_at_the_same_queue(source, case, answer):
    releases, queues = {"volcano": product("volcano").release(source.removeprefix("volcano-"))}, list(manifests(case))

    def rejections(count):
        findings = check_cluster(cluster_of(queues[:count], releases))
        return [each.message for each in findings if each.rule.startswith("queue-") and each.severity == "error"]

    assert rejections(answer) == []
    assert answer is None or rejections(answer + 1)
