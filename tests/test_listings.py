"""Which lines of an answer a page shows, and under which numbers."""

from grader.languages.source import HelperFile, Source
from grader.services.classroom.listings import listing
from grader.ui.reports.html import environment_of, highlighted


def cells(count):
    lines = [*(f"step_{at} = {at}" for at in range(count)), "def entropy(labels): ..."]
    return Source("\n".join(lines), [(at + 1, 1) for at in range(len(lines))])


def test_a_helper_file_is_numbered_on_its_own(bank):
    source = Source("import util\nx = 1\ny = 2", helpers=[HelperFile("util.py", 2, 4)])
    blocks = listing(bank.find("entropy"), "python", source, {3}).blocks
    assert [(block.heading, block.lines) for block in blocks] == [
        ("", [(1, "import util", False)]),
        ("util.py", [(1, "x = 1", False), (2, "y = 2", True)]),
    ]


def test_a_long_notebook_opens_at_the_answer_or_at_an_earlier_error(bank):
    exercise = bank.find("entropy")
    assert listing(exercise, "python", cells(3), ()).earlier == 0
    assert listing(exercise, "python", cells(40), ()).earlier == 40
    assert listing(exercise, "python", cells(40), {31}).earlier == 30


def test_a_notebook_that_is_too_long_to_show_keeps_its_answer(bank):
    code = listing(bank.find("entropy"), "python", cells(3000), ())
    assert code.blocks[-1][:2] == ("Cell 3001", [(1, "def entropy(labels): ...", False)])
    assert len(code.blocks) < 2000
    assert not code.is_cut_short


def coloured(exercise, source, first=1):
    code = listing(exercise, "python", source, (), first)
    return environment_of().call_filter("highlighted_lines", code)


def test_a_cell_is_highlighted_once_for_all_the_questions_below_it(bank):
    highlighted.cache_clear()
    for count in range(100, 110):
        assert len(coloured(bank.find("entropy"), cells(count))) == count + 1
    assert highlighted.cache_info().misses == 110


def test_a_string_runs_on_within_its_cell_and_no_further(bank):
    source = Source('x = 1\ntext = """\nif\nif', [(1, 1), (2, 1), (2, 2), (3, 1)])
    in_a_string, keyword = '<span class="s2">if</span>', '<span class="k">if</span>'
    assert coloured(bank.find("entropy"), source)[2:] == [in_a_string, keyword]
    assert coloured(bank.find("entropy"), source, first=3) == [in_a_string, keyword]
