import pytest

from corpora.library import Library
from corpora.profile import Profile
from tui.editor.assist.trial import perplexities

pytestmark = pytest.mark.usefixtures("only_small_corpora")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


async def test_the_mixer_previews_a_choice_which_then_holds(editor):
    async with editor() as writer:
        await writer.press("Thank you very <ctrl+t> ")
        assert "One corpus must stay on" in writer.screen
        await writer.press("<down> <right><right>")
        await writer.sees(" rum ")
        await writer.press("<enter><tab>")
        assert writer.text == "Thank you very rum "
        assert Library().chosen() == pytest.approx({"letters": 0.4, "pirates": 0.6})


async def test_escape_drops_what_was_changed_in_the_mixer(editor):
    async with editor() as writer:
        engine = writer.desk.engine
        smoothing = engine.smoothing("letters")
        await writer.press("<ctrl+t>smle<enter>")
        await writer.sees("smoothed by mle")
        await writer.press("<down>o<escape>Thank you very <tab>")
        assert (writer.text, engine.mix) == ("Thank you very much ", {"letters": 1})
        assert engine.smoothing("letters") == smoothing and not Library().chosen()


async def test_fitting_gives_the_weight_to_the_corpus_that_is_like_the_text(editor):
    async with editor("Hoist the sails. Sink the ship. " * 4, size=(60, 15)) as writer:
        await writer.press("<ctrl+t><down> f")
        await writer.sees("kept out of the fit")
        assert "count words only." in writer.screen
        await writer.press("<enter>")
        assert writer.desk.engine.mix["pirates"] > 0.9


async def test_smoothing_can_be_switched_and_the_inspector_shows_its_numbers(editor):
    async with editor("It was very good") as writer:
        await writer.press("<ctrl+t>smle<enter><enter><f12>")
        # By maximum likelihood, 16 of the 148 sentences begin with "It".
        await writer.sees(".108")


async def test_a_corpus_is_trained_while_typing_goes_on_and_joins_the_mix(editor, folder):
    (folder / "My Owls.txt").write_text("Owls hunt voles. " * 20)
    async with editor() as writer:
        await writer.press("<ctrl+t>aowls<enter><enter>Owls hunt ")
        assert writer.text == "Owls hunt "
        await writer.sees("words added; 30% of the mix")
        assert writer.offered[0] == "voles"
        assert "my-owls" in Library().chosen()


async def test_training_can_be_cancelled(editor, folder):
    (folder / "owls.txt").write_text("Owls hunt voles. " * 20)
    async with editor() as writer:
        writer.send("<ctrl+t>aowls<enter><enter><ctrl+t>c<enter>")
        await writer.sees("owls was not added: Cancelled")
        assert Library().names() == ["letters", "pirates"]


async def test_a_mix_that_cannot_be_loaded_is_named_and_the_page_still_works(editor, home):
    Library().choose({"pirates": 1})
    (home / "corpora" / "pirates.ftm").write_bytes(b"cut short")
    async with editor(mix=None, size=(200, 24)) as writer:
        assert "pirates.ftm" in writer.screen and writer.offered == []
        await writer.press("Thank you very <tab><ctrl+g><ctrl+t> <enter><tab>")
        assert writer.text == "Thank you very much "


async def test_learning_is_offered_once(editor):
    async with editor() as writer:
        await writer.press("Thank you very much for the garden. " * 3)
        await writer.sees("learn from what you type? F8")
    assert Profile().learning is False


async def test_only_what_is_typed_is_learned(editor):
    async with editor("\n\nOpened words stay out.\n# ", name="COMMIT_EDITMSG") as writer:
        await writer.press("Earlier words stay out. <f8>Typed words go into the gar<tab>. ")
        await writer.paste("Pasted words stay out. ")
        await writer.leave("<ctrl+g><ctrl+end>Comments stay out.<ctrl+q><ctrl+s>")
    assert [run.strip(" .") for run in Profile().runs()] == ["Typed words go into the garden"]


async def test_text_that_is_thrown_away_is_not_learned(editor):
    async with editor() as writer:
        await writer.leave("<f8>These words are thrown away.<ctrl+q><ctrl+d>")
    assert Profile().runs() == []


async def test_forgetting_a_suggestion_does_not_learn_the_half_typed_word(editor):
    async with editor() as writer:
        await writer.press("<f8>Please see the gar<shift+delete>")
        assert Profile().runs() == ["Please see the"]


async def test_words_are_added_blocked_exported_forgotten_and_imported(editor, folder):
    async with editor() as writer:
        await writer.press("<f7>Tarnwick<enter>much<f2><f4><enter>Thank you very ")
        assert "much" not in writer.offered
        await writer.press("<f7>much<f3>Tarnwick<f3><escape>")
        assert writer.offered[0] == "much"
        await writer.press("<f7><f5>foretype-w<enter>Tarn<tab>")
        assert writer.text == "Thank you very Tarnwick "
        assert Profile().blocked() == ["much"]


async def test_the_highlighted_suggestion_can_be_blocked(editor):
    async with editor() as writer:
        await writer.press("Thank you very <ctrl+p>block_suggestion<enter><tab>")
        assert (writer.text, Profile().blocked()) == ("Thank you very kindly ", ["much"])


async def test_private_writes_nothing_but_the_document(editor, home, folder):
    Profile().set_learning(True)
    before = contents(home)
    async with editor(private=True) as writer:
        await writer.press("Thank you very much for the garden. " * 3)
        writer.desk.drafts.update()
        assert contents(home) == before
        await writer.press("<f8><ctrl+t><down>o<enter><f9><right><enter><f7>word<enter><escape>")
        await writer.leave("<ctrl+p>theme<enter>nord<enter><ctrl+q><ctrl+s>")
    assert contents(home) == before
    assert [path.name for path in folder.iterdir()] == ["note.txt"]


async def test_stupid_backoff_has_no_perplexity_in_the_mixer(editor):
    async with editor("It was very good.") as writer:
        engine = writer.desk.engine
        engine.smooth("letters", "stupid-backoff")
        assert list(perplexities(engine, ["letters", "pirates"], writer.text)) == ["pirates"]


async def test_the_inspector_shows_the_counts_behind_a_probability(editor):
    async with editor("Thank you very much", size=(60, 15)) as writer:
        await writer.press("<end><f12>")
        await writer.sees("you very much 64/96")
