"""The settings of KAI's shards, and its Config."""

from collections.abc import Iterator, Mapping

from gangplan.catalogue import Release
from gangplan.catalogue.entries import Entry
from gangplan.findings import Severity, did_you_mean, listing
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.kai.names import CONFIG_NAME, KAI_CONFIG
from gangplan.schedulers.kai.view.shards import Shard, shards
from gangplan.view.cluster import Cluster

_TYPES = "kai:pkg/apis/kai/v1/schedulingshard_types.go"
_OPERATOR = "kai:pkg/operator/operands/scheduler/resources_for_shard.go"
_STRATEGIES = ("binpack", "spread")
_GENERATED_ARGUMENTS = {
    ("nodeplacement", "cpu"): ("placementStrategy", "cpu"),
    ("nodeplacement", "gpu"): ("placementStrategy", "gpu"),
    ("proportion", "kValue"): ("kValue",),
    ("minruntime", "defaultPreemptMinRuntime"): ("minRuntime", "preemptMinRuntime"),
    ("minruntime", "defaultReclaimMinRuntime"): ("minRuntime", "reclaimMinRuntime"),
}


@rule(
    "shard-name-unknown",
    Severity.ERROR,
    summary="A KAI shard names an action, a plugin or a flag that this version does not have.",
    reason="An unknown action stops the scheduler at start. "
    "An unknown plugin is skipped, and an unknown flag is dropped.",
    sources=[_OPERATOR, "kai:pkg/scheduler/conf_util/scheduler_conf_util.go"],
)
def name_unknown(cluster: Cluster) -> Findings:
    kai = cluster.releases["kai"]
    sections: Mapping[str, Mapping[str, Entry]] = {
        "actions": kai.product.actions,
        "queueDepthPerAction": kai.product.actions,
        "plugins": kai.product.plugins,
        "args": kai.product.flags,
    }
    for shard in shards(cluster):
        for section, known in sections.items():
            for name, at, fix in _unknown(shard.spec[section], known, kai):
                message = f"shard {shard.name} has {name} under {section}, which {kai} does not know"
                yield FindingAt(at, message, fix, unknown_to=kai)


def _unknown(section: Field, known: Mapping[str, Entry], kai: Release) -> Iterator[tuple[str, Field, str]]:
    present = kai.only(known)
    for name, at in section.entries().items():
        if name in known and name not in present:
            yield name, at, f"remove it, or run KAI {known[name].versions}"
        elif name not in present:
            yield name, at, did_you_mean(name.lstrip("-"), present)


@rule(
    "shard-depth-for-idle-action",
    Severity.ERROR,
    summary="A KAI shard sets a queue depth for an action that it does not run.",
    reason="The operator then stops reconciling the shard, so none of its changes take effect.",
    sources=[_OPERATOR],
)
def depth_for_idle_action(cluster: Cluster) -> Findings:
    for shard in shards(cluster):
        for action, at in shard.spec["queueDepthPerAction"].entries().items():
            is_default = action != "consolidation" or not _spread_at(shard)
            if not shard.spec["actions"][action]["enabled"].boolean(is_default):
                message = f"shard {shard.name} sets a queue depth for {action}, which is off"
                yield FindingAt(at, message, f"remove the depth, or set actions.{action}.enabled: true")


@rule(
    "shard-strategy-unknown",
    Severity.ERROR,
    summary="A KAI shard's placement strategy is neither binpack nor spread.",
    reason="Nothing checks the word. For GPUs, any other one packs the nodes and spreads over the devices.",
    sources=[_TYPES],
)
def strategy_unknown(cluster: Cluster) -> Findings:
    for shard in shards(cluster):
        strategies = shard.spec["placementStrategy"]
        for resource, at in ((each, strategies[each]) for each in ("cpu", "gpu")):
            if at.text not in ("", *_STRATEGIES):
                which = "" if strategies["cpu"].text == strategies["gpu"].text else f"{resource} "
                message = f"shard {shard.name} has the {which}strategy {at.text}"
                yield FindingAt(at, message, did_you_mean(at.text, _STRATEGIES), unknown_to=cluster.releases["kai"])


@rule(
    "shard-consolidation-off",
    Severity.INFO,
    summary="A KAI shard spreads pods, which also turns consolidation off.",
    reason="The operator leaves out the action that moves pods to make room when either strategy is spread.",
    sources=[_TYPES],
)
def consolidation_off(cluster: Cluster) -> Findings:
    for shard in shards(cluster):
        if (at := _spread_at(shard)) and not shard.spec["actions"]["consolidation"]["enabled"]:
            message = f"shard {shard.name} spreads, so it does not run consolidation"
            yield FindingAt(at, message, "set actions.consolidation.enabled to the value that you want")


def _spread_at(shard: Shard) -> Field | None:
    strategies = (shard.spec["placementStrategy"][resource] for resource in ("cpu", "gpu"))
    return next((at for at in strategies if at.text == "spread"), None)


@rule(
    "shard-setting-replaced",
    Severity.WARNING,
    summary="A plugin's arguments in a KAI shard discard one of the shard's own settings.",
    reason="placementStrategy, kValue and minRuntime become plugin arguments, and written arguments replace them all.",
    sources=[_TYPES],
)
def setting_replaced(cluster: Cluster) -> Findings:
    for shard in shards(cluster):
        for (plugin, argument), (key, *rest) in _GENERATED_ARGUMENTS.items():
            setting = shard.spec[key][rest[0]] if rest else shard.spec[key]
            arguments = shard.spec["plugins"][plugin]["arguments"]
            if setting and arguments and arguments[argument].text != setting.text:
                message = f"the arguments of {plugin} in shard {shard.name} discard {'.'.join([key, *rest])}"
                yield FindingAt(arguments, message, f'set {argument}: "{setting.text}" among them')


@rule(
    "shard-plugin-off",
    Severity.WARNING,
    summary="A KAI shard turns off a plugin that enforces what workloads and queues ask for.",
    reason="The constraints are still admitted, and nothing reads them.",
    sources=[_TYPES],
)
def plugin_off(cluster: Cluster) -> Findings:
    duties = {
        "topology": ["topology constraints"],
        "proportion": ["quotas", "limits"],
        "predicates": ["selectors", "affinity", "taints"],
    }
    for shard in shards(cluster):
        for plugin in (plugin for plugin in duties if not shard.has_plugin(plugin)):
            message = f"shard {shard.name} turns off the {plugin} plugin, so it ignores {listing(duties[plugin])}"
            yield FindingAt(shard.spec["plugins"][plugin]["enabled"], message, "turn it on")


@rule(
    "kai-config-ignored",
    Severity.ERROR,
    summary=f"A KAI Config is not named {CONFIG_NAME}.",
    reason="KAI's operator reads that one name, and passes over every other Config.",
    sources=["kai:pkg/operator/controller/config_controller.go"],
)
def config_ignored(cluster: Cluster) -> Findings:
    for config in cluster.of_kind(KAI_CONFIG):
        if config.name not in ("", CONFIG_NAME):
            yield FindingAt(
                config.metadata["name"], f"KAI never reads the Config {config.name}", f"name it {CONFIG_NAME}"
            )
