import random

import pytest
from lsprotocol import types

from corpora.profile import Profile
from tui.settings.project import project_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

LETTER = (
    "Dear Ann 😀,\r\n\r\nThe café 👩‍👧 was shut. I recieved your note.\r\rThey sold there boat.\n"
)


@pytest.mark.parametrize(
    ("encoding", "editor"),
    [("utf-8", "neovim"), ("utf-16", "visual-studio-code"), ("utf-32", "emacs")],
)
async def test_positions_are_right_in_each_encoding(connect, home, tmp_path, encoding, editor):
    async with connect(home, encoding, editor, {"severity": "warning"}) as session:
        uri = session.open(tmp_path / "a.txt", LETTER, "plaintext")
        await session.flags(uri, "recieved", "there")
        assert session.client.diagnostics[uri][0].severity == types.DiagnosticSeverity.Warning
        best = next(iter((await session.actions(uri, "recieved")).values()))
        assert (best.title, best.is_preferred) == ('Change "recieved" to "received"', True)
        await session.take(uri, best)
        assert session.texts[uri] == LETTER.replace("recieved", "received")
        await session.flags(uri, "there")


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("a", "markdown", "I `recieved` your mesage today."),
        ("a", "python", "recieved = 1  # I read your mesage today\n"),
        ("a", "gitcommit", "Read the mesage first\n\n# I recieved it\n"),
        ("COMMIT_EDITMSG", "plaintext", "Read the mesage first\n\n# I recieved it\n"),
        ("a.tex", "unheard-of", r"I read \recieved{} your mesage today."),
    ],
)
async def test_the_kind_comes_from_the_client_or_the_name(session, tmp_path, name, language, text):
    await session.flags(session.open(tmp_path / name, text, language), "mesage")


async def test_a_word_is_left_until_it_is_finished(session):
    uri = session.open("untitled:1", "I recieved it.\n\nI read your")
    session.configure(patience=0)
    await session.flags(uri, "recieved")
    session.type(uri, " mesage")
    await session.complete(uri)
    await session.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    assert len(session.client.diagnostics[uri]) == 1
    session.type(uri, " ")
    await session.flags(uri, "recieved", "mesage")


async def test_after_any_edits_the_findings_are_those_of_check(session, tmp_path, assistant):
    chance = random.Random(1)
    pieces = [" teh ", "\n\n", "```\n", "`", "😀", " I recieved it. ", "\r\n", "> ", "# ", ""]
    uri = session.open(tmp_path / "a.md", LETTER.replace("\r", "") * 8)
    for _ in range(6):
        for _ in range(5):
            text = session.texts[uri]
            places = [at for at in range(len(text)) if text[at - 1 : at + 1] != "\r\n"]
            at = chance.randrange(len(places) - 5)
            session.edit(uri, places[at], places[at + chance.randrange(5)], chance.choice(pieces))
        session.client.text_document_did_save(types.DidSaveTextDocumentParams(session.at(uri)[0]))
        text = session.texts[uri]
        await session.flags(
            uri, *(text[i.start : i.end] for i in assistant.check(text, "markdown"))
        )


async def test_the_whole_text_may_be_sent_for_an_edit(session):
    uri = session.open("untitled:2", "I recieved your note.")
    session.texts[uri] = "I received your mesage."
    session.send(uri, types.TextDocumentContentChangeWholeDocument(session.texts[uri]))
    await session.flags(uri, "mesage")


async def test_diagnostics_are_capped_near_the_edit_and_cleared_on_closing(session):
    session.configure(maxDiagnostics=2)
    uri = session.open("untitled:3", "I recieved your note.\n\n" * 3 + "I read your")
    await session.flags(uri, "recieved", "recieved")
    assert session.client.diagnostics[uri][0].severity == types.DiagnosticSeverity.Hint
    session.type(uri, " mesage.")
    await session.flags(uri, "recieved", "mesage")
    session.client.text_document_did_close(types.DidCloseTextDocumentParams(session.at(uri)[0]))
    await session.flags(uri)


async def test_in_a_long_text_the_other_diagnostics_move_with_an_edit(session):
    filler = "It is a fine day.\n\n" * 3000
    uri = session.open("untitled:long", f"I recieved it.\n\n{filler}{filler}I read your mesage.")
    await session.flags(uri, "recieved", "mesage")
    at = 16 + len(filler)
    session.edit(uri, at, at, "See you tommorow then.\n\n")
    await session.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    flagged = [session.texts[uri][start:end] for start, end in session.spans(uri)]
    assert flagged == ["recieved", "tommorow", "mesage"]


