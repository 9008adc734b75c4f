from functools import partial

import pytest

from tests.importer.running import run_import


@pytest.fixture
def imported(tmp_path):
    return partial(run_import, tmp_path)
