import pytest
from resolver.bench import EXAMPLES, make_bench
from resolver.written import FILES


@pytest.fixture(scope="session")
def shipped(tmp_path_factory, private_cache):
    """The shipped content, with every example system."""
    settings = {"settings.yaml": f"use: [{', '.join(EXAMPLES)}]"}
    return make_bench(tmp_path_factory.mktemp("shipped"), settings, with_shipped=True)


@pytest.fixture(scope="session")
def written(tmp_path_factory, private_cache):
    return make_bench(tmp_path_factory.mktemp("written"), FILES)
