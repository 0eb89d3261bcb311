"""use_page.py PAGE LONG_PAGE PROFILE: uses the pages of page.c and of a long program."""

import sys

from browser import Browser

page, long_page, profile = sys.argv[1:]


def lit(form):
    return browser.texts(f"[data-form={form}]:not([hidden]) .lit")


def show(form):
    browser.click("[role=tab]", form)


def selection():
    return browser.texts("#selection")[0]


def some(texts, part):
    assert any(part in text for text in texts), (part, texts)


with Browser(profile) as browser:
    browser.open(page)

    # The program's text stays text.
    some(browser.texts("[data-form=source] .row"), '"</script><img src=x onerror=alert(1)>')
    assert browser.evaluate("document.images.length") == 0

    # A token of the source lights its line in every form.
    browser.click("[data-form=source] span span", "* x")
    assert selection().startswith("Line 8, column "), selection()
    browser.click("[data-form=tree] .row", "BinaryOperator *")
    assert browser.texts("[data-form=source] mark") == ["x * x"]
    assert len(lit("tree")) == 5
    some(lit("ir"), "mul nsw")
    for tab, form, text in [
        ("Tokens", "tokens", "star"),
        ("Three-address", "tac", "x * x"),
        ("Flow graph", "cfg", "x * x"),
        ("Passes", "passes", "mul"),
        ("Optimised", "optimised", "mul"),
        ("Assembly", "assembly", "mul"),
    ]:
        show(tab)
        some(lit(form), text)

    # And a later form leads back to the source.
    browser.click("[data-form=assembly] .row", "printf")
    some(browser.texts("[data-form=source] .near"), "printf(")
    show("Symbols")
    browser.press("End", "Home")
    browser.click("[data-form=source] .row", "int square")
    browser.press("ArrowUp", "ArrowDown")
    some(lit("symbols"), "parameter")
    show("Preprocessed")
    some(lit("preprocessed"), "return x * x")
    show("Passes")
    browser.press("Home")
    some(browser.texts("select option"), "sysu-inline on main")

    # The keyboard alone does as much.
    browser.open(page)
    browser.press(*["ArrowDown"] * 8)
    assert selection() == "Line 8"
    browser.press("Tab", "ArrowLeft")
    assert browser.evaluate("document.activeElement.dataset.form") == "tokens"
    browser.press("n", "ArrowDown")
    assert selection() == "Line 8, column 12", selection()
    browser.press("Escape")
    assert not lit("tokens")

    # A long program costs no more rows than fit the window.
    browser.open(long_page)
    browser.press("End")
    some(lit("source"), "f1999(")
    some(lit("ir"), "ret i32")
    assert len(browser.texts(".row")) < 200

    assert not browser.heard("Runtime.exceptionThrown")
    assert len(browser.heard("Network.requestWillBeSent")) == 1
