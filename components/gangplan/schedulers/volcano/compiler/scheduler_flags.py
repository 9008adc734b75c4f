"""The command line of vc-scheduler."""

from collections.abc import Mapping

from gangplan.compiler.compilation import Compilation
from gangplan.schedulers.volcano.names import BASE_POLICY, SCHEDULER_CONF, scheduler_name
from gangplan.source.tree import KeyPath
from gangplan.spec import Scheduler, Volcano
from gangplan.spec.rules import CONFLICTING_SETTINGS

Flags = dict[str, list[str]]
SAMPLING = "percentage-nodes-to-find"
FLAGS_AT = ("volcano", "scheduler", "flags")

_SET_BY_GANGPLAN = {
    "scheduler-conf": "write the configuration under policies",
    "scheduler-name": "remove it: each policy's scheduler is named after the policy",
    "leader-elect-resource-name": "remove it: each policy's scheduler has a lease of its own",
    SAMPLING: "use volcano.scheduler.percentageNodesToFind",
}


def written_flags(scheduler: Scheduler) -> dict[str, str]:
    """Each flag's name, and its key in the spec, where it may have its dashes."""
    return {key.lstrip("-"): key for key in sorted(scheduler.flags)}


def refuse_reserved_flags(compilation: Compilation, scheduler: Scheduler) -> None:
    for flag, key in written_flags(scheduler).items():
        if fix := _SET_BY_GANGPLAN.get(flag):
            compilation.report.note(CONFLICTING_SETTINGS, (*FLAGS_AT, key), f"gangplan sets --{flag} itself", fix)


def chosen_flags(scheduler: Scheduler, *, full_sampling: bool) -> Flags:
    """The flags that follow from the spec, whoever emits the Deployment."""
    flags = {flag: scheduler.flags[key] for flag, key in written_flags(scheduler).items()}
    flags = {flag: values for flag, values in flags.items() if flag not in _SET_BY_GANGPLAN}
    if scheduler.percentage_nodes_to_find is not None:
        flags[SAMPLING] = [str(scheduler.percentage_nodes_to_find)]
    elif full_sampling:
        flags[SAMPLING] = ["100"]
    return flags


def standard_flags(volcano: Volcano, policy: str, *, by_chart: bool, replicas: int) -> Flags:
    flags = {
        "logtostderr": "true",
        "scheduler-conf": f"/volcano.scheduler/{SCHEDULER_CONF}",
        "enable-healthz": "true",
        "enable-metrics": "true",
        # Even one replica overlaps with its successor while the Deployment rolls.
        "leader-elect": "true" if replicas > 1 or not by_chart else "false",
        "leader-elect-resource-namespace": volcano.namespace,
        "v": "3",
    }
    if policy != BASE_POLICY:
        # The lease does not follow the scheduler's name, and a shared one leaves a scheduler on standby for good.
        flags["scheduler-name"] = flags["leader-elect-resource-name"] = scheduler_name(policy)
    strict = "disable-default-scheduler-config"
    if not by_chart and strict in volcano.upstream.only(volcano.upstream.product.flags):
        flags[strict] = "true"
    return {flag: [value] for flag, value in flags.items()}


def command_line(flags: Flags, scheduler: Scheduler) -> list[tuple[str, KeyPath]]:
    """Each argument, and where in the spec it comes from."""
    origins: Mapping[str, KeyPath] = {flag: (*FLAGS_AT, key) for flag, key in written_flags(scheduler).items()} | {
        SAMPLING: ("volcano", "scheduler", "percentageNodesToFind")
    }
    return [
        (f"--{flag}={value}", origins.get(flag, ("volcano", "scheduler")))
        for flag, values in sorted(flags.items())
        for value in values
    ]
