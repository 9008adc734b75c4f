"""What an API server hands back is imported as the spec that was applied."""

import pytest

from gangplan.plan import plan_file
from tests.importer.running import run_import
from tests.support import SPECS, objects_of

pytestmark = pytest.mark.cluster


@pytest.mark.parametrize("name", ["queue-policies", "ray-on-kai", "ray-on-volcano"])
def test_the_servers_defaults_and_bookkeeping_leave_no_trace(name, shared_cluster, tmp_path):
    objects = list(objects_of(plan_file(SPECS / f"{name}.yaml")).values())
    shared_cluster.create_namespaces(objects)
    served = [shared_cluster.api.apply(each, dry_run=True) for each in objects]
    written = run_import(tmp_path, objects).spec

    live = run_import(tmp_path, [{"apiVersion": "v1", "kind": "List", "items": served}])
    assert live.changes == []
    assert live.spec.keys() == written.keys()
    for section in written.keys() - {"ray"}:  # Ray's CRDs write their defaults into the manifests
        assert live.spec[section] == written[section]
