"""What is left alone, what a document's habits change, and what is fixed without asking."""

from collections import Counter

import pytest

import lm

CAREFUL = "The committee met in the spring and agreed on a plan for the new library. " * 200


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("The rehashable keys are unshardable, and so relinkable.", id="derived"),
        pytest.param("Each shardfile has a leafcache and a tokenstream.", id="compound"),
        pytest.param("They are all look-alikes and go-betweens.", id="a compound's plural"),
        pytest.param("Run kubectl or webpack to test the memoization.", id="software"),
        pytest.param("The mitochondrial phosphorylation was slow.", id="science"),
        pytest.param("The tortfeasor pleaded estoppel.", id="law"),
        pytest.param("Thanks to Siobhan Wojcik and Anand Mehra.", id="names"),
        pytest.param("Revert commit fadedbe and see a3fbe.", id="hashes"),
        pytest.param("What the fcuk is this bullshti?", id="swearing"),
        pytest.param('She wrote "we are seperate [sic] now".', id="sic"),
        pytest.param("She wrote “definately wrong” (sic) on it.", id="sic after a quotation"),
        pytest.param("It was recieved [*sic*] late.", id="sic in italics"),
        pytest.param("Das ist ein gutes Buch, und ich habe es gelesen.", id="German"),
        pytest.param('He said "je ne sais pas pourquoi" and left.', id="a French phrase"),
        pytest.param("And what d'ye think of it?", id="an elision"),
        pytest.param("The file was stat'ed first.", id="a name as a verb"),
    ],
)
def test_is_left_alone(checker, text):
    assert checker.check(text) == []


@pytest.mark.parametrize(
    "before", ["Il gatto dorme sulla sedia della cucina. ", 'It says "untill [sic] noon". ']
)
def test_the_english_beside_it_is_still_checked(found, before):
    assert found(f"{before}We recieved it in the morning.") == {"recieved": "received"}


def test_no_fix_is_offensive(checker):
    (issue,) = checker.check("I am comming to dinner.")
    assert "cumming" not in issue.alternatives


@pytest.mark.parametrize(
    ("before", "dialect", "meant"),
    [
        ("The colour is fine.", None, "favourite"),
        ("The color is fine.", None, "favorite"),
        ("The color is fine.", "gb", "favourite"),
        ("The colour is fine.", "us", "favorite"),
    ],
)
def test_a_fix_follows_the_dialect(found, before, dialect, meant):
    assert found(f"{before} It is my favorit.", dialect=dialect) == {"favorit": meant}


@pytest.mark.parametrize(("verb", "meant"), [("realise", "organise"), ("realize", "organize")])
def test_a_british_fix_has_ize_only_where_the_document_has(found, verb, meant):
    text = f"I {verb} that the colour is wrong. We must orgnize a vote."
    assert found(text) == {"orgnize": meant}


def test_the_users_and_the_projects_words_are_offered(default_model, found):
    text = "Ask the quillomat for a page."
    assert found(text, words=["Quillomatt"]) == {"quillomat": "Quillomatt"}
    assistant = lm.Assistant(default_model, words=["quillomatt"])
    assert assistant.correct(text) == "Ask the quillomatt for a page."


def test_a_careful_document_earns_trust_that_its_mistakes_take_away(checker):
    def doubt(before):
        issues = checker.check(f"{before}\n\nWe want to hear form you.")
        last = [issue for issue in issues if issue.start > len(before)]
        return last[0].alternatives[0].probability if last else 0

    assert doubt(CAREFUL) < doubt(CAREFUL + "I recieved teh mesage. " * 10) == doubt("")


def test_a_rare_word_that_a_document_keeps_using_is_its_term(checker):
    text = "The cud is in the box. "
    assert checker.check(text)
    assert checker.check(CAREFUL + text * 4) == []


def test_a_word_that_the_folder_uses_is_a_term(checker):
    document = checker.document("Send it to the grommlet.")
    assert document.check()
    document.terms = Counter(checker.document("A grommlet is not a grommlet.").tally)
    assert document.check() == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("We recieve mail.", "We receive mail."),
        ("The packages are contructed from source.", "The packages are constructed from source."),
        ("It was a kaleidescope of colour.", "It was a kaleidoscope of colour."),
        ("THe door is open.", "The door is open."),
        ("Put it inthe box.", "Put it in the box."),
        ("Their are two of them.", "There are two of them."),
    ],
)
def test_a_plain_mistake_is_certain(fixed, typed, meant):
    assert fixed(typed) == meant


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Thank you very mush.", id="a word"),
        pytest.param("They make a homogenous product.", id="a disputed spelling"),
        pytest.param('People often type "recieve" here.', id="a quoted word"),
        pytest.param("Try to avoid cacheing a cold.", id="not the misspelling's usual word"),
        pytest.param("See you on thursday.", id="a missing capital"),
        pytest.param("Give it to Jonh today.", id="a short name"),
        pytest.param("It returns the xcontent of the page.", id="a letter in front"),
        pytest.param("The program must be installed setgid root.", id="jargon's kin"),
        pytest.param("They share a fundamental raison d'etre.", id="a foreign phrase"),
        pytest.param("It starts the network-importd service.", id="a compound's part"),
        pytest.param("We decode the uuencoded data.", id="letters in front"),
        pytest.param("Go to the paren't folder.", id="a misplaced apostrophe"),
        pytest.param("The script tzconfig has been removed.", id="a listed term's kin"),
        pytest.param("Notmuch is new.", id="a joined name that opens a sentence"),
        pytest.param("There is also the :windo command.", id="after a sigil"),
        pytest.param("It reads the {filenme} first.", id="a placeholder"),
        pytest.param('Look in the menu under "Gud Tools" now.', id="a short name in quotes"),
        pytest.param("Peeple shud lissen.", id="a run of strange words"),
        pytest.param("The gzarchive is small. " * 4 + "The xzarchive is not.", id="a term's kin"),
    ],
)
def test_a_likely_mistake_is_reported_and_not_certain(checker, fixed, text):
    assert checker.correct(text) != text
    assert fixed(text) == text
