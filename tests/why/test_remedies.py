"""On seeded clusters, following any remedy leaves nothing in the gang's way, and no job ends in vain."""

import random
from dataclasses import replace

import pytest

from tests.dump_objects import KAI, VOLCANO, node
from tests.why.asking import ON_BOTH, answer, flat, followed, has_room, queue, usual
from tests.why.test_nodes import FABRIC, in_a_rack
from tests.workload_objects import GPU


def busy_cluster(scheduler, seed):
    chance = random.Random(seed)
    names = [f"{rack}{place}" for rack in "12" for place in "abc"]
    nodes = [
        node(name, labels={"zone": "z", "rack": f"r{name[0]}"}, unschedulable=chance.random() < 0.15) for name in names
    ]
    queues = [queue(scheduler, limit=chance.choice([None, None, 16, 24]))]
    if scheduler is KAI:
        queues[0]["spec"]["resources"]["gpu"]["quota"] = chance.choice([8, 16, 32])
    else:
        queues.append(queue(scheduler, "other", guarantee={"resource": {GPU: chance.choice([0, 0, 24])}}))
    free, jobs = dict.fromkeys(names, 8), []
    for index in range(10):
        gpus, own = (
            chance.choice([1, 2, 4, 8]),
            {"queue": chance.choice(["research", "other"]), "cpu": chance.choice([1, 8])},
        )
        if places := [name for name in chance.sample(names, chance.randint(1, 2)) if free[name] >= gpus]:
            free |= {name: free[name] - gpus for name in places}
            jobs += scheduler.job(
                f"job{index}", *places, gpu=gpus, priorityClassName=chance.choice(["train", "build"]), **own
            )
    wishes = {"priorityClassName": "build", "phase": chance.choice(["Pending", "Inqueue"])} | chance.choice(
        [{}, in_a_rack(scheduler)]
    )
    train = scheduler.job(
        "train", *[None] * chance.randint(1, 3), gpu=chance.choice([4, 8]), cpu=chance.choice([1, 30]), **wishes
    )
    plugins = chance.choice([["capacity"], ["proportion", "overcommit"]]) if scheduler is VOLCANO else []
    return flat(usual(scheduler, *plugins), queues, FABRIC, nodes, jobs, train)


@ON_BOTH
@pytest.mark.parametrize("seed", range(20))
def test_each_remedy_is_enough_and_ends_no_job_in_vain(scheduler, seed):
    objects = busy_cluster(scheduler, seed)
    if has_room(objects):
        return
    remedies = answer(objects).remedies
    assert all(has_room(followed(each, objects)) for each in remedies)
    for spared in remedies[0].end:
        fewer = replace(remedies[0], end=[each for each in remedies[0].end if each is not spared])
        assert not has_room(followed(fewer, objects))
