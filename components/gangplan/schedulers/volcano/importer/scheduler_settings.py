"""A scheduler's Deployment as `volcano.scheduler`."""

from collections.abc import Mapping, Sequence
from typing import Any

from gangplan.importer.layout import in_order
from gangplan.importer.readings import written
from gangplan.kube.field import Field
from gangplan.schedulers.volcano.analysis.effective import effective_flags
from gangplan.schedulers.volcano.compiler.scheduler import IMAGE
from gangplan.schedulers.volcano.compiler.scheduler_flags import SAMPLING, standard_flags
from gangplan.schedulers.volcano.names import CONFIG_HASH
from gangplan.schedulers.volcano.view.deployments import Scheduler
from gangplan.source.scalars import as_text
from gangplan.spec import Scheduler as SchedulerSettings
from gangplan.spec import Volcano

_DERIVED_FLAGS = ("scheduler-conf", "scheduler-name", SAMPLING)
_LEASE_NAME = "leader-elect-resource-name"
_DEBUG_SOCKETS = {"name": "DEBUG_SOCKET_DIR", "value": "/tmp/klog-socks"}


def scheduler_settings(running: Mapping[str, Scheduler], volcano: Volcano, *, by_chart: bool) -> dict[str, Any]:
    """The schedulers of all policies share these, so they are read from the first."""
    policy, scheduler = next(iter(running.items()))
    assert scheduler.deployment
    assert scheduler.container
    container, spec = scheduler.container, scheduler.deployment["spec"]
    template, pod, replicas = spec["template"], spec["template"]["spec"], spec["replicas"].integer(1)
    standard = standard_flags(volcano, policy, by_chart=by_chart, replicas=replicas)
    settings = {
        "replicas": replicas,
        "percentageNodesToFind": _sampling(list(running.values())),
        "image": container["image"].text,
        "imagePullSecrets": [secret["name"].text for secret in pod["imagePullSecrets"]],
        "resources": in_order(container["resources"].raw),
        **{key: in_order(pod[key].raw) for key in ("nodeSelector", "tolerations", "affinity")},
        **({} if by_chart else _beyond_chart_values(template, container)),
        "flags": _flags(scheduler, standard, by_chart=by_chart),
    }
    settings = written(settings, replicas=1, image=f"docker.io/{IMAGE}:{volcano.version}")
    if not by_chart and (context := pod["securityContext"].raw or {}) != SchedulerSettings().security_context:
        settings["securityContext"] = in_order(context)
    return settings


def _beyond_chart_values(template: Field, container: Field) -> dict[str, Any]:
    def added(metadata: Field, *own: str) -> dict[str, str]:
        return {key: text for key, text in sorted(metadata.text_map.items()) if key not in (CONFIG_HASH, *own)}

    settings = {
        "imagePullPolicy": container["imagePullPolicy"].text,
        "env": [in_order(variable.raw) for variable in container["env"] if variable.raw != _DEBUG_SOCKETS],
        "podLabels": added(template["metadata"]["labels"], "app"),
        "podAnnotations": added(template["metadata"]["annotations"], "kubectl.kubernetes.io/restartedAt"),
    }
    return written(settings, imagePullPolicy="IfNotPresent")


def _sampling(schedulers: Sequence[Scheduler]) -> Any:
    """None where the compiler would choose the same: it scores every node for a policy that scores by topology."""
    given = [effective_flags(each)[SAMPLING] for each in schedulers]
    chosen = [100 if each.conf and "network-topology-aware" in each.conf.plugins else 0 for each in schedulers]
    return None if given == chosen else given[0]


def _flags(scheduler: Scheduler, standard: Mapping[str, list[str]], *, by_chart: bool) -> dict[str, Any]:
    """The flags that differ from what the compiler would pass, including any that switch off what it would add."""
    in_effect, changed = effective_flags(scheduler), effective_flags(scheduler, defaults=False)
    known = scheduler.release.only(scheduler.release.product.flags)
    for name, given in scheduler.flags.items():
        if name not in known:  # this release does not have it, so it stays as it was given
            in_effect[name] = [text for text, _ in given] if given[1:] else given[0][0]

    def is_needed(name: str) -> bool:
        if name in (*_DERIVED_FLAGS, _LEASE_NAME):
            return False
        if by_chart and name == "leader-elect-resource-namespace":
            return False
        if name in standard:
            return standard[name] != [as_text(in_effect[name])]
        return name in changed or name not in known

    flags = {name: in_effect[name] for name in sorted(in_effect) if is_needed(name)}
    # pflag does not trim the items of a comma list.
    return {
        name: value.replace(", ", ",") if name in known and known[name].type == "names" else value
        for name, value in flags.items()
    }
