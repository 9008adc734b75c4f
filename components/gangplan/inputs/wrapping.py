"""Files that are not objects, wrapped as objects so that the rules need know no other form."""

from typing import Any

import yaml

from gangplan.catalogue import product
from gangplan.inputs.files import File, is_conf_name
from gangplan.kube.field import Resource
from gangplan.schedulers.volcano.names import SCHEDULER_CONF
from gangplan.source.reader import INPUT_TOO_LARGE
from gangplan.source.tree import Block, Map, new_map, value_at

CHART_VALUES_TYPE = {"apiVersion": "gangplan/internal", "kind": "ChartValues"}
_CHART_KEYS = ("admission_", "controller_", "image_tag_version", "scheduler_")


def is_scheduler_conf(file: File) -> bool:
    if any(finding.rule == INPUT_TOO_LARGE.id for finding in file.parsed.findings):
        return False  # or the rules would read it all the same
    documents = file.parsed.documents
    if len(documents) != 1 or not isinstance(conf := documents[0], Map):
        return is_conf_name(file.name)
    if "kind" in conf:
        return False
    has_tiers = value_at(conf, ("tiers", 0, "plugins")) is not None
    return is_conf_name(file.name) or ((has_tiers or "allocate" in str(conf.get("actions"))) and not is_kais_conf(conf))


def is_kais_conf(conf: Any) -> bool:
    """KAI's own configuration has the same shape, with other plugins."""
    if not isinstance(conf, Map):
        return False
    names = {plugin["name"].text for tier in Resource(conf)["tiers"] for plugin in tier["plugins"]}
    return len(names.intersection(product("kai").plugins)) > len(names.intersection(product("volcano").plugins))


def as_config_map(file: File) -> Map:
    """Under the name that Volcano's chart gives it."""
    conf = Block(file.text)
    conf.mark = _mark(file, -1)  # a block starts on the line after its mark
    metadata = {"name": "volcano-scheduler-configmap", "namespace": "volcano-system"}
    config_map = new_map({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
    config_map["data"] = {SCHEDULER_CONF: conf}
    config_map.marks["apiVersion"] = _mark(file, 0)
    return config_map


def as_chart_values(document: Any) -> Map | None:
    """Values for Volcano's chart, also where it is the subchart `volcano` of another."""
    if not isinstance(document, Map) or "kind" in document:
        return None
    for values in (document, document.get("volcano")):
        sections = (value_at(values, (name,)) for name in ("basic", "custom"))
        if any(key.startswith(_CHART_KEYS) for section in sections if isinstance(section, Map) for key in section):
            return wrapped_values(values)
    return None


def wrapped_values(values: Any) -> Map:
    wrapped = new_map(values)
    wrapped.update(CHART_VALUES_TYPE)
    return wrapped


def _mark(file: File, line: int) -> yaml.Mark:
    return yaml.Mark(file.name, 0, line, 0, None, 0)
