"""A release that came out after the catalogue was written."""

from gangplan.catalogue import Release
from gangplan.findings import Rule, Severity

VERSION_NEWER = Rule(
    "version-newer-than-known",
    Severity.WARNING,
    "The cluster runs a release that is newer than any that gangplan knows.",
    "It is checked as the newest known one. A name or a field that gangplan does not know is then only a warning.",
)


def about_newer(release: Release) -> tuple[str, str]:
    """The message and the fix of that rule."""
    message = f"{release.product.name} {release.version} is newer than gangplan knows, so it is checked as {release}"
    return message, "upgrade gangplan, or read upstream's release notes for what has changed"


def as_unknown(release: Release, message: str, fix: str) -> tuple[str, str]:
    """What the newest known release would do with a name that a newer one may have."""
    unknown = f"{message}; this is not checked for {release.version}, which may know it"
    return unknown, f"look it up in the manual of {release.version}; if it is not there: {fix}"
