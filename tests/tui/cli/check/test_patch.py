import subprocess
import sys

import pytest

import lm
from tui.cli.check.patch import picture

WRONG = (
    "I recieved your note at the café.\r\n\f\r\n" + "It is a fine day.\r\n" * 9 + "\nI recieved it"
)
TOOLS = {
    "git": ["git", "apply", "-p0", "--whitespace=nowarn"],
    "patch": ["patch", "-p0", "--binary"],
}


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("docs/my notes.txt", "utf-8"), ("./é.txt", "utf-8-sig"), ('a"\tb.txt', "cp1252")],
)
def test_the_patch_applies(foretype, write, name, encoding, tool):
    if sys.platform == "win32":
        pytest.skip("needs POSIX file names")
    path = write(name, WRONG.encode(encoding))
    patch = foretype("check", "--diff", path.absolute()).stdout_bytes
    assert (path.read_bytes(), patch.count(b"@@ -")) == (WRONG.encode(encoding), 2)
    subprocess.run(TOOLS[tool], input=patch, check=True)
    assert path.read_bytes() == WRONG.replace("recieved", "received").encode(encoding)


@pytest.mark.parametrize("content", [WRONG.encode("utf-16"), "\x1b[2J\n\n" + WRONG])
def test_a_file_that_no_safe_patch_can_hold_is_named(refused, write, content):
    assert "a.txt: can't be patched" in refused("check", "--diff", write("a.txt", content))


def test_a_file_outside_the_folder_is_shown_and_named(foretype, write):
    result = foretype("check", "--diff", write("../a.txt", WRONG))
    assert "+I received it" in result.stdout
    assert "a.txt: can't be patched from here" in result.stderr


def test_a_diff_may_join_lines_and_a_terminal_gets_no_escape():
    fix = lm.Issue(2, 12, "misspelt", [lm.Alternative("wonderful")])
    expected = ["@@ -1,3 +1,2 @@", "-a wonder", "-ful day", "+a wonderful day", " ␛[2J"]
    assert picture("a.txt", "a wonder\nful day\n\x1b[2J\n", [fix])[2:] == expected
