"""Values for Volcano's own chart: the scheduler when the chart manages it, and discovery."""

import re
from collections.abc import Iterator
from typing import Any

from gangplan.catalogue import Flag
from gangplan.compiler.compilation import Compilation
from gangplan.compiler.manifest import Manifest, Owner
from gangplan.kube.go_values import GO_BOOLEANS
from gangplan.schedulers.volcano.compiler.scheduler import IMAGE, SETTINGS_AT, pod_settings
from gangplan.schedulers.volcano.compiler.scheduler_flags import FLAGS_AT, SAMPLING, chosen_flags, written_flags
from gangplan.schedulers.volcano.names import BASE_POLICY, CONTROLLER_CONF, SCHEDULER_CONF
from gangplan.source.reader import read_text
from gangplan.source.scalars import as_value, read_plain
from gangplan.source.tree import KeyPath, plain
from gangplan.spec import Scheduler, Volcano
from gangplan.spec.rules import UNSUPPORTED_KEY

Values = Iterator[tuple[str, Any]]
_POD_SETTINGS = {
    "affinity": "custom.scheduler_affinity",
    "nodeSelector": "custom.scheduler_ns",
    "resources": "custom.scheduler_resources",
    "tolerations": "custom.scheduler_tolerations",
}


def chart_values(compilation: Compilation, volcano: Volcano) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for dotted_key, value in sorted(_values(compilation, volcano), key=lambda item: item[0]):
        section, key = dotted_key.split(".")
        values.setdefault(section, {})[key] = plain(value)
    return values


def _values(compilation: Compilation, volcano: Volcano) -> Values:
    for manifest in compilation.manifests.values():
        data = manifest.body.get("data", {}) if manifest.owner is Owner.CHART else {}
        if CONTROLLER_CONF in data:
            # The chart wants this one as a map, and the scheduler's as a string.
            yield "custom.controller_config_override", read_text(data[CONTROLLER_CONF]).documents[0]
        elif SCHEDULER_CONF in data:
            yield "custom.scheduler_config_override", data[SCHEDULER_CONF]
        elif manifest.entry == ("policies", BASE_POLICY) and manifest.id.kind == "Deployment":
            if manifest.owner is Owner.GANGPLAN:
                yield "custom.scheduler_enable", False
            elif manifest.owner is Owner.CHART and volcano.scheduler:
                yield from _scheduler_values(compilation, volcano, volcano.scheduler, manifest)


def _scheduler_values(compilation: Compilation, volcano: Volcano, scheduler: Scheduler, deployment: Manifest) -> Values:
    template = deployment.body["spec"]["template"]
    yield "custom.scheduler_enable", True
    yield "custom.scheduler_replicas", scheduler.replicas
    # The chart has no value for pod annotations; a label rolls the pods just as well.
    yield "custom.scheduler_podLabels", template["metadata"]["annotations"]
    yield from ((_POD_SETTINGS[key], value) for key, value in pod_settings(scheduler).items() if value)
    yield from _image_values(compilation, volcano, scheduler)

    samples = any(argument.startswith(f"--{SAMPLING}=") for argument in template["spec"]["containers"][0]["args"])
    flags = {"leader-elect": ["true"]} if scheduler.replicas > 1 else {}
    for flag, given in (flags | chosen_flags(scheduler, full_sampling=samples)).items():
        key, known = volcano.upstream.chart_key(flag), volcano.upstream.product.flags.get(flag)
        if key and known and given and (len(given) == 1 or known.type == "names"):
            yield key, _flag_value(given, known)
        elif flag == SAMPLING:
            _refuse(compilation, volcano, (*SETTINGS_AT, "percentageNodesToFind"), f"--{flag}")
        elif known or flag in volcano.extensions.flags:  # the rules report a flag that does not exist
            _refuse(compilation, volcano, (*FLAGS_AT, written_flags(scheduler)[flag]), f"--{flag}")


def _flag_value(given: list[str], flag: Flag) -> Any:
    text = ",".join(given)
    value = as_value(read_plain(text))
    if flag.type == "bool":
        return GO_BOOLEANS.get(text, False)
    # Helm prints a million as 1e+06, and the chart takes a 0 for unset. Text it passes on as it is.
    is_safe_number = flag.type in ("int", "float") and isinstance(value, int | float) and 0 < value < 10**6
    return value if is_safe_number else text


def _image_values(compilation: Compilation, volcano: Volcano, scheduler: Scheduler) -> Values:
    if len(secrets := scheduler.image_pull_secrets) > 1:
        _refuse(compilation, volcano, (*SETTINGS_AT, "imagePullSecrets"), "more than one pull secret")
    elif secrets:
        yield "basic.image_pull_secret", secrets[0]
    if not scheduler.image:
        return
    # One registry value serves all of the chart's images, so the scheduler's cannot leave it.
    on_default_registry = re.fullmatch(r"(?:docker\.io/)?([^./:]+/[^:@]+):([\w.-]+)", scheduler.image)
    if not on_default_registry:
        _refuse(compilation, volcano, (*SETTINGS_AT, "image"), "another registry, or a digest, for the scheduler alone")
        return
    name, tag = on_default_registry.groups()
    if name != IMAGE:
        yield "basic.scheduler_image_name", name
    if volcano.upstream.has("chart-scheduler-tag"):
        yield "basic.scheduler_image_tag_version", tag
    elif tag != volcano.version:
        _refuse(compilation, volcano, (*SETTINGS_AT, "image"), "an image tag for the scheduler alone")


def _refuse(compilation: Compilation, volcano: Volcano, path: KeyPath, what: str) -> None:
    message = f"the chart of {volcano.upstream} cannot set {what}"
    compilation.report.note(UNSUPPORTED_KEY, path, message, "remove it, or use managedBy: gangplan")
