import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The first example of a test may compile a kernel, so examples have no deadline.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data_dir():
    """The folder of published data sets, which are not ours to ship."""
    if folder := os.environ.get("HUBTAIL_DATA"):
        return Path(folder).resolve()
    reason = "set HUBTAIL_DATA to the folder of published data sets"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
