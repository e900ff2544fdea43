from contextlib import closing

import pytest

from altsmith.workspace.workspace import Workspace


@pytest.fixture
def workspace(home):
    with closing(Workspace(home)) as opened:
        yield opened
