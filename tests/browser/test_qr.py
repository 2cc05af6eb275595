import random

import segno

MOST_BYTES = 666


def test_the_browsers_qr_codes_are_those_of_another_encoder(visit):
    chance = random.Random(1)
    sizes = [*range(1, 130), *range(130, MOST_BYTES, 7), MOST_BYTES]
    texts = ["".join(chance.choices("abcXYZ019#/:.-", k=size)) for size in sizes]
    script = """async (texts) => {
        const { qrModules } = await import("./js/model/qr.js");
        return texts.map((text) => qrModules(text).map((row) => row.join("")));
    }"""
    *found, too_long = visit().go().page.evaluate(script, [*texts, "a" * (MOST_BYTES + 1)])
    versions = set()
    for text, rows in zip(texts, found, strict=True):
        code = segno.make_qr(text, error="m", mode="byte", mask=0, boost_error=False)
        assert rows == ["".join(map(str, row)) for row in code.matrix], len(text)
        versions.add(code.version)
    assert (versions, too_long) == ({*range(1, 21)}, [])
