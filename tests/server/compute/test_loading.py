from tavla.server.compute.engine import ServerEngine

from support.server import eventually


def test_an_engine_that_cannot_be_loaded_says_why_in_the_log(monkeypatch, caplog):
    def fail(*_, **__):
        raise OSError("the network is missing")

    monkeypatch.setattr("tavla.engine.Engine", fail)
    assert (engine := ServerEngine()).loading.exception(60)
    assert not engine.ready
    eventually(lambda: "the network is missing" in caplog.text, seconds=20)
