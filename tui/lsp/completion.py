"""The workspace's offer, as a menu and as ghost text."""

from lsprotocol import types

from tui.lsp.open_file import OpenFile
from tui.lsp.preferences import is_on
from tui.messages import percent
from tui.workspace.offers import Offer


async def completions(file: OpenFile, position: types.Position) -> types.CompletionList:
    """Marked incomplete, since each letter changes the ranking and so the client must ask again."""
    items: list[types.CompletionItem] = []
    if not is_on(file.preferences.completion, file.language):
        return types.CompletionList(False, items)
    offset, offer = await _offer(file, position)
    for rank, (word, probability, replaces) in enumerate(offer.words):
        typed = file.workspace.text[offset - replaces : offset]
        edit = types.TextEdit(file.positions.range(offset - replaces, offset), offer.gap + word)
        item = types.CompletionItem(word, kind=types.CompletionItemKind.Text, text_edit=edit)
        # If all match what was typed equally well, a client keeps our order, and our fixes.
        item.filter_text, item.sort_text = typed or None, f"{rank:02}"
        item.detail = percent(probability)
        items.append(item)
    return types.CompletionList(True, items)


async def inline_completions(
    file: OpenFile, position: types.Position
) -> types.InlineCompletionList:
    """The phrase if there is one, and the best word. Ghost text can only add to what is there."""
    items: list[types.InlineCompletionItem] = []
    if is_on(file.preferences.inline_completion, file.language):
        offset, offer = await _offer(file, position, with_phrase=True)
        best = offer.words[:1]
        for word, _, replaces in dict.fromkeys([*map(offer.run_on, best), *best]):
            typed, text = file.workspace.text[offset - replaces : offset], offer.gap + word
            # Neovim draws over the rest of the line, unless the range is empty.
            kept = replaces if file.workspace.text[offset : offset + 1].strip("\r\n") else 0
            if text.startswith(typed) and text != typed:
                span = file.positions.range(offset - replaces + kept, offset)
                items.append(types.InlineCompletionItem(text[kept:], range=span))
    return types.InlineCompletionList(items)


async def _offer(
    file: OpenFile, position: types.Position, with_phrase: bool = False
) -> tuple[int, Offer]:
    file.workspace.phrases = with_phrase  # a menu has no use for them
    file.workspace.cursor = offset = file.positions.offset(position)
    return offset, await file.workspace.settled_offer(file.preferences.suggestions, with_phrase)
