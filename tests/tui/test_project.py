import os
import sys

import pytest

from lm import ForetypeError
from tui.settings.project import Project, project_of

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links")


@pytest.fixture
def root(tmp_path):
    (tmp_path / "repo/.git").mkdir(parents=True)
    (tmp_path / "repo/docs").mkdir()
    return (tmp_path / "repo").resolve()


def test_with_no_file_the_project_is_empty(root):
    project = project_of(root / "docs/a.md")
    assert project == Project(root / "docs")
    assert not project.excludes(root / "docs/a.md")


def test_the_nearest_file_that_speaks_to_us_wins(root):
    (root / ".foretype.toml").write_text('words = ["zork"]\ndialect = "GB"\nneural = false')
    (root / "docs/pyproject.toml").write_text('[project]\ndependencies = ["foretype"')
    project = project_of(root / "docs/a.md")
    assert (project.words, project.dialect, project.neural) == (("zork",), "gb", False)
    (root / "docs/pyproject.toml").write_text('[tool.foretype]\nwords = ["frob"]')
    project = project_of(root / "docs/a.md")
    assert (project.words, project.dialect, project.neural) == (("frob",), None, None)


def test_exclusions_are_gitignore_patterns_from_the_files_folder(root, monkeypatch):
    (root / ".foretype.toml").write_text('exclude = ["/NEWS", "old/", "*.tex", "!keep.tex"]')
    (root / "old").mkdir()
    monkeypatch.chdir(root / "docs")
    names = ["../NEWS", "NEWS", "../old", "old", "old/a.md", "a.tex", "keep.tex", "../../a.tex"]
    excluded = list(filter(project_of(None).excludes, names))
    assert excluded == ["../NEWS", "../old", "old/a.md", "a.tex"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("word = []", "word is not a setting; did you mean words?"),
        ('words = "zork"', "words: must be a list"),
        ('words = ["two words"]', "words: 'two words' is not a single word"),
        ('exclude = ["[z-a]"]', "exclude: '[z-a]' is not a gitignore pattern"),
        ('dialect = "au"', 'dialect: must be "us" or "gb"'),
        ('neural = "some/model"', "neural: must be true or false"),
    ],
)
@pytest.mark.parametrize("name", [".foretype.toml", "pyproject.toml"])
def test_a_mistake_is_named_by_file_and_key(root, name, text, said):
    is_shared = name == "pyproject.toml"
    (root / name).write_text("[tool.foretype]\n" * is_shared + text)
    with pytest.raises(ForetypeError) as error:
        project_of(root)
    assert f"{root / name}: {'tool.foretype.' * is_shared}{said}" in str(error.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [("words = [", "not valid TOML"), ("version = 2\nnew = 1", "newer"), ("#" * 2**20, "limit")],
    ids=["broken", "newer", "huge"],
)
def test_a_file_that_cannot_be_read_is_named(root, text, said):
    (root / ".foretype.toml").write_text(text)
    with pytest.raises(ForetypeError, match=rf"\.foretype\.toml.*{said}"):
        project_of(root)


def test_the_first_word_makes_a_file_at_the_repositorys_root(root):
    empty = project_of(root / "docs/a.md")
    empty.add_word("zork")
    assert empty.add_word("Frob") == empty.add_word("zork") == project_of(root)
    written = (root / ".foretype.toml").read_text()
    assert written == 'version = 1\nwords = [\n    "Frob",\n    "zork",\n]\n'


@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_adding_a_word_keeps_comments_and_layout(root, line_end, encoding):
    text = '[tool.foretype]  # ours\nwords = [\n  "zork",  # a game\n  "frob",\n%s]\n\n[b]\nc=1\n'
    file = root / "pyproject.toml"
    file.write_bytes((text % "").replace("\n", line_end).encode(encoding))
    assert project_of(root).add_word("grue").words == ("zork", "frob", "grue")
    assert file.read_bytes() == (text % '  "grue",\n').replace("\n", line_end).encode(encoding)


@posix
@pytest.mark.parametrize("target", ["../outside/.foretype.toml", "../missing", ".git/config"])
def test_a_word_is_never_written_through_a_link_to_elsewhere(root, target):
    (root.parent / "outside").mkdir()
    for name in ["../outside/.foretype.toml", ".git/config"]:
        (root / name).touch()
    (root / ".foretype.toml").symlink_to(target)
    with pytest.raises(ForetypeError, match="is a link"):
        project_of(root).add_word("zork")
    assert not (root / target).exists() or not (root / target).read_text()


@posix
def test_a_pipe_in_its_place_is_not_waited_for(root):
    os.mkfifo(root / ".foretype.toml")
    assert project_of(root).file is None
