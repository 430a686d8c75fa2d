from types import SimpleNamespace

from overfit.book.render.search import passages


def test_all_prose_is_in_a_passage_that_has_an_address():
    content = """<p>Above.</p>
        <h2 class="raw">No anchor</h2> <label>Ridge</label><label>Lasso</label>
        <h2 class="wide" id="b">Below<a class="headerlink">¶</a></h2> <p>Text.</p>"""
    found = passages(SimpleNamespace(url="a/", title="A", content=content))
    assert [(p["address"], p["heading"], p["text"]) for p in found] == [
        ("a/", "", "Above. No anchor"),
        ("a/#b", "Below", "Text."),
    ]
