import pytest

import lm
from lm.writing.predictor import Predictor
from tui.settings import Generation
from tui.settings.actions import ACTIONS


async def assert_results(editor, cases):
    async with editor() as writer:
        for keys, text in cases.items():
            await writer.press(f"<ctrl+a><backspace>{keys}")
            assert writer.text == text, keys


async def test_every_action_has_exactly_one_command(editor):
    async with editor() as writer:
        for name in ACTIONS:
            assert sum(hasattr(each, name) for each in writer.app.dispatcher.command_sets) == 1, (
                name
            )


async def test_the_likeliest_word_is_ghost_text_and_one_undo_takes_it_back(editor):
    async with editor() as writer:
        await writer.press("Thank you very ")
        assert "Thank you very much" in writer.screen
        assert writer.text == "Thank you very "
        assert len(writer.offered) == 5
        await writer.press("muc<tab>")
        assert writer.text == "Thank you very much "
        await writer.press("<ctrl+z>")
        assert writer.text == "Thank you very muc"


async def test_accepting(editor):
    cases = {
        "Thank you very <tab>for": "Thank you very much for",
        "Thank you very <tab> for": "Thank you very much for",
        "Thank you very <f2>": "Thank you very kindly ",
        "Thank you very <shift+tab><tab>": "Thank you very kindly ",
        "the gar<tab>,": "the garden,",
        "the gar<tab><enter>": "the garden\n",
        'a "gar<tab>"': 'a "garden"',
        'the gar<tab>"': 'the garden "',
        "the gar<tab><left><right>,": "the garden ,",
        "the gar is<left><left><left><tab>": "the garden is",
        "the gar is<left><left><left><tab>,": "the garden, is",
        "the gar.<left><tab>": "the garden.",
        "the garden<left><left><tab>": "the garden",
        "It was very good.<tab>": "It was very good. Thank ",
        "THE GAR<tab>": "THE GARDEN ",
        "see https://example.org/th<tab>": "see https://example.org/th",
        "a<ctrl+backslash>b": "a\tb",
        "a<escape><tab>b": "a\tb",
    }
    await assert_results(editor, cases)


async def test_right_takes_the_ghost_text_but_not_while_passing_through(editor):
    cases = [
        ("", "We are very <right>", "We are very glad ‸"),
        ("‸\nnext", "the gar<right>", "the garden ‸\nnext"),
        ("‸We are very ", "<end><right>", "We are very glad ‸"),
        ("‸We are very \nnext", "<end><right>", "We are very \n‸next"),
        ("We are ver‸y ", "<right><right><right>", "We are very ‸"),
        ("", "Write as s<right>", "Write as soon as possible ‸"),
        ("", "Write as s<ctrl+right>", "Write as soon ‸"),
        ("‸\nnext", "the garden<right>", "the garden\n‸next"),
        ("", "the gar<shift+right>", "the gar‸"),
    ]
    async with editor() as writer:
        await writer.tries(cases)


async def test_the_other_suggestions_have_keys_on_the_home_row(editor):
    async with editor() as writer:
        for place, key in enumerate(["j", "k", "l", "semicolon"], 1):
            await writer.press("<ctrl+a>Thank you very ")
            word = writer.offered[place]
            await writer.press(f"<alt+{key}>")
            assert writer.text == f"Thank you very {word} "


async def test_a_suggestion_fits_what_follows_the_cursor(editor):
    cases = [
        ("the gar‸.plan", "<tab>", "the garden .plan"),
        ("the gar‸'s wall", "<tab>", "the garden's wall"),
        ("(the gar‸)", "<tab>", "(the garden)"),
    ]
    async with editor() as writer:
        await writer.tries([*cases, ("Thank you very‸ much", " ", "Thank you very  much")])
        assert writer.offered and "much" not in writer.offered


