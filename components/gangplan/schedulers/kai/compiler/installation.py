"""What a spec says of KAI's installation."""

from collections.abc import Mapping
from typing import Any

from gangplan.compiler.compilation import Compilation
from gangplan.compiler.manifest import Owner
from gangplan.kube.field import Resource
from gangplan.schedulers.kai.names import CONFIG_NAME, KAI_CONFIG, PARTIAL
from gangplan.schedulers.kai.view.installation import GPU_SHARING, POOL_LABEL, QUEUE_LABEL, Setting, field_of
from gangplan.spec import Kai, Spec


def stated_settings(kai: Kai) -> dict[Setting, str | bool]:
    said = {QUEUE_LABEL: kai.queue_label_key, POOL_LABEL: kai.node_pool_label_key, GPU_SHARING: kai.gpu_sharing}
    return {setting: value for setting, value in said.items() if value is not None}


def compile_config(compilation: Compilation, kai: Kai) -> None:
    if stated := stated_settings(kai):
        compilation.emit(
            "kai-config",
            ("kai", next(iter(stated)).spec_key),
            owner=Owner.NOBODY,
            name=CONFIG_NAME,
            annotations={PARTIAL: "true"},
            settings=nested({setting.in_config: value for setting, value in stated.items()}),
        )


def label_key(spec: Spec, setting: Setting) -> str:
    """From the spec's own key, or else from a Config among its extra objects."""
    if spec.kai and (stated := stated_settings(spec.kai).get(setting)):
        return str(stated)
    bodies = (body for body in spec.extra_objects.values() if isinstance(body, dict))
    configs = (Resource(body)["spec"] for body in bodies if body.get("kind") == KAI_CONFIG[1])
    return next(filter(None, (field_of(each, setting.in_config).text for each in configs)), str(setting.default))


def nested(by_dotted_key: Mapping[str, Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for dotted_key, value in sorted(by_dotted_key.items()):
        section, key = dotted_key.split(".")
        tree.setdefault(section, {})[key] = value
    return tree
