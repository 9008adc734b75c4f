"""Run `gangplan diff` on two inputs that are given as data."""

import json
from copy import deepcopy
from pathlib import Path

import yaml

from tests.check.running import run
from tests.support import SPECS

GPU = "nvidia.com/gpu"
TRAINER = ("ray", "trainer")
WORKERS = (*TRAINER, "manifest", "spec", "workerGroupSpecs", 0)
WORKER = (*WORKERS, "template", "spec", "containers", 0)


def spec_named(name):
    return yaml.safe_load((SPECS / f"{name}.yaml").read_text())


def volcano_spec(**sections):
    return {"apiVersion": "gangplan/v1", "volcano": {"version": "v1.15.1"}, **sections}


def edited(tree, path, value):
    """A copy with one value set, or removed if it is None."""
    copy = holder = deepcopy(tree)
    for key in path[:-1]:
        holder = holder[key] if isinstance(key, int) else holder.setdefault(key, {})
    if value is None:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return copy


def manifest(api_version, kind, name, metadata=(), **body):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, **dict(metadata)}, **body}


def queue(name="research", metadata=(), **spec):
    return manifest("scheduling.volcano.sh/v1beta1", "Queue", name, metadata, spec=spec)


def conf_map(text):
    namespace, data = {"namespace": "volcano-system"}, {"volcano-scheduler.conf": text}
    return manifest("v1", "ConfigMap", "volcano-scheduler-configmap", namespace, data=data)


def save(name, content):
    """A list is so many documents."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(yaml.safe_dump_all(content if isinstance(content, list) else [content], sort_keys=False))
    return name


def rendered(spec):
    return list(yaml.safe_load_all(run("render", save("rendered.yaml", spec)).stdout))


def diff(old, new, *options):
    return run("diff", save("old.yaml", old), save("new.yaml", new), *options)


def report(old, new, *options):
    result = diff(old, new, "--format=json", *options)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def changes(old, new, *options):
    return {change["object"]: change for change in report(old, new, *options)["changes"]}


def summaries(old, new, *options):
    """A disruptive change starts with an exclamation mark."""
    return ["!" * change["disruptive"] + change["summary"] for change in report(old, new, *options)["changes"]]