async def test_an_abbreviation_is_written_out_and_backspace_takes_that_back(editor):
    cases = [
        ("", "ok, omw now", "ok, on my way now"),
        ("", "Omw.", "On my way."),
        ("", "omw <backspace>now", "omw now"),
        ("", "omw<tab>", "on my way "),
        ("", ";sig<enter>", "Yours,\nBo\n"),
        ("", "homw `omw x`", "homw `omw x`"),
        ("omw", "<enter>", "omw\n"),
    ]
    async with editor(abbreviations={"omw": "on my way", ";sig": "Yours,\nBo"}) as writer:
        await writer.tries(cases)


async def test_the_compact_bar_is_one_row_without_percentages(editor):
    async with editor(compact_bar=True) as writer:
        await writer.press("Thank you very ")
        assert writer.main.bar.size.height == 1
        assert "kindly" in writer.screen and "%" not in writer.screen


async def test_going_to_a_line_and_moving_lines(editor):
    async with editor("one\r\ntwo\r\nthree") as writer:
        await writer.press("<alt+g>2:3<enter>")
        assert "Ln 2, Col 3" in writer.screen
        await writer.press("<alt+down>!<alt+g>99<enter><alt+up><alt+up><alt+up>")
        assert writer.text == "tw!o\r\none\r\nthree"


async def test_editing_keys_act_in_order(editor):
    cases = {
        "ab<backspace>cd": "acd",
        "one two<ctrl+w>three<home>x<end>y": "xone threey",
        "one<enter>two<up><left><ctrl+k><ctrl+k>": "ontwo",
        "one two<ctrl+shift+left><ctrl+x><home><ctrl+v>": "twoone ",
        "one two<ctrl+z><ctrl+z><ctrl+y>": "one ",
        "a long line<enter>b<enter>another line<left><up><up>!": "a long line!\nb\nanother line",
        "abc<shift+left><shift+left><left>x<ctrl+u>": "bc",
    }
    await assert_results(editor, cases)


async def test_a_confident_phrase_is_taken_whole_and_counted_as_keys_saved(editor):
    async with editor() as writer:
        await writer.press("Write as s")
        assert "F6 soon as possible" in writer.screen
        await writer.press("<f6>")
        assert writer.text == "Write as soon as possible "
        assert "5 words · 15 keys saved" in writer.screen


@pytest.mark.parametrize("key", ["<tab>", "<ctrl+right>"])
async def test_a_phrase_stays_on_offer_while_it_is_taken_a_word_at_a_time(editor, monkeypatch, key):
    def phrase(_, place):
        return lm.Suggestion("much obliged to you", 0.3, 0) if "much" not in place.head else None

    monkeypatch.setattr(Predictor, "phrase", phrase)
    async with editor() as writer:
        await writer.press(f"Thank you very {key}")
        assert "very much obliged to you" in writer.screen and writer.offered[0] == "obliged"
        await writer.press(key * 3)
        assert writer.text == "Thank you very much obliged to you "


async def test_a_long_name_is_shown_whole_if_there_is_room(editor):
    async with editor("`retry_with_a_longer_wait`\n\n", name="a.md", ghost_text=False) as writer:
        await writer.press("<ctrl+end>retry_w")
        assert writer.screen.count("retry_with_a_longer_wait") == 2


async def test_a_key_is_echoed_over_its_ghost_text_before_the_models_are_asked(editor):
    async with editor() as writer:
        await writer.press("Thank you very k")
        writer.desk.typist.type("i")
        writer.main.echo()
        assert "very kindly" in writer.screen and writer.desk.workspace._offering is None
        writer.desk.typist.type("x")
        writer.main.echo()
        assert "very kix\n" in writer.screen


async def test_settings_change_the_offer_and_the_keys(editor):
    settings = {"suggestions": 2, "ghost_text": False, "auto_space": False}
    async with editor(**settings, keys={"accept": ["ctrl+e"]}) as writer:
        await writer.press("Thank you very ")
        assert writer.offered == ["much", "kindly"]
        assert "very much" not in writer.screen
        await writer.press("<tab><ctrl+e>")
        assert writer.text == "Thank you very much"


