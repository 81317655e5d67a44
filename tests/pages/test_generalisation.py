import re

from tests.apps import control, facts, notes, open_page, sentence, sheet


def test_true_risks_show_only_for_synthetic_data():
    for address in ("/?data=moons", "/regression?data=sine"):
        assert "Bayes risk is" in sentence(open_page(address))
    for address in ("/", "/regression"):
        assert not {"true", "Bayes risk"} & {
            mark["name"] for mark in sheet(open_page(address))["panels"]["risk"]["marks"]
        }
    assert "needs a known distribution" in notes(open_page("/risk?data=wine"))


def test_an_infinite_ape_risk_gets_words_and_no_number():
    said = sentence(open_page("/regression?data=sine&loss=ape"))
    assert "true APE risk is infinite" in said
    assert "Bayes" not in said


def test_the_test_risk_is_sealed_until_revealed_and_again_after_a_change():
    app = open_page("/selection?step=5")
    assert "sealed" in sentence(app)
    assert facts(app)["test_risk"] is None
    app.button(key="unseal").click().run()
    assert re.match(r"Test risk [\d.]+%\. Its 95% interval", sentence(app))
    assert "looked" not in sentence(app)
    control(app, "folds").set_value("5").run()
    assert "sealed" in sentence(app)
    assert "worth less" in notes(app)
    app.button(key="unseal").click().run()
    assert "looked 2 times" in sentence(app)
