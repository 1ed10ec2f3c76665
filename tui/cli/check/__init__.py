"""`foretype check`: spelling in files, folders and pipes."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

import click

import lm
from corpora.library.mix import Mix
from lm.base.errors import ForetypeError
from lm.text.markup import check_kind
from lm.writing.spelling.issues import UNKNOWN_WORD
from tui.cli.check.checking import Checked, Method
from tui.cli.check.files import is_folder, targets
from tui.cli.check.findings import FORMATS, Finding, as_record, findings
from tui.cli.check.workers import check_all
from tui.cli.exits import FAILED, FOUND_ISSUES
from tui.cli.inputs import STDIN, encoding_option, is_piped, name_of
from tui.cli.options import json_option, model_option, neural_option
from tui.cli.output import complain, note, say_json
from tui.messages import counted, explain

if TYPE_CHECKING:
    from tui.cli.check.review import Reviewer


@click.command()
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option("--fix", is_flag=True, help="Make the certain fixes. A pipe's go to stdout.")
@click.option("--diff", "as_diff", is_flag=True, help="Show the certain fixes as a patch.")
@click.option("--unsafe-fixes", is_flag=True, help="With --fix or --diff: the likely ones too.")
@click.option("--review", is_flag=True, help="Go through the findings, and choose for each.")
@click.option("--no-unknown", is_flag=True, help="Leave out words that have no likely fix.")
@click.option(
    "--kind",
    metavar="KIND",
    callback=lambda ctx, param, kind: kind if kind is None else check_kind(kind),
    help="Read files as markdown, rst, commit, python..., whatever their names.",
)
@click.option("--known-kinds", is_flag=True, help="Pass over named files of no known kind.")
@encoding_option
@click.option(
    "--format",
    "style",
    type=click.Choice([*FORMATS, "json"]),
    help="By default full on a terminal, and plain elsewhere.",
)
@json_option
@model_option
@neural_option
def check(
    paths: tuple[str, ...],
    fix: bool,
    as_diff: bool,
    unsafe_fixes: bool,
    review: bool,
    no_unknown: bool,
    kind: str | None,
    known_kinds: bool,
    encoding: str | None,
    style: str | None,
    as_json: bool,
    mix: Mix | None,
    neural: bool | None,
) -> None:
    """Find misspelt and confused words, as path:line:column.

    A FILE may be a folder, or - for standard input. The exit status is 1 if there are findings,
    fixed or not, and 2 if a file could not be read or written.

    \b
    Examples:
      foretype check README.md docs
      foretype check --fix --review .
      foretype check --diff letter.txt
      echo "I recieved it" | foretype check --fix
    """
    if not paths and not is_piped():
        raise click.UsageError("Name files or folders, or pipe text in.")
    paths = paths or (STDIN,)
    is_filter, style = fix and STDIN in paths, "json" if as_json else style
    if (style == "json") + as_diff + review + is_filter > 1:
        raise click.UsageError(
            "Only one of --json, --diff, --review and a pipe's --fix can have stdout."
        )
    if review and STDIN in paths:
        raise click.UsageError("--review reads your answers from standard input, so name files.")
    if unsafe_fixes and not (fix or as_diff):
        raise click.UsageError("--unsafe-fixes goes with --fix or --diff.")
    style = style or ("full" if sys.stdout.isatty() and not is_filter else "plain")
    failures: list[str] = []

    def fail(message: str) -> None:
        failures.append(message)
        complain(message)

    method = Method(mix, kind, encoding, neural, shares_terms=any(map(is_folder, paths)))
    reviewer = _reviewer() if review else None
    found: list[Finding] = []
    for checked in check_all(targets(paths, known_kinds, fail), method, fail):
        issues = [each for each in checked.issues if each.kind != UNKNOWN_WORD or not no_unknown]
        in_file = findings(name_of(checked.target.name), checked.file.text, issues)
        found += in_file
        fixes = [each for each in issues if _is_made(each, unsafe_fixes)] if fix or as_diff else []
        if not (as_diff or review or style == "json"):
            for finding in in_file:
                print(FORMATS[style](finding), file=sys.stderr if is_filter else sys.stdout)
        try:
            if as_diff and fixes:
                _show_patch(checked, fixes)
            if reviewer:
                left = [
                    each for each in in_file if not (fix and _is_made(each.issue, unsafe_fixes))
                ]
                _review(reviewer, checked, left, fixes)
            elif fix:
                _fix(checked, fixes)
        except BrokenPipeError:
            raise
        except ForetypeError as error:
            fail(explain(error))
    if style == "json":
        say_json(list(map(as_record, found)))
    elif style == "full" and found and not (as_diff or review):
        note(_summary([each.issue for each in found], fix, unsafe_fixes))
    sys.exit(FAILED if failures else FOUND_ISSUES if found else 0)


def _is_made(issue: lm.Issue, unsafe: bool) -> bool:
    return issue.kind != UNKNOWN_WORD and (issue.certain or unsafe)


def _summary(issues: Sequence[lm.Issue], fix: bool, unsafe: bool) -> str:
    made = sum(_is_made(issue, unsafe) for issue in issues)
    steps = [f"{made:,} fixed" if fix else f"--fix mends {made:,}"] * bool(made)
    steps += [f"--review goes through {'the rest' if made else 'them'}"] * (made < len(issues))
    return f"{counted(len(issues), 'finding')}; {'; '.join(steps)}."


def _reviewer() -> Reviewer:
    from tui.cli.check.review import Reviewer

    return Reviewer()


def _review(review: Reviewer, checked: Checked, left: list[Finding], fixes: list[lm.Issue]) -> None:
    try:
        for chosen in review.fixes(checked, left):
            if all(other.end <= chosen.start or chosen.end <= other.start for other in fixes):
                fixes.append(chosen)
    finally:  # Ctrl+C too keeps what was chosen
        _fix(checked, sorted(fixes, key=attrgetter("start")))


def _fix(checked: Checked, fixes: Sequence[lm.Issue]) -> None:
    name, file = checked.target.name, checked.file
    data = file.data
    try:
        if fixes:
            data = file.encode(lm.apply_fixes(file.text, fixes))
        if fixes and name != STDIN:
            from corpora.storage.saving import save

            save(name, data, expected=file.data)
            sys.stdout.flush()
            note(f"{name}: fixed {counted(len(fixes), 'mistake')}")
    except BrokenPipeError:
        raise
    except (ForetypeError, OSError, UnicodeEncodeError) as error:
        cause = _cause(error, checked).removeprefix(f"{name}: ").replace(f"{name} ", "it ", 1)
        raise ForetypeError(f"{name_of(name)}: not fixed: {cause}") from None
    finally:
        if name == STDIN:  # the text goes on down the pipe, even if it could not be fixed
            sys.stdout.buffer.write(data)


def _show_patch(checked: Checked, fixes: Sequence[lm.Issue]) -> None:
    from tui.cli.check.patch import name_in_patch, patch, picture

    name, file = checked.target.name, checked.file
    inside = name_of(name) if name == STDIN else name_in_patch(name)
    if sys.stdout.isatty():
        print(*picture(inside or name, file.text, fixes), sep="\n")
        return
    try:
        file.encode(file.text)  # it refuses if the file's bytes can't be had again
        sys.stdout.buffer.write(patch(inside or name, file.text, fixes, file.encoding, file.bom))
    except (ForetypeError, UnicodeEncodeError) as error:
        problem = f"can't be patched, as {_cause(error, checked)}"
        raise ForetypeError(f"{name_of(name)}: {problem}") from None
    if not inside:
        note(f"{name}: can't be patched from here, as it is outside the current folder")


def _cause(error: Exception, checked: Checked) -> str:
    if isinstance(error, UnicodeEncodeError):
        return f"{checked.file.encoding} has no '{error.object[error.start]}'"
    return explain(error)
