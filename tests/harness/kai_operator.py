"""KAI as it is really installed: its chart makes a Config, and its operator makes a scheduler of each shard."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import yaml

from tests.harness import programs
from tests.harness.api import Object
from tests.harness.helm_cli import HELMS, Helm
from tests.harness.testbed import Testbed
from tests.harness.upstream import KAI, Release
from tests.harness.volcano_webhook import upstream_program
from tests.harness.waiting import wait_until

NAMESPACE = "kai-scheduler"
_NO_LISTENERS = ("--metrics-bind-address=0", "--health-probe-bind-address=0")
_APPLIED = ("Config", "SchedulingShard", "Queue", "PriorityClass")


def chart_of(release: Release) -> Path:
    return upstream_program("chart/Chart.yaml", release).parent


def templated(values: str, release: Release = KAI[-1]) -> list[Object]:
    """What the chart makes of these values, with the Config that its hook would apply."""
    with tempfile.TemporaryDirectory() as home:
        arguments = ("template", "kai", chart_of(release), f"--namespace={NAMESPACE}", "--values=-")
        objects = list(filter(None, yaml.safe_load_all(Helm(HELMS[0], Path(home)).run(*arguments, stdin=values))))
    texts = (each["data"].get("kai-config.yaml") for each in objects if each["kind"] == "ConfigMap")
    return [*objects, *map(yaml.safe_load, filter(None, texts))]


def install(testbed: Testbed, values: str) -> None:
    """The chart's own objects and the operator. No pod of theirs runs, so the rest is started with `start`."""
    objects = [each for each in templated(values) if each["kind"] in _APPLIED]
    testbed.api.apply(yaml.safe_load((chart_of(KAI[-1]) / "crds" / "kai.scheduler_configs.yaml").read_text()))
    testbed.api.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": NAMESPACE}})
    wait_until(lambda: _serves_config(testbed), "Config is served")
    for each in objects:
        if each["kind"] == "Config":  # nothing answers the webhooks that the operator would register
            for service in ("admission", "queueController", "podGroupController"):
                each["spec"][service]["service"]["enabled"] = False
    testbed.apply(objects)
    flags = [*_NO_LISTENERS, f"--namespace={NAMESPACE}"]
    testbed.start(programs.operator(testbed.cluster, KAI[-1], "operator", flags))


def _serves_config(testbed: Testbed) -> bool:
    return any(each["kind"] == "Config" for each in testbed.api.request("GET", "/apis/kai.scheduler/v1")["resources"])


def arguments_of(testbed: Testbed, deployment: str) -> list[str]:
    wait_until(lambda: testbed.api.get("apps/v1", "Deployment", deployment, NAMESPACE), f"{deployment} is made")
    made = testbed.api.get("apps/v1", "Deployment", deployment, NAMESPACE)
    return made["spec"]["template"]["spec"]["containers"][0]["args"]


def configuration_of(testbed: Testbed, shard: str) -> str:
    name = f"kai-scheduler-{shard}"
    wait_until(lambda: testbed.api.get("v1", "ConfigMap", name, NAMESPACE), f"{name} is made")
    return testbed.api.get("v1", "ConfigMap", name, NAMESPACE)["data"]["config.yaml"]


def start(testbed: Testbed, shards: Sequence[str], folder: Path) -> None:
    """The pod-grouper and the schedulers, with the operator's arguments, apart from the addresses to listen on."""

    def own_arguments(deployment: str) -> list[str]:
        flags = " ".join(arguments_of(testbed, deployment)).replace(" ", "=").replace("=--", " --").split()
        return [flag for flag in flags if not flag.startswith(("--listen-", "--metrics-bind", "--health-probe"))]

    grouper = [*own_arguments("pod-grouper"), *_NO_LISTENERS]
    testbed.start(programs.operator(testbed.cluster, KAI[-1], "podgrouper", grouper))
    for shard in shards:
        (conf := folder / f"{shard}.yaml").write_text(configuration_of(testbed, shard))
        flags = [*own_arguments(f"kai-scheduler-{shard}"), f"--scheduler-conf={conf}"]
        testbed.schedulers.append(testbed.start(programs.kai_scheduler(testbed.cluster, flags)))
