"""The releases of Volcano that the suite runs on."""

import pytest

from gangplan.catalogue import product
from tests.harness.upstream import VOLCANO

NEWEST_VOLCANO = VOLCANO[-1]
VOLCANO_RELEASES = (NEWEST_VOLCANO, VOLCANO[2], VOLCANO[1])


def has(release, trait):
    return product(release.project).release(release.version).has(trait)


def needs(release, trait):
    if not has(release, trait):
        pytest.skip(f"{release} has no {trait}")
