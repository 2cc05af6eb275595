"""What the tutor and the hints say, at each score."""

from support.server import against

SHOW = """async ([objection, away]) => {
    const { Hints } = await import(new URL("play/hints.js", document.querySelector("script").src));
    const hints = new Hints({ restart() {} }, () => {});
    hints.showObjection(objection, undefined, away);
    const reason = hints.panel.textContent;
    hints.showBest();
    return [reason, hints.panel.textContent];
}"""


def test_a_mars_is_cited_only_where_it_counts(visit, server):
    table = server.table(against(1), start="jGfwESDgc/AAVA", length=1, typed_dice=True)
    server.act(table, "throw", dice=[5, 3])
    objection = server.post(table, "tutor", play="bar/20 6/3").json()["objection"]
    page = visit().sit(table).page

    def shown(away, **figures):
        played = objection["played"] | figures
        return page.evaluate(SHOW, [objection | {"played": played}, away])

    reason, hints = shown([1, 1])
    assert "Your chance to win is" in reason
    assert "mars" not in reason + hints
    for away in ([1, 1], [1, 2], [2, 1], [2, 2]):
        assert ("losing a mars" in shown(away, lose_mars=1)[0]) == (away[1] > 1)
        reason, hints = shown(away, win_mars=-1)
        assert ("win a mars" in reason) == ("mars" in hints) == (away[0] > 1)
