"""What the top bar shows and sounds."""

import re

from playwright.sync_api import expect

LISTEN = """async () => {
    const main = document.querySelector("script[type=module]").src;
    const { sounds } = await import(new URL("ui/sound.js", main));
    window.heard = [];
    for (const name of ["call", "hurry"]) sounds[name] = () => heard.push(name);
}"""


def is_ticking(face):
    expect(face).to_have_text(re.compile(r"\d:\d\d"))
    expect(face).to_be_in_viewport(ratio=1)
    expect(face).not_to_have_text(face.inner_text())
    return True
