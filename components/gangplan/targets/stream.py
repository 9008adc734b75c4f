"""One YAML stream, for kubectl and for review."""

from collections.abc import Iterable

from gangplan.compiler import Manifest


def as_stream(manifests: Iterable[Manifest]) -> str:
    return "".join(f"---\n{manifest.text}" for manifest in manifests)
