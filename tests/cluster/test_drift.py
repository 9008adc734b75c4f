"""`gangplan diff` as a drift check, against what a real API server makes of the objects."""

import pytest
import yaml

from tests.check.running import run
from tests.support import STACKS

pytestmark = pytest.mark.cluster


@pytest.mark.parametrize("spec", [STACKS / "staging.yaml", STACKS / "prod.yaml"], ids=lambda path: path.stem)
def test_only_an_edit_is_drift(cluster, spec):
    objects = list(yaml.safe_load_all(run("render", spec).stdout))
    cluster.create_namespaces(objects)
    for each in objects:
        cluster.api.apply(each)

    def drift():
        kinds = sorted({(each["apiVersion"], each["kind"]) for each in objects})
        live = [
            {"apiVersion": api, "kind": kind, **item}
            for api, kind in kinds
            for item in cluster.api.list_objects(api, kind)
        ]
        return run("diff", "-", spec, "--fail-on=change", input=yaml.safe_dump_all(live))

    result = drift()
    assert result.exit_code == 0, result.output
    queue = next(each for each in objects if each["kind"] == "Queue")
    cluster.api.patch(queue, {"spec": {"priority": 7}})
    assert f"Queue {queue['metadata']['name']}: priority 7 → " in drift().stdout
