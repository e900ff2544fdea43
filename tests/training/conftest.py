import pytest


@pytest.fixture(scope="session")
def tiny():
    """The module, imported late so that the tests which need no torch run without it."""
    torch = pytest.importorskip("torch")
    from training import tiny

    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # threads only slow down matrices this small
    yield tiny
    torch.set_num_threads(threads)


@pytest.fixture(scope="session")
def tiny_base(tiny, tmp_path_factory):
    return tiny.make_base(tmp_path_factory.mktemp("base"))


@pytest.fixture(scope="session")
def cards(tiny, tmp_path_factory):
    return tiny.make_data(tmp_path_factory.mktemp("cards"))


@pytest.fixture(scope="session")
def tiny_backbone(tiny_base):
    import torch

    from altsmith.training.backbone import Backbone

    return Backbone(tiny_base, torch.device("cpu"))
