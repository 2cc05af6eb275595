import math

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from tavla.server.common.settings import Settings
from tavla.server.push.calls import Call
from tavla.server.push.deciding import MOST_CHALLENGES, QUIET_SECONDS, plan
from tavla.server.push.endpoints import origin_and_service
from tavla.server.push.letters import contact_of

from support.push import KINDS, decoded, decrypt


def test_the_stand_in_decrypts_the_example_of_rfc_8291():
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    secret = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    key, auth = ec.derive_private_key(secret, ec.SECP256R1()), decoded("BTBZMqHH6r4Tts7J_aSIgg")
    assert decrypt(body, key, auth) == b"When I grow up, I want to be a watermelon"


@pytest.mark.parametrize(
    ("address", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/c1:APA91b-_x", "Google"),
        ("https://jmt17.google.com/fcm/send/c1:APA91b", "Google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB=", "Mozilla"),
        ("https://web.push.apple.com/QGx-y_z", "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQY%2bAA%3d", "Microsoft"),
    ],
)
def test_the_known_services_are_accepted(address, service):
    assert origin_and_service(address, []) == ("/".join(address.split("/")[:3]), service)


def test_any_other_address_is_refused():
    """Only the text is checked here. Nothing is connected to."""
    others = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://user@fcm.googleapis.com/a",
        "https://example.org\\@fcm.googleapis.com/a",
        "https://example.org#.push.apple.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org?.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com./a",
        "https://fcm。googleapis.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://fcm.googleapis.com/a\n",
        " https://fcm.googleapis.com/a",
        "https://fcm.googleapis.com",
        "https://localhost/a",
        "https://[::1]/a",
        "",
    ]
    assert [address for address in others if origin_and_service(address, [])] == []


def test_no_variable_lets_a_stand_in_pass(monkeypatch, service):
    for name in ("TAVLA_PUSH_STAND_INS", "TAVLA_PUSH_SERVICES"):
        monkeypatch.setenv(name, service.origin)
    assert origin_and_service(service.inbox().endpoint, Settings().push_stand_ins) is None


def test_a_service_is_given_a_contact_that_can_be_real():
    assert contact_of("https://tavla.example.org:8443") == "https://tavla.example.org"
    private = [None, "https://localhost", "https://192.168.1.5", "https://pi.local", "http://pi"]
    assert set(map(contact_of, private)) == {"mailto:tavla@example.org"}


def test_many_challengers_do_not_flood_a_device():
    calls = [
        Call(
            "challenge", f"offer:{n}", f"challenge:{n}", "challenge", 0, "#/lobby", "Daan", False, 5
        )
        for n in range(MOST_CHALLENGES + 1)
    ]
    told, sent = {}, []
    while (step := plan(calls, told, KINDS, (), 0, -math.inf)).calls:
        told, sent = step.told, sent + step.calls
    assert (sent, step.again) == (calls[:-1], QUIET_SECONDS)
    assert plan(calls, told, KINDS, (), QUIET_SECONDS, -math.inf).calls == calls[-1:]
