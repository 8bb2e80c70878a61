import re


def test_the_manuals_python_blocks_run_in_order(root, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/trainers/index.md").read_text(), re.DOTALL)
    exec("\n".join(blocks), {"__name__": "__main__"})
    assert "(256, 6, 185) (256, 6, 26) (256, 6) (256,)" in capsys.readouterr().out
    assert sorted(bot.name for bot in (tmp_path / "league").iterdir()) == ["careful", "first"]
