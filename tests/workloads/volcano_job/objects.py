"""Volcano Jobs that are admitted, and others with one mistake each."""

from pathlib import Path

import yaml

from tests.support import findings_of

CASES = yaml.load(Path(__file__).with_suffix(".yaml").read_text(), yaml.CSafeLoader)


def _changed(base, changes):
    return {key: value for key, value in (base | (changes or {})).items() if value is not None}


def job(case):
    container = _changed({"name": "main", "image": "app"}, case.get("container"))
    template = {"spec": _changed({"containers": [container]}, case.get("pod"))}
    task = {"name": "main", "replicas": 4, "template": template}
    tasks = [_changed(task, each) for each in (case.get("task"), *case.get("more", ()))]
    metadata = {"name": case.get("name", "train"), "namespace": "default"}
    spec = _changed({"tasks": tasks}, case.get("spec"))
    return {"apiVersion": "batch.volcano.sh/v1alpha1", "kind": "Job", "metadata": metadata, "spec": spec}


def errors(case, volcano):
    return [each for each in findings_of(yaml.safe_dump(job(case)), volcano=volcano) if each.severity == "error"]
