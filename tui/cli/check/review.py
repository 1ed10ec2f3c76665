"""`check --review`: each finding in its sentence, with its odds, and a question."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent, wrap

import lm
from corpora.profile import Profile
from lm.base.errors import ForetypeError
from lm.text.chunks import fold
from lm.writing.spelling.issues import MISSPELT
from tui.cli.check.checking import Checked
from tui.cli.check.findings import Finding, styled
from tui.cli.output import complain, say
from tui.messages import explain, percent, printable
from tui.settings.project import Project
from tui.workspace.adding import word_to_add

_CHOICES = 5
_REACH = 160  # characters of a long sentence that are shown on each side
_WIDTH = 76
_SENTENCE_END = re.compile(r"""[.!?]["'’”)*_]*\s+(?![a-z])|\n[ \t\r]*\n""")


class Reviewer:
    """What is answered for one file holds for the later ones."""

    def __init__(self) -> None:
        self.is_over = False
        self._accepted: set[tuple[str, Path | None]] = set()  # a word, and where it is right

    def fixes(self, checked: Checked, findings: list[Finding]) -> Iterator[lm.Issue]:
        project, done = checked.target.project, 0
        for finding in findings:
            word = fold(word_to_add(checked.file.text, finding.issue) or finding.word)
            if self.is_over or self._accepted & {(word, None), (word, project.file_for_words)}:
                continue
            _show(finding, checked.file.text)
            if (fix := self._ask(finding, checked)) is not None and fix.start >= done:
                done = fix.end
                yield lm.Issue(fix.start, fix.end, MISSPELT, [fix])

    def _ask(self, finding: Finding, checked: Checked) -> lm.Alternative | None:
        issue, project = finding.issue, checked.target.project
        offered = {str(n): each for n, each in enumerate(issue.alternatives[:_CHOICES], 1)}
        word = word_to_add(checked.file.text, issue)
        keys = [
            *["1" + f"-{len(offered)}" * (len(offered) > 1) + " fix"] * bool(offered),
            *("e edit", "s skip", "i ignore all"),
            *("a add to my words", "p to the project's") * bool(word),
            "q quit",
        ]
        while True:
            answer = self._read(", ".join(keys) + ": ").lower()
            if fix := offered.get("1" if answer == "y" else answer):
                return fix
            if answer == "e" and (typed := self._read("Replace it with: ")):
                return lm.Alternative(typed, 1, issue.start, issue.end)
            if answer == "i":
                self._accepted.add((fold(word or finding.word), None))
            self.is_over |= answer == "q"
            is_added = answer in ("a", "p") and word and self._add(word, answer, project)
            if is_added or answer in ("", "s", "n", "i") or self.is_over:
                return None

    def _add(self, word: str, answer: str, project: Project) -> bool:
        try:
            if answer == "p":
                say(f"Added to {project.add_word(word).file}")
            else:
                Profile().add([word])
        except (ForetypeError, OSError) as error:
            complain(explain(error))
            return False
        self._accepted.add((fold(word), project.file_for_words if answer == "p" else None))
        return True

    def _read(self, prompt: str) -> str:
        """A whole line, so that no stray key changes a file. The end of the input quits."""
        print(styled(prompt, fg="blue"), end="", flush=True)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            print()
        self.is_over |= not line
        return line.strip()


def _show(finding: Finding, text: str) -> None:
    issue = finding.issue
    before = _SENTENCE_END.split(text[max(0, issue.start - _REACH) : issue.start])[-1]
    after = text[issue.end : issue.end + _REACH]
    if end := _SENTENCE_END.search(after):
        after = after[: end.end()]
    # Control characters are pictured first, so these two can stand for the word's ends.
    shown = (printable(re.sub(r"\s+", " ", part)) for part in (before, finding.written, after))
    sentence = "\n".join(wrap("{}\0{}\1{}".format(*shown).strip(), _WIDTH, break_on_hyphens=False))
    opening, closing = styled("[\0]", fg="yellow", bold=True).split("\0")
    place = f"{finding.path}:{finding.line}:{finding.column}: {issue.reason}"
    print("\n" + styled(printable(place), bold=True))
    print(indent(sentence.replace("\0", opening).replace("\1", closing), "    "))
    choices = [" ".join(each.split()) for each in issue.alternatives[:_CHOICES]]
    for number, (choice, fix) in enumerate(zip(choices, issue.alternatives, strict=False), 1):
        say(f"  {number} {choice:<{max(map(len, choices))}}  {percent(fix.probability):>6}")
