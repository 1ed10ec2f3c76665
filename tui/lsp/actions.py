"""What can be done about an issue, and why it is one: code actions and hover.

Each action is an edit, or a command that the server itself runs, so a client needs no plug-in.
"""

import asyncio
from collections.abc import Iterator, Sequence

from lsprotocol import types

import lm
from tui.lsp.diagnostics import SOURCE
from tui.lsp.open_file import OpenFile
from tui.messages import percent, printable
from tui.workspace.adding import word_to_add

Action = types.Command | types.CodeAction

ADD_TO_MINE = "foretype.addToMyWords"
ADD_TO_PROJECT = "foretype.addToProjectWords"
IGNORE = "foretype.ignore"
FIX_ALL = "foretype.fixAll"
QUICK_FIX = "quickfix"
SOURCE_FIX_ALL = "source.fixAll.foretype"
_MOST_SELECTED, _MOST_ISSUES = 20_000, 10  # characters of a selection, and issues in it
_MOST_FIXES = 5
_WAIT = 0.2  # seconds that a menu, or a save, may wait for the rest of the text to be checked


async def code_actions(
    file: OpenFile, params: types.CodeActionParams, versioned: bool
) -> list[Action]:
    """`versioned` is whether the client can tell that an edit is for a text that has moved on."""
    only = [_name(kind) + "." for kind in params.context.only or ()]
    actions: list[Action] = []
    if not only or f"{QUICK_FIX}.".startswith(tuple(only)):
        start, end = sorted(map(file.positions.offset, (params.range.start, params.range.end)))
        issues = await file.workspace.checked(start, min(end, start + _MOST_SELECTED))
        for issue in issues[:_MOST_ISSUES]:
            actions += _quick_fixes(file, issue, versioned)
            # More clients can read a bare command, but one that filters by kind would drop it.
            actions += [
                types.CodeAction(each.title, QUICK_FIX, command=each) if only else each
                for each in _commands(file, issue)
            ]
    is_asked = params.context.trigger_kind != types.CodeActionTriggerKind.Automatic
    if f"{SOURCE_FIX_ALL}.".startswith(tuple(only)) if only else actions or is_asked:
        title = "Fix all that is certain"
        try:
            if edit := await asyncio.wait_for(certain_fixes(file, versioned), _WAIT):
                actions.append(types.CodeAction(title, SOURCE_FIX_ALL, edit=edit))
        except TimeoutError:
            if not only:  # which is how a client asks as it saves
                actions.append(types.Command(title, FIX_ALL, arguments=[file.uri]))
    return actions


async def certain_fixes(file: OpenFile, versioned: bool) -> types.WorkspaceEdit | None:
    fixes = [issue.alternatives[0] for issue in await file.workspace.checked() if issue.certain]
    return _edit(file, fixes, versioned) if fixes else None


async def hover(file: OpenFile, position: types.Position, markdown: bool) -> types.Hover | None:
    offset = file.positions.offset(position)
    issues = await file.workspace.checked(offset, offset)
    alternatives = (await file.workspace.alternatives(offset))[: _MOST_FIXES + 1]
    if not (issues or alternatives):
        return None
    odds = [printable(f"{percent(each.probability):>5}  {_shown(each)}") for each in alternatives]
    if issues:
        text = "\n".join([printable(issues[0].reason), *odds])
    else:  # some editors ask about every word that the cursor rests on
        text = ", ".join(" ".join(each.split()) for each in odds[:3])
    contents = types.MarkupContent(types.MarkupKind.PlainText, text)
    if markdown:  # in a block, so that the user's text stays text
        contents = types.MarkupContent(types.MarkupKind.Markdown, f"```text\n{text}\n```")
    word = issues[0] if issues else alternatives[0]
    return types.Hover(contents, file.positions.range(word.start, word.end))


def _quick_fixes(file: OpenFile, issue: lm.Issue, versioned: bool) -> Iterator[types.CodeAction]:
    span, severity = file.positions.range(issue.start, issue.end), file.preferences.severity
    diagnostics = [types.Diagnostic(span, issue.reason, severity, issue.kind, source=SOURCE)]
    word = _shown(file.workspace.text[issue.start : issue.end])
    for rank, fix in enumerate(issue.alternatives[:_MOST_FIXES]):
        title = f'Change "{word}" to "{_shown(fix)}"'
        edit = _edit(file, [fix], versioned)
        yield types.CodeAction(title, QUICK_FIX, diagnostics, is_preferred=not rank, edit=edit)


def _commands(file: OpenFile, issue: lm.Issue) -> Iterator[types.Command]:
    if word := word_to_add(file.workspace.text, issue):
        for whose, name in (("my", ADD_TO_MINE), ("the project's", ADD_TO_PROJECT)):
            yield types.Command(f'Add "{word}" to {whose} words', name, arguments=[file.uri, word])
    written = _shown(file.workspace.text[issue.start : issue.end])
    yield types.Command(f'Ignore "{written}" here', IGNORE, arguments=[file.uri, issue.start])


def _edit(file: OpenFile, fixes: Sequence[lm.Alternative], versioned: bool) -> types.WorkspaceEdit:
    ranges = file.positions.ranges([(fix.start, fix.end) for fix in fixes])
    edits = [types.TextEdit(span, fix.text) for span, fix in zip(ranges, fixes, strict=True)]
    if not versioned:
        return types.WorkspaceEdit(changes={file.uri: edits})
    document = types.OptionalVersionedTextDocumentIdentifier(uri=file.uri, version=file.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])


def _name(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


def _shown(text: str) -> str:
    return printable(" ".join(text.split()))
