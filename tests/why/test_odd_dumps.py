"""No dump ends in a traceback."""

import json
import random

import pytest

from gangplan.why import why_cluster
from gangplan.why.as_json import as_json
from gangplan.why.text import as_text
from tests.dump_objects import dump
from tests.why.asking import ON_BOTH
from tests.why.test_remedies import busy_cluster

ODD = [None, "", 0, -1, 10**30, "-5", "1e99", "1e-99", "x", [], {}, [None], True, 1.5, "0001-01-01T00:00:00+23:00"]


def places_in(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        yield from places_in(value) if isinstance(value, dict | list) else ()


@ON_BOTH
@pytest.mark.parametrize("seed", range(10))
def test_odd_values_anywhere(scheduler, seed):
    chance, objects = random.Random(seed), json.loads(json.dumps(busy_cluster(scheduler, seed)))
    for holder, key in chance.sample([place for each in objects for place in places_in(each)], 25):
        holder[key] = chance.choice(ODD)
    why = why_cluster(dump(objects))
    assert len(json.loads(as_json(why, (), (), in_full=True))["workloads"]) == len(why.workloads)
    assert "wait" in as_text(why, (), (), width=80, in_full=False)
