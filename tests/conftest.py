import pytest
import shell


@pytest.fixture
def sql(tmp_path):
    """Runs a script in a folder of its own, and gives the lines printed."""
    return lambda script, **options: shell.run(script, tmp_path, **options)


@pytest.fixture
def expect(sql):
    return lambda script, *want, **options: shell.check(script, sql(script, **options), list(want))


def pytest_unconfigure(config):
    stats = config.pluginmanager.get_plugin("terminalreporter").stats
    failed = len(stats.get("failed", [])) + len(stats.get("error", []))
    print(f"{len(stats.get('passed', []))} passed, {failed} failed")