async def test_words_can_be_added_or_ignored_in_every_open_file(session, tmp_path):
    text = "We saw a xqzvbrk there.\n\nIt was a vrzkqwl too.\n\nThen the kwzqxrp came."
    uri, other = (session.open(tmp_path / name, text) for name in ("a.md", "b.md"))
    await session.flags(other, "xqzvbrk", "vrzkqwl", "kwzqxrp")
    for word, title in [
        ("xqzvbrk", 'Add "xqzvbrk" to my words'),
        ("vrzkqwl", 'Add "vrzkqwl" to the project\'s words'),
        ("kwzqxrp", 'Ignore "kwzqxrp" here'),
    ]:
        await session.take(uri, (await session.actions(uri, word))[title])
    await session.flags(uri)
    await session.flags(other, "kwzqxrp")
    assert project_of(tmp_path).words == ("vrzkqwl",)
    assert "xqzvbrk" in next(session.home.rglob("words.txt")).read_text().split()


async def test_files_of_words_and_settings_take_effect(session, tmp_path, monkeypatch):
    uri = session.open(tmp_path / "a.md", "We saw a zzxqvb there.\n\nIt was a qqvrzk too.")
    await session.flags(uri, "zzxqvb", "qqvrzk")
    monkeypatch.setenv("FORETYPE_HOME", str(session.home))
    Profile().add(["zzxqvb"])
    await session.flags(uri, "qqvrzk")
    (tmp_path / ".foretype.toml").write_text('exclude = ["a.md"]')
    session.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
    await session.flags(uri)
    (tmp_path / ".foretype.toml").write_text("dialect = 1")
    await session.until(lambda: session.client.messages)
    assert ".foretype.toml: dialect" in session.client.messages[0].message
    (tmp_path / ".foretype.toml").unlink()


async def test_fix_all_makes_only_what_is_certain(session):
    uri = session.open("untitled:4", "I recieved your note. We saw a qzvbrkx there.")
    await session.flags(uri, "recieved", "qzvbrkx")
    (action,) = (await session.actions(uri, "We", only=["source.fixAll"])).values()
    await session.take(uri, action)
    assert session.texts[uri] == "I received your note. We saw a qzvbrkx there."


async def test_hover_gives_the_odds(session):
    uri = session.open("untitled:5", "They sold there boat. `Code there`")
    hover = await session.client.text_document_hover_async(types.HoverParams(*session.at(uri, 12)))
    _, reason, best, *_ = hover.contents.value.splitlines()
    assert (reason, best.split()[1]) == (session.client.diagnostics[uri][0].message, "their")
    assert float(best.split()[0].strip(">%")) > 50
    in_code = types.HoverParams(*session.at(uri, 29))
    assert await session.client.text_document_hover_async(in_code) is None


async def test_completion_keeps_our_order_and_the_typed_case(session):
    uri = session.open("untitled:6", "😀 Thank you very ")
    menu = await session.complete(uri)
    assert (menu.is_incomplete, menu.items[0].label) == (True, "much")
    assert list(menu.items) == sorted(menu.items, key=lambda item: item.sort_text)
    session.type(uri, "much. SEE YOU TOMO")
    edit = (await session.complete(uri)).items[0].text_edit
    assert session.texts[uri][session.offset(uri, edit.range.start) :] == "TOMO"
    assert edit.new_text == "TOMORROW"
    session.type(uri, "\n\n```\nThank you very ")
    assert not (await session.complete(uri)).items
    assert not await session.ghost(uri)


async def test_each_feature_can_be_switched_off_by_language(session):
    text = "I recieved it. Thank you very mu"
    mail, notes = session.open("untitled:7", text, "text"), session.open("untitled:8", text)
    await session.flags(mail, "recieved", *["mu"] * (len(await session.actions(mail, "mu")) > 1))
    off = {"text": False}
    session.configure(diagnostics=off, completion=off, inlineCompletion={"*": False, "text": True})
    await session.flags(mail)
    assert not (await session.complete(mail)).items
    assert (await session.ghost(mail))[0].insert_text.startswith("much")
    assert (await session.complete(notes)).items
    assert not await session.ghost(notes)


async def test_a_mistake_in_the_settings_is_named(session):
    session.configure(severity="loud", suggestions=2)
    uri = session.open("untitled:9", "Thank you ")
    assert len((await session.complete(uri)).items) == 2
    assert "foretype.severity must be one of" in session.client.messages[0].message


async def test_an_edit_out_of_range_or_a_huge_file_gets_one_notice(session):
    uri = session.open("untitled:10", "I read it.")
    far = types.Range(types.Position(50, 0), types.Position(60, 0))
    for _ in range(2):
        session.send(uri, types.TextDocumentContentChangePartial(far, ""))
    huge = session.open("untitled:11", "word " * 2_000_001)
    session.edit(huge, 0, 0, "a")
    session.type(uri, " I recieved it.")
    await session.flags(uri, "recieved")
    outside, too_long = (each.message for each in session.client.messages)
    assert "outside" in outside
    assert "over the limit" in too_long
