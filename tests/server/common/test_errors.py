from tavla import TavlaError
from tavla.api.errors import error_body


def test_a_refusal_without_a_code_carries_its_own_words():
    words = "a rollout needs at least one game"
    assert error_body(TavlaError(words)) == {
        "error": {"code": "bad_input", "details": {"reason": words}, "message": words}
    }
