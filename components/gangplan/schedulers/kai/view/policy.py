"""The configuration that KAI's operator writes for a shard, in the shape of a spec's policy."""

from collections.abc import Collection, Mapping
from typing import Any

from gangplan.catalogue import Release, product
from gangplan.kube.field import Field

_PACK, _SPREAD = "binpack", "spread"


def shard_policy(spec: Field, release: Release, *, defaults: bool = True) -> dict[str, Any]:
    """Without `defaults`, only the arguments that differ from them."""
    gpu, cpu = (spec["placementStrategy"][key].text or _PACK for key in ("gpu", "cpu"))
    off = {"gpuspread"} if gpu == _PACK else {"gpupack", "gpusharingorder"}
    off |= {"consolidation"} if _SPREAD in (gpu, cpu) else set()
    known_actions = release.only(release.product.actions)
    plugins = _in_order(spec, "plugins", release.only(release.product.plugins), off)
    generated = {
        "nodeplacement": {key: each for key, each in (("cpu", cpu), ("gpu", gpu)) if defaults or each != _PACK},
        "proportion": {"kValue": spec["kValue"].text},
        "minruntime": {
            "defaultPreemptMinRuntime": spec["minRuntime"]["preemptMinRuntime"].text,
            "defaultReclaimMinRuntime": spec["minRuntime"]["reclaimMinRuntime"].text,
        },
    }
    arguments = {name: _arguments(spec["plugins"][name]["arguments"], generated.get(name, {})) for name in plugins}
    return {
        # With every action disabled, the scheduler goes back to its built-in list.
        "actions": _in_order(spec, "actions", known_actions, off) or list(product("kai").shard_priorities["actions"]),
        "tiers": [plugins],
        "plugins": {name: {"arguments": each} for name, each in sorted(arguments.items()) if each},
        "configurations": {},
        "metrics": {},
    }


def _in_order(spec: Field, section: str, known: Collection[str], off: Collection[str]) -> list[str]:
    usual, written = product("kai").shard_priorities[section], spec[section]
    names = (name for name in {*usual, *written.entries()} if name in known)
    enabled = (name for name in names if written[name]["enabled"].boolean(name not in off))
    return sorted(enabled, key=lambda name: (-written[name]["priority"].integer(usual.get(name, 0)), name))


def _arguments(written: Field, generated: Mapping[str, str]) -> dict[str, str]:
    """Written arguments replace the generated ones as a whole."""
    return {key: value for key, value in sorted((written.text_map if written else generated).items()) if value}
