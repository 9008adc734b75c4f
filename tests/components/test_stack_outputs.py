"""What the program in `stacks/` exports."""

import runpy
from types import SimpleNamespace

import pulumi
import pytest

from tests.components.mocks import run
from tests.support import STACKS


@pytest.mark.parametrize(("stack", "scheduler"), [("dev", "volcano"), ("staging", "kai")])
def test_chart_values_go_by_their_scheduler_and_keep_their_older_name(monkeypatch, stack, scheduler):
    outputs = {}
    monkeypatch.setattr(pulumi, "get_stack", lambda: stack)
    monkeypatch.setattr(pulumi, "Config", lambda _: SimpleNamespace(get=lambda _: "local"))
    monkeypatch.setattr(pulumi, "export", lambda name, value: value.apply(lambda known: outputs.update({name: known})))
    run(lambda: runpy.run_path(str(STACKS / "__main__.py")))
    assert outputs["chartValues"] == {scheduler: outputs["volcanoChartValues"]}
