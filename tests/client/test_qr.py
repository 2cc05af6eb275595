import random

import qrcode

MOST_BYTES = 666


def test_the_browsers_qr_codes_are_those_of_another_encoder(script):
    chance = random.Random(1)
    sizes = [*range(1, 130, 3), *range(130, MOST_BYTES, 23), MOST_BYTES]
    texts = ["".join(chance.choices("abcxyz#_", k=size)) for size in sizes]
    *found, too_long = (
        script.call("model/qr.js", "qrModules", text) for text in [*texts, "a" * (MOST_BYTES + 1)]
    )
    versions = set()
    for text, rows in zip(texts, found, strict=True):
        code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_M, mask_pattern=0, border=0)
        code.add_data(text, optimize=0)
        assert rows == code.get_matrix(), len(text)
        versions.add(code.version)
    assert (versions, too_long) == ({*range(1, 21)}, [])
