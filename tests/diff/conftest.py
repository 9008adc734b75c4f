from tests.check.conftest import _in_an_empty_folder  # noqa: F401 (pytest finds fixtures by name)
