"""One YAML stream, for kubectl and for review."""

from collections.abc import Iterable, Mapping

from gangplan.compiler import Manifest
from gangplan.plan import Plan


def render_yaml(plan: Plan, environ: Mapping[str, str]) -> str:
    return as_stream(plan.release(environ).emitted)


def as_stream(manifests: Iterable[Manifest]) -> str:
    return "".join(f"---\n{manifest.text}" for manifest in manifests)
