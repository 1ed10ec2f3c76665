from concurrent.futures import ThreadPoolExecutor

import pytest

import lm


def surveyed(assistant, marked, kind="text"):
    """A document, and the offset of its ^."""
    document, cursor = assistant.document(marked.replace("^", ""), kind), marked.index("^")
    document.survey = document.surveyor(cursor)()
    return document, cursor


def offered(assistant, marked, kind="text", k=5):
    document, cursor = surveyed(assistant, marked, kind)
    return [each.word for each in document.suggest(cursor, k)]


def flagged(document):
    return [document.text[issue.start : issue.end] for issue in document.check()]


def test_documents_share_an_assistant_and_nothing_else(assistant):
    first, second = assistant.document("We drove to Tarnwick. Tarn"), assistant.document("To Tarn")
    assert first.suggest(len(first.text))[0].word == "Tarnwick"
    assert "Tarnwick" not in [each.word for each in second.suggest(len(second.text))]


def test_a_new_word_reaches_every_document(assistant):
    documents = [assistant.document("It is a glorptastic idea.") for _ in range(2)]
    assert [flagged(each) for each in documents] == [["glorptastic"]] * 2
    assistant.add_words(["glorptastic"])
    assert [flagged(each) for each in documents] == [[], []]


def test_what_was_learned_outlives_a_change_of_model(assistant):
    assistant.learn("We met Okonjo there. Okonjo was late.")
    assistant.model = lm.train("Owls hunt mice.")
    assert assistant.suggest("Oko")[0].word == "Okonjo"


def test_threads_may_check_at_once(assistant):
    texts = [f"{'It rained. ' * n}You will recieve it." for n in range(8)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(assistant.check, texts))
    assert [[issue.start for issue in each] for each in found] == [[11 * n + 9] for n in range(8)]


def test_an_edit_outside_the_text_is_refused(assistant):
    with pytest.raises(IndexError):
        assistant.document("Owls").edit(2, 9, "")


def test_an_issue_moves_with_its_text_until_it_is_examined_again(assistant):
    document = assistant.document("You will recieve it.")
    document.check()
    document.edit(0, 0, "Soon ")
    assert [issue[:2] for issue in document.proof.issues(0, 99)] == [(14, 21)]
    assert document.proof.count == 1


def test_a_result_for_text_that_has_changed_is_dropped(assistant):
    document = assistant.document("You will recieve it.")
    examine = document.proof.examination(0, 99, 99)
    document.edit(9, 16, "get")
    document.proof.record(examine())
    assert document.check() == []


def test_an_ignored_word_stays_ignored(assistant):
    document = assistant.document("You will recieve it.\n\nIt is neccessary.")
    document.ignore(document.check()[0])
    document.edit(0, 0, "We recieve mail.\n\n")
    assert flagged(document) == ["neccessary"]


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("It is un**beleiv**able news.", "It is un**believ**able news."),
        ("You will *rec*ieve it.", "You will *rec*eive it."),
    ],
)
def test_a_fix_keeps_the_markup_inside_a_word(assistant, typed, fixed):
    assert assistant.correct(typed, kind="markdown") == fixed


def test_alternatives_are_placed_in_the_source(assistant):
    text = "# Plans\n\nWe *all* think there okay."
    best = assistant.alternatives(text, text.index("there") + 2, kind="markdown")[0]
    assert (best, text[best.start : best.end]) == ("they're", "there")


def test_nothing_is_offered_deep_in_a_code_fence(assistant):
    assert offered(assistant, "```\n" + "x = 1\n" * 3000 + "thank you very ^", "markdown") == []


def test_markup_is_no_part_of_the_context(assistant):
    assert offered(assistant, "Thank **you** [very](a.md) ^", "markdown")[0] == "much"


def test_a_survey_sees_past_the_cursor(assistant):
    assert offered(assistant, "Then Tarn^\n\nWe drove to Tarnwick.")[0] == "Tarnwick"


def test_suggestions_fit_the_word_after_the_cursor(assistant):
    assert "much" not in offered(assistant, "Thank you very ^ much")
    assert "to" not in offered(assistant, "I would like ^to go")
    assert offered(assistant, "It tastes like ^ cream")[0] == "ice"


COMMIT = """Speed up {}

# ------------------------ >8 ------------------------
diff --git a/x.py b/x.py
+def parse_ledger_rows(quuxTable=MAX_RETRIES):
"""


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("pars^", "parse_ledger_rows"),
        ("parse_l^", "parse_ledger_rows"),
        ("`quu^", "quuxTable"),
    ],
)
def test_identifiers_of_a_diff_are_completed(assistant, typed, name):
    assert name in offered(assistant, COMMIT.format(typed), "commit")


def test_names_in_quoted_mail_are_completed(assistant):
    mail = "Subject: Re: keys\n\n> Ask Oyelaran for the keys.\n\nI asked Oye^"
    assert offered(assistant, mail, "mail")[0] == "Oyelaran"


def test_the_checker_fills_an_empty_bar(assistant):
    assert offered(assistant, "It was Nessesarly^")[0] == "Necessarily"


@pytest.mark.parametrize(("typed", "meant"), [("definatly", "definitely"), ("recie", "receive")])
def test_letters_that_begin_no_word_are_a_slip_or_a_whole_misspelling(assistant, typed, meant):
    assert meant in offered(assistant, f"We will {typed}^")[:2]


def test_a_name_beats_the_word_that_is_typed_already(assistant):
    assert offered(assistant, COMMIT.format("MAX^"), "commit")[0] == "MAX_RETRIES"


def test_the_addressee_is_expected(assistant):
    mail = "To: Marguerite Oyelaran <m@example.org>\nSubject: Keys\n\nDear Mar^"
    assert offered(assistant, mail, "mail")[0] == "Marguerite"
