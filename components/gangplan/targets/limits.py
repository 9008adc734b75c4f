"""A release that Helm could not store, found before anything is applied."""

import base64
import gzip
import json
from collections.abc import Iterator, Mapping

from gangplan.findings import Finding
from gangplan.kube.sizes import MAX_DATA
from gangplan.source.reader import INPUT_TOO_LARGE

_KIB = 2**10
_RELEASE_MARGIN = 1.02  # for the release's own fields, and because Go's gzip is not zlib


def oversized_release(files: Mapping[str, str]) -> Iterator[Finding]:
    """Helm stores the chart's files and the objects made from them in one Secret: JSON, gzipped, in base64."""
    release = {
        "files": [base64.b64encode(text.encode()).decode() for text in files.values()],
        "manifest": "".join(files.values()),
    }
    stored = gzip.compress(json.dumps(release, ensure_ascii=False, separators=(",", ":")).encode())
    size = int(len(base64.b64encode(stored)) * _RELEASE_MARGIN)
    if size > MAX_DATA:
        message = f"the Helm release would take about {size // _KIB} KiB, and its Secret holds {MAX_DATA // _KIB} KiB"
        fix = "split the spec, with external: true for what the other part manages, or deploy with kubectl or Pulumi"
        yield INPUT_TOO_LARGE.finding(message, fix, None, "chart")
