from corpora.recipe import lexicon, spelling
from lm.writing.spelling.lore import HashedList


def test_a_word_that_writers_double_on_purpose_is_not_listed():
    written = ["the cat had gone\n\n" * 2000, "she had had enough\n\n" * 5, "um the the\n\n" * 50]
    listed = HashedList(spelling._doubled(written)["doubled"])
    assert "the" in listed
    assert "had" not in listed


def test_each_dialect_respells_only_what_it_lacks():
    lists = spelling._dialects(
        {
            ("english", 10): {"for", "four"},
            ("american", 10): {"color", "realize"},
            ("british", 10): {"colour", "realise"},
            ("british_z", 10): {"colour", "realize"},
        }
    )

    def respelt(dialect):
        return dict(zip(lists[f"not {dialect}"], lists[dialect], strict=True))

    assert respelt("us") == {"colour": "color", "realise": "realize"}
    assert respelt("gb") == {"color": "colour", "realize": "realise"}
    assert respelt("oxford") == {"color": "colour"}


def test_a_misspelling_with_a_choice_of_words_has_no_sole_fix(tmp_path):
    path = tmp_path / "codespell_lib/data/dictionary.txt"
    path.parent.mkdir(parents=True)
    path.write_text("teh->the\nwich->which, witch,\n")
    assert lexicon.read_sole_fixes(tmp_path) == {"teh": "the"}
