import re


def run_page(root, name):
    page = (root / "docs/trainers" / name).read_text()
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {"__name__": "__main__"})


def test_the_first_page_trains_an_agent_that_wins(root, program, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run_page(root, "index.md")
    assert "outcome: 1" in capsys.readouterr().out
    assert "won" in program("replay", "learnt.replay", "--verify")


def test_the_other_pages_python_blocks_run_in_order(root, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("environments.md", "search.md", "exporting.md", "training.md"):
        run_page(root, name)
    assert "(256, 6, 185) (256, 6, 26) (256, 6) (256,)" in capsys.readouterr().out
    assert sorted(bot.name for bot in (tmp_path / "league").iterdir()) == ["careful", "first"]


def test_the_opponents_page_runs(root, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run_page(root, "opponents.md")
    assert "(6400, 3, 185) (6400, 12)" in capsys.readouterr().out
