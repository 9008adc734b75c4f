"""The actions, plugins and switches that a configuration names."""

from gangplan.findings import Severity, did_you_mean, nearest
from gangplan.rules.engine import FindingAt, Findings, rule
from gangplan.schedulers.volcano.rules.scheduler.advice import says_off
from gangplan.schedulers.volcano.rules.wording import FORK, VOIDS_THE_FILE, in_other_versions
from gangplan.schedulers.volcano.view.deployments import schedulers
from gangplan.schedulers.volcano.view.scheduler_conf import PluginUse, SchedulerConf, scheduler_confs
from gangplan.view.cluster import Cluster


@rule(
    "unknown-action",
    Severity.ERROR,
    summary="An action does not exist in this version of Volcano.",
    reason="Names are case-sensitive. Up to v1.13 the action is skipped; from v1.14 the whole file is rejected.",
    sources=["volcano:pkg/scheduler/util.go", "volcano:pkg/scheduler/actions/factory.go"],
)
def unknown_action(cluster: Cluster) -> Findings:
    for conf in scheduler_confs(cluster):
        is_strict, at = conf.release.has("strict-actions"), conf.root["actions"]
        for name in conf.actions:
            if not name:
                effect = VOIDS_THE_FILE if is_strict else f"{VOIDS_THE_FILE} on {conf.release.needs('strict-actions')}"
                severity = None if is_strict else Severity.WARNING
                yield FindingAt(at, f"actions has a comma too many, so {effect}", "remove the comma", severity)
            elif name not in conf.known_actions:
                message = f"{conf.release} has no action {name}, so {VOIDS_THE_FILE if is_strict else 'it is skipped'}"
                yield FindingAt(at, message, _action_fix(name, conf), unknown_to=conf.release)


def _action_fix(name: str, conf: SchedulerConf) -> str:
    product = conf.release.product
    if advice := in_other_versions(product.actions.get(name), conf.release):
        return advice.fix
    if name in product.plugins:
        return f"{name} is a plugin: list it in tiers"
    if len(name.split()) > 1:
        return "put a comma between the actions"
    return did_you_mean(name, conf.release.only(product.actions), FORK)


@rule(
    "unknown-plugin",
    Severity.ERROR,
    summary="A plugin does not exist in this version of Volcano.",
    reason="The scheduler logs an error in each cycle and carries on without the plugin, even in its strict mode.",
    sources=["volcano:pkg/scheduler/framework/framework.go", "volcano:pkg/scheduler/plugins/factory.go"],
)
def unknown_plugin(cluster: Cluster) -> Findings:
    loads_more = {each.conf for each in schedulers(cluster) if (flag := each.flag("plugins-dir")) and flag.value}
    for conf in scheduler_confs(cluster):
        product = conf.release.product
        for use in conf.uses:
            may_be_loaded = conf in loads_more and not nearest(use.name, product.plugins, cutoff=0.85)
            if use.name and not use.known and not may_be_loaded:
                message = f"{conf.release} has no plugin {use.name}, so it is skipped"
                yield FindingAt(use.entry["name"], message, _plugin_fix(use), unknown_to=conf.release)
            elif not use.entry["name"] and set(use.entry.entries()) & {"arguments", *product.switches}:
                fix = "remove the dash, so that the settings belong to the plugin above"
                yield FindingAt(use.entry, "this entry of plugins has no name, so its settings are dropped", fix)


def _plugin_fix(use: PluginUse) -> str:
    product = use.release.product
    if advice := in_other_versions(product.plugins.get(use.name), use.release):
        return advice.fix
    if use.name in product.actions:
        return f"{use.name} is an action: list it in actions"
    return did_you_mean(use.name, use.release.only(product.plugins), FORK)


