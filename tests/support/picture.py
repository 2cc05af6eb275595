"""The editor's picture, in any browser."""

from support.server import eventually

# How many of the picture's pixels have the colour of the arrows, and of the marked play.
COLOURS = """(async () => {
    const image = document.querySelector(".position-picture img");
    await image.decode();
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
    const pen = canvas.getContext("2d");
    pen.drawImage(image, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return [0xffc8d02f, 0xffe6eabf].map((colour) => pixels.filter((one) => one === colour).length);
})()"""


def copy_id_and_picture(player):
    """For a `PlainPlayer` whose editor shows a roll."""
    player.press(".modes label", "Set up")
    player.press('.ids button[aria-disabled="false"]', "Copy XGID")
    player.find(".ids button", "Copied")
    player.press(".ways-out button", "Picture")
    player.press(".position-picture .primary", "Copy")
    player.find(".position-picture .primary", "Copied")
    player.evaluate(f"void {COLOURS}.then((counts) => window.colours = counts)")
    assert min(eventually(lambda: player.evaluate("window.colours"))) > 1000
    player.look("picture")
    player.assert_no_problems()
