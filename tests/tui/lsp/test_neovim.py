import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from corpora.profile import Profile

HERE = Path(__file__).parent


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.12 on the PATH")
def test_the_manuals_set_up_in_neovim(tmp_path, monkeypatch, server_command):
    for folder in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path / folder))
    manual = (HERE.parents[2] / "docs/lsp.md").read_text("utf-8")
    setup = "\n".join(re.findall(r"```lua\n(.*?)```", manual, re.DOTALL))
    command = "{" + json.dumps(server_command)[1:-1] + "}"
    (tmp_path / "setup.lua").write_text(setup.replace('{ "foretype", "lsp" }', command), "utf-8")
    notes = tmp_path / "notes.md"
    notes.write_text("👩‍👧 😀 I recieved your note.\n\nWe saw a xqzvbrk there.\n", "utf-8")
    script = ["nvim", "--clean", "--headless", "-l", HERE / "neovim.lua"]
    subprocess.run([*script, notes, tmp_path / "setup.lua"], check=True, timeout=300)
    first, _, _, _, completed, ghosted = notes.read_text("utf-8").splitlines()
    assert (first, completed) == ("👩‍👧 😀 I received your note.", "😀 See you tomorrow.")
    assert ghosted.startswith("Thank you very much")
    assert Profile().words() == ["xqzvbrk"]
