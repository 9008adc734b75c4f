"""Short ways to write a scheduler's objects."""

from textwrap import dedent, indent

import yaml

from gangplan.rules import all_checks
from gangplan.schedulers.volcano.view.deployments import schedulers
from tests.support import cluster_from, findings_of

_AREAS = ("gangplan.schedulers.volcano.rules.scheduler.", "gangplan.schedulers.volcano.rules.policies.")
SCHEDULER_RULES = {check.rule.id for check in all_checks() if check.search.__module__.startswith(_AREAS)}
CHART_DEFAULT = """
    actions: "enqueue, allocate, backfill"
    tiers:
    - plugins: [{name: priority}, {name: gang, enablePreemptable: false}, {name: conformance}]
    - plugins: [{name: overcommit}, {name: drf, enablePreemptable: false}, {name: predicates}, {name: proportion},
                {name: nodeorder}, {name: binpack}]
"""


def config_map(text, name="volcano-scheduler-configmap", annotations="{}", key="volcano-scheduler.conf"):
    """The text starts on line 6."""
    head = f"apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}, annotations: {annotations}}}\ndata:\n"
    return f"{head}  {key}: |\n{indent(dedent(text).strip(), '    ')}\n"


def conf(*tiers, actions="enqueue, allocate, backfill", more=""):
    """A tier is the inside of a YAML list, in which a bare word stands for a plugin without settings."""
    entries = (yaml.safe_load(f"[{tier}]") for tier in tiers)
    plugins = [{"plugins": [{"name": each} if isinstance(each, str) else each for each in tier]} for tier in entries]
    return yaml.safe_dump({"actions": actions, "tiers": plugins}) + more


def deployment(*args, name="volcano-scheduler", mounts="", image="volcanosh/vc-scheduler:v1.15.1", **container):
    volumes = [{"name": "conf", "configMap": {"name": mounts}}] if mounts else []
    pod = {"containers": [{"image": image, "args": list(args), **container}], "volumes": volumes}
    spec = {"template": {"spec": pod}}
    return yaml.safe_dump({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec})


def queue(name, spec):
    return f"apiVersion: scheduling.volcano.sh/v1beta1\nkind: Queue\nmetadata: {{name: {name}}}\nspec: {spec}\n"


def values(custom):
    return f"apiVersion: gangplan/internal\nkind: ChartValues\ncustom: {custom}\n"


def found(*documents, volcano="v1.15.1"):
    return [each for each in findings_of("---\n".join(documents), volcano=volcano) if each.rule in SCHEDULER_RULES]


def scheduler_of(*documents, volcano="v1.15.1"):
    [scheduler] = schedulers(cluster_from("---\n".join(documents), volcano=volcano))
    return scheduler
