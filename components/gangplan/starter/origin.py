"""Where this copy of gangplan came from. A package of that name on an index would be a stranger's."""

import json
from importlib.metadata import Distribution


def requirement_for(installed: Distribution) -> str | None:
    """A line for requirements.txt that installs the same again, if the installer left a record (PEP 610)."""
    record = json.loads(installed.read_text("direct_url.json") or "{}")
    if not (url := record.get("url")):
        return None
    if checkout := record.get("vcs_info"):
        url = f"{checkout['vcs']}+{url}@{checkout['commit_id']}"
    if folder := record.get("subdirectory"):
        url += f"#subdirectory={folder}"
    return f"gangplan @ {url}"


def wheel_beside(installed: Distribution) -> str:
    """The line to fall back on. pip stops at it until that file is there."""
    return f"./gangplan-{installed.version}-py3-none-any.whl"
