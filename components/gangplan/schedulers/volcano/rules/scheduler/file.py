"""The file as a whole: whether it parses, and the keys of its skeleton."""

from collections.abc import Collection, Iterator

from gangplan.findings import Severity, did_you_mean
from gangplan.kube.field import Field
from gangplan.rules.engine import FindingAt, Findings, case_of, rule
from gangplan.rules.objects.identity import kind_not_served
from gangplan.schedulers.volcano.names import CONTROLLER_CONF, SCHEDULER_CONF
from gangplan.schedulers.volcano.rules.scheduler.advice import about_plugin_key, unread_keys
from gangplan.schedulers.volcano.rules.wording import VOIDS_THE_FILE, Advice, shown, together
from gangplan.schedulers.volcano.view.controller import controller_confs
from gangplan.schedulers.volcano.view.scheduler_conf import SECTIONS, SchedulerConf, scheduler_confs
from gangplan.view.cluster import Cluster


@rule(
    "scheduler-conf-unreadable",
    Severity.ERROR,
    summary="The scheduler's configuration is not YAML, or a value in it has the wrong shape.",
    reason="The scheduler logs one line and keeps its last good configuration. After a restart it runs a built-in one.",
    sources=["volcano:pkg/scheduler/scheduler.go", "volcano:pkg/scheduler/conf/scheduler_conf.go"],
)
def unreadable(cluster: Cluster) -> Findings:
    for conf in scheduler_confs(cluster):
        if error := conf.file.syntax_error:
            message = f"{VOIDS_THE_FILE}, as it is not YAML: {error.message}"
            yield FindingAt(conf.file.line_of(error), message, error.fix)
        for mismatch in conf.mismatches:
            message = f"{mismatch.what} is {shown(mismatch.at)}, so {VOIDS_THE_FILE}"
            yield FindingAt(mismatch.at, message, f"make it {mismatch.expected}")


@rule(
    "conf-text-dropped",
    Severity.ERROR,
    summary="An embedded configuration repeats a key, has a ! tag, or has a second document.",
    reason="Volcano keeps the last value of a repeated key, drops a tag and reads only the first document, silently.",
    sources=["volcano:pkg/scheduler/util.go", "volcano:pkg/controllers/hypernode/config/loader.go"],
)
def text_dropped(cluster: Cluster) -> Findings:
    files = [conf.file for conf in scheduler_confs(cluster)] + [conf.file for conf in controller_confs(cluster)]
    for file in filter(None, files):
        for repeat in file.repeated_keys:
            key = repeat.message.rpartition(" is already set")[0]
            message = f"{key} is set twice in one map, and the later one overrides the earlier"
            yield FindingAt(file.line_of(repeat), message, "keep one, or add the dash that starts a new entry")
        for tag in file.unknown_tags:
            yield FindingAt(file.line_of(tag), "YAML reads what starts with ! as a tag, which Volcano drops", tag.fix)
        for start in file.further_documents:
            yield FindingAt(start, "this is a second YAML document, and only the first is read", "merge the documents")


@rule(
    "unknown-conf-key",
    Severity.ERROR,
    summary="The scheduler's configuration has a misspelt switch, or a key in the wrong place.",
    reason="The scheduler drops a key that it does not know at that level, logs nothing, and uses the default.",
    sources=["volcano:pkg/scheduler/conf/scheduler_conf.go", "volcano:pkg/scheduler/util.go"],
)
def unknown_key(cluster: Cluster) -> Findings:
    for conf in scheduler_confs(cluster):
        yield from together("the scheduler", conf.release, _stray_sections(conf))
        for tier in conf.root["tiers"]:
            strays = _strays(tier, ["plugins"], "list each plugin under the tier's plugins key")
            yield from together("a tier", conf.release, strays)
        for entry in conf.root["configurations"]:
            strays = _strays(entry, ["name", "arguments"], "indent it under arguments")
            yield from together(f"the entry for {entry['name'].text or 'an action'}", conf.release, strays)
        known = {"name", "arguments", *conf.release.only(conf.release.product.switches)}
        for use in conf.uses:
            if use.known or not use.name:
                unknown = ((key, field) for key, field in use.entry.entries().items() if key not in known)
                advised = ((key, field, about_plugin_key(key, field, use)) for key, field in unknown)
                yield from unread_keys(use.name or "an entry without a name", advised, conf, use)


def _stray_sections(conf: SchedulerConf) -> Iterator[tuple[str, Field, Advice]]:
    for key, field, advice in _strays(conf.root, SECTIONS, f"remove it: the sections are {', '.join(SECTIONS)}"):
        yield key, field, Advice("", "make it an entry of tiers") if key == "plugins" else advice


def _strays(parent: Field, known: Collection[str], otherwise: str) -> Iterator[tuple[str, Field, Advice]]:
    for key, field in parent.entries().items():
        if key not in known:
            fix = f"move {key} to the top level" if key in SECTIONS else did_you_mean(key, known, otherwise)
            yield key, field, Advice("", fix)


@case_of(kind_not_served.rule)
def config_map_not_served(cluster: Cluster) -> Findings:
    for resource in (each for each in cluster.resources if each.id.kind.lower().removesuffix("s") == "configmap"):
        api_version, kind = resource["apiVersion"].text, resource.id.kind
        if (api_version, kind) != ("v1", "ConfigMap") and resource["data"].has_any(SCHEDULER_CONF, CONTROLLER_CONF):
            message = f"{resource.name} is written as {api_version} {kind}, which is not served"
            at = resource["apiVersion" if kind == "ConfigMap" else "kind"]
            yield FindingAt(at, message, "write apiVersion: v1 and kind: ConfigMap")