async def test_generating_again_swaps_the_ending_and_is_still_one_undo_step(editor):
    async with editor(generation=Generation(seed=1, temperature=2.0)) as writer:
        await writer.press("Thank you<ctrl+g>")
        first = writer.text
        await writer.press("<ctrl+g>")
        assert first.startswith("Thank you") and writer.text not in (first, "Thank you")
        await writer.press("<ctrl+z>")
        assert writer.text == "Thank you"


async def test_generation_settings_take_effect_and_are_kept(editor, home):
    async with editor() as writer:
        await writer.press("<f9><down><right><enter>Thank you<ctrl+g>")
        assert writer.text == "Thank you very much for the garden."
        assert "top_k = 1" in (home / "settings.toml").read_text()


async def test_find_and_replace_in_one_burst(editor):
    async with editor("a cat, a Cat, a cat") as writer:
        await writer.press("<ctrl+f>cat<enter>")
        assert "2 of 3" in writer.screen
        await writer.press("<tab>dog<enter><escape>bird")
        assert writer.text == "a cat, a dog, a bird"
        await writer.press("<ctrl+f>a <tab>the <ctrl+r><escape>")
        assert writer.text == "the cat, the dog, the bird"


async def test_the_palette_runs_an_action_and_the_theme_is_kept(editor, home):
    async with editor() as writer:
        await writer.press("<ctrl+p>theme<enter>foretype-l<enter>typed after")
        assert (writer.app.theme, writer.text) == ("foretype-light", "typed after")
        assert 'theme = "foretype-light"' in (home / "settings.toml").read_text()


async def test_the_mouse_moves_selects_and_accepts(editor):
    async with editor("Thank you very \nnext line") as writer:
        await writer.pilot.click(writer.main.pane, offset=(10, 1), times=2)
        assert writer.desk.buffer.selected_text == "you"
        await writer.pilot.click(writer.main.pane, offset=(50, 1))
        await writer.settle()
        second = writer.offered[1]
        await writer.pilot.click(writer.main.bar, offset=(20, 1))
        await writer.settle()
        assert writer.text == f"Thank you very {second} \nnext line"


async def test_the_cursor_stays_in_view_as_words_wrap_on_the_bottom_row(editor):
    async with editor(size=(60, 15), ghost_text=False) as writer:
        await writer.press("<enter>" * 20 + "x" * 50 + " wrapped")
        assert "   wrapped" in writer.screen
        await writer.press("<ctrl+home>top")
        assert "top" in writer.screen and "wrapped" not in writer.screen


@pytest.mark.parametrize("dialog", ["", "<ctrl+o>", "x<ctrl+q>"])
async def test_brackets_and_control_characters_are_shown_as_text(editor, dialog):
    async with editor("[bold]a[/] \x1b[2J", name="[red]b\x1b.txt") as writer:
        assert "[bold]a[/] ␛[2J" in writer.screen
        await writer.press(dialog)
        assert "[red]b␛.txt" in writer.screen and "\x1b" not in writer.screen


async def test_the_space_returns_when_punctuation_begins_a_word(editor):
    apart = [".env", "./configure", "../docs", ".5 inch", ":)", ";-)", ":wq"]
    joined = [". So", "...and", ".)", "._", "'s", ",5", ": a", ".. b"]
    cases = [("the gar", f"<tab>{keys}", f"the garden {keys}‸") for keys in apart]
    cases += [("the gar", f"<tab>{keys}", f"the garden{keys}‸") for keys in joined]
    cases += [
        ("the gar", "<tab>e.g. a", "the garden e.g. a"),
        ("the gar", "<tab><backspace>.com", "the garden.com"),
        ("the gar", "<tab>.<left><right>com", "the garden.com"),
        ("the gar‸ is", "<tab>.env", "the garden .env‸ is"),
    ]
    async with editor() as writer:
        await writer.tries(cases)
