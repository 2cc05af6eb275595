"""Every refusal has a code, and says what is wrong."""

import pytest

from support.server import TABLES, code

BARE_RECORD = '{"format": "tavla-match"}'


@pytest.mark.parametrize(
    ("method", "path", "options", "expected"),
    [
        ("GET", "/nowhere", {}, (404, "not_found")),
        ("PUT", TABLES, {}, (405, "method_not_allowed")),
        ("GET", "/health", {"headers": {"host": "other.example"}}, (403, "foreign_host")),
        ("GET", TABLES, {"headers": {"origin": "http://other.example"}}, (403, "foreign_origin")),
        ("GET", f"{TABLES}?limit=0", {}, (400, "malformed")),
        ("GET", f"{TABLES}?offset={10**30}", {}, (400, "malformed")),
        ("POST", "/api/v1/reviews", {"content": BARE_RECORD}, (400, "record_lacks")),
    ],
)
def test_a_refusal_has_a_code(server, method, path, options, expected):
    assert code(server.http.request(method, path, **options)) == expected


@pytest.mark.parametrize("headers", [{}, {"content-type": "application/x-www-form-urlencoded"}])
def test_a_body_that_is_not_declared_as_json_is_named_as_that(server, headers):
    refused = server.http.post(TABLES, content='{"seats": [{}, {}]}', headers=headers)
    assert code(refused) == (400, "malformed")
    assert "Content-Type: application/json" in refused.json()["error"]["message"]


def test_health_answers_head(server):
    answer = server.http.head("/health")
    assert (answer.status_code, answer.content) == (200, b"")
