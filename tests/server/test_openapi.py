import json

import pytest

from tavla.server.openapi import full_description

RELEASED_NAMES = {
    *("Answer", "MakePlay", "Plain", "Recover", "Rematch", "Resign", "Sit", "TakeBack", "Throw"),
    *("Setup", "Seat", "ClockSetup", "Refusal", "Refused", "Node", "ChoicesView", "StepView"),
    *("TableView", "SummaryView", "SeatView", "ClockView", "TurnView", "ResultView", "OfferView"),
    *("ProofView", "DiceView", "FigureView", "RecoveryView"),
}


@pytest.fixture(scope="module")
def full():
    return full_description()


def test_the_served_description_keeps_the_released_names(server):
    served = server.http.get("/api/v1/openapi.json").json()
    assert set(served["components"]["schemas"]) >= RELEASED_NAMES


def test_the_full_description_adds_the_private_routes_and_the_messages(full):
    assert set(full["paths"]) >= {"/health", "/api/v1/tables", "/api/link", "/api/analysis/rank"}
    assert set(full["components"]["schemas"]) >= {"ClientMessage", "ServerMessage", "UploadView"}


def test_only_the_details_of_a_refusal_are_untyped(full):
    untyped = {
        name
        for name, schema in (full["paths"] | full["components"]["schemas"]).items()
        if '"additionalProperties": true' in json.dumps(schema)
    }
    assert untyped == {"Refusal"}