@rule(
    "plugin-listed-twice",
    Severity.WARNING,
    summary="A plugin is listed more than once.",
    reason="Callbacks are kept by the plugin's name, so the last entry's arguments serve all, and scores add up.",
    sources=["volcano:pkg/scheduler/framework/framework.go", "volcano:pkg/scheduler/framework/session_plugins.go"],
)
def listed_twice(cluster: Cluster) -> Findings:
    for conf in scheduler_confs(cluster):
        seen: set[str] = set()
        for use in conf.uses:
            if use.known and use.name in seen and not _guards_a_further_tier(use, conf):
                scores = ", and its score counts twice" if use.has("NodeOrder") or use.has("BatchNodeOrder") else ""
                message = f"{use.name} is listed twice: only the last entry's arguments are used{scores}"
                yield FindingAt(use.entry, message, "keep one entry")
            seen.add(use.name)


def _guards_a_further_tier(use: PluginUse, conf: SchedulerConf) -> bool:
    """A protection holds only in the tier that decides, so it is sound to repeat one in each."""
    is_alone_in_tier = sum(each.name == use.name for each in conf.tiers[use.tier]) == 1
    return is_alone_in_tier and bool(use.known and use.known.spares and not use.known.arguments)


@rule(
    "switch-without-effect",
    Severity.WARNING,
    summary="A switch is set on a plugin that has nothing for it to switch.",
    reason="Every plugin accepts every switch, but a switch only gates a callback that the plugin registers.",
    sources=["volcano:pkg/scheduler/framework/session_plugins.go", "volcano:pkg/scheduler/plugins/defaults.go"],
)
def idle_switch(cluster: Cluster) -> Findings:
    for conf in scheduler_confs(cluster):
        release = conf.release
        plugins = release.only(release.product.plugins)
        for name, switch in release.only(release.product.switches).items():
            spans = {
                plugin: [each.callbacks[gate] for gate in switch.gates if gate in each.callbacks]
                for plugin, each in plugins.items()
            }
            heeding = [plugin for plugin, each in spans.items() if any(release.version in span for span in each)]
            for use in conf.uses:
                is_changed = use.entry[name].boolean(switch.default) != switch.default
                if is_changed and use.known and not use.known.opaque and use.name not in heeding:
                    fix = f"remove it: it works on {', '.join(heeding) or 'no plugin of Volcano'}"
                    if spans[use.name]:
                        fix = f"remove it, or run {release.product.name} {spans[use.name][0]}"
                    severity = Severity.INFO if says_off(use.entry[name]) else None
                    yield FindingAt(use.entry[name], f"{name} has no effect on {use.name} in {release}", fix, severity)


@rule(
    "action-settings-ignored",
    Severity.ERROR,
    summary="An entry of configurations is misspelt, repeated, or for an action that does not run.",
    reason="Each action reads the first entry with its exact name. Nothing reads the others.",
    sources=["volcano:pkg/scheduler/framework/arguments.go"],
)
def action_settings_ignored(cluster: Cluster) -> Findings:
    for conf in scheduler_confs(cluster):
        product, seen = conf.release.product, set()
        for entry in filter(lambda each: each.entries(), conf.root["configurations"]):
            name = entry["name"].text
            if name in seen:
                message = f"configurations has {name} twice, and only the first is read"
                yield FindingAt(entry, message, "merge the entries")
            elif name in product.plugins:
                message = f"{name} is a plugin, so its entry in configurations is ignored"
                yield FindingAt(entry, message, "move the arguments to the plugin")
            elif name in product.actions and conf.lacks_action(name):
                message = f"{name} has settings, but is not in actions"
                is_all_off = all(map(says_off, entry["arguments"].entries().values()))
                severity = Severity.INFO if entry["arguments"].entries() and is_all_off else Severity.WARNING
                yield FindingAt(entry, message, f"add {name} to actions, or remove its settings", severity)
            elif name not in (*product.actions, *product.other_configurations, *conf.actions):
                message = f"{name or 'an entry without a name'} is not an action, so its settings are ignored"
                fix = did_you_mean(name, conf.release.only(product.actions))
                yield FindingAt(entry, message, fix, unknown_to=conf.release if name else None)
            seen.add(name)
