"""Settings that the scheduler does not read, or reads only in part, and that may do no harm."""

import pytest

from tests.schedulers.volcano.objects import conf, config_map, found


def findings(plugins, volcano="v1.15.1", **options):
    text = conf(f"priority, {plugins}", **options)
    return [each for each in found(config_map(text), volcano=volcano) if "missing" not in each.rule]


@pytest.mark.parametrize(
    ("plugins", "volcano", "severity"),
    [
        ("{name: gang, enableNodeOrder: false}", "v1.15.1", "info"),
        ("{name: gang, enableHierarchy: true}", "v1.15.1", "warning"),
        ("{name: drf, enableHierachy: false}", "v1.15.1", "info"),
        ("{name: drf, enableHierachy: true}", "v1.15.1", "error"),
        ("{name: gang, enabledSubJobReady: false}", "v1.13.3", "info"),
        ("{name: gang, enablePremptable: false}", "v1.15.1", "error"),
        ("{name: gang, arguments: {enablePreemptable: false}}", "v1.15.1", "error"),
        ("{name: predicates, arguments: {predicate.GPUSharingEnable: false}}", "v1.15.1", "info"),
        ("{name: predicates, arguments: {predicate.GPUSharingEnable: true}}", "v1.15.1", "error"),
        ("{name: predicates, arguments: {predicate.ProportionalEnable: false}}", "v1.15.1", "info"),
        ("{name: predicates, arguments: {predicate.NodePortEnable: false}}", "v1.15.1", "error"),
        ("{name: predicates, arguments: {predicate.DynamicResourceAllocationEnable: false}}", "v1.15.1", "error"),
        ("{name: predicates, arguments: {predicate.CacheEnable: 'false'}}", "v1.14.4", "info"),
        ("{name: predicates, arguments: {predicate.NodePortsEnable: 'false'}}", "v1.14.4", "error"),
        ("{name: predicates, arguments: {whatever: false}}", "v1.15.1", "error"),
        ("{name: binpack, arguments: {leastrequested.weight: 0}}", "v1.15.1", "info"),
        ("{name: gang, arguments: {leastrequested.weight: 0}}, nodeorder", "v1.15.1", "error"),
    ],
)
def test_to_switch_off_what_is_off_is_information(plugins, volcano, severity):
    assert [each.severity for each in findings(plugins, volcano)] == [severity]


def test_a_harmless_key_does_not_hide_a_harmful_one():
    arguments = "{predicate.GPUSharingEnable: false, predicate.GPUNumberEnable: true}"
    assert {each.severity: each.message for each in findings(f"{{name: predicates, arguments: {arguments}}}")} == {
        "error": "predicates ignores predicate.GPUNumberEnable: it belongs elsewhere",
        "info": "predicates ignores predicate.GPUSharingEnable: what it would switch off is off already",
    }


@pytest.mark.parametrize(
    ("mode", "volcano", "severity", "words"),
    [
        ("VGPUEnable", "v1.15.0", "info", "orders the cards inside a node, but scores no node"),
        ("AscendHAMiVNPUEnable", "v1.14.4", "info", "orders the cards inside a node, but scores no node"),
        ("VGPUEnable", "v1.14.4", "warning", "that part is off"),
        ("GPUSharingEnable", "v1.15.1", "warning", "that part is off"),
    ],
)
def test_a_card_policy_without_a_weight(mode, volcano, severity, words):
    plugin = f"{{name: deviceshare, arguments: {{deviceshare.{mode}: true, deviceshare.SchedulePolicy: spread}}}}"
    [finding] = findings(plugin, volcano)
    assert finding.severity == severity
    assert words in finding.message
    assert findings(plugin.replace("spread", "spread, deviceshare.ScheduleWeight: 1"), volcano) == []
