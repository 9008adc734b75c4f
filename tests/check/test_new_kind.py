"""A kind of workload needs only to be registered for the loader to take it."""

import pytest

from gangplan.inputs import Settings, coverage, load
from gangplan.view.workload import Role
from gangplan.view.workload_kind import WorkloadKind, workload_kinds
from tests.check.running import report_of, unchecked_in, write

SWEEP = "{apiVersion: example.com/v1, kind: Sweep, metadata: {name: a}, spec: {template: {spec: {containers: []}}}}"


class Sweep(WorkloadKind):
    group_kinds = (("example.com", "Sweep"),)

    def roles(self, resource):
        return (Role(resource.name, resource["spec"]["template"], 1),)


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setitem(workload_kinds(), *Sweep.group_kinds, Sweep("sweep"))
    monkeypatch.setattr(coverage, "_judged_kinds", coverage._judged_kinds.__wrapped__)


def test_it_is_unchecked_until_it_is_registered():
    assert unchecked_in("-", input=SWEEP) == {"Sweep": 1}


@pytest.mark.usefixtures("registered")
def test_a_file_that_holds_only_that_kind_is_judged():
    write({"jobs/sweep.yaml": SWEEP})
    report = report_of("jobs")
    assert [each["checked"] for each in report["inputs"]] == [{"Sweep": 1}]
    assert report["unchecked"] == []
    assert not load(["jobs"], Settings()).only().is_only_unchecked


@pytest.mark.usefixtures("registered")
def test_another_kind_of_its_group_is_still_passed_over():
    assert report_of("-", input="{apiVersion: example.com/v1, kind: Certificate}")["inputs"] == []
