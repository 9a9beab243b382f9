"""The Evaluate page: test sets, rows to predict, and what is said about them."""

from id3core.data.source import ReadOptions, Source
from id3core.learn.picks import Pick
from tests.pages.app import opened
from tests.pages.messages import send
from tests.pages.test_data import upload, uploaded, workbook

HEADER = b"Wind,Outlook,Humidity,Temperature,PlayTennis\n"
THREE = HEADER + b"Weak,Sunny,High,Cool,Yes\nWeak,Overcast,High,Cool,Yes\nStrong,Rain,High,Hot,No\n"
GAMES = ["sky,play", *["sunny,yes", "rainy,no"] * 3]
EXAM = ["sky,play", "sunny,Y", "rainy,N", "rainy,Y"]


def give(tab, name, content, purpose="test"):
    popover = f"upload {purpose} popover"
    box = tab.open(popover).widget("A table with the same column names, in any order")
    box.set_value((name, content, "text/plain"))
    return tab.open(popover)


def by_test_set(tab=None):
    return (tab.go_to("evaluate") if tab else opened("evaluate")).set("Test by", "test")


def notes(tab, look):
    rows = [
        each for each in tab.app._tree if f"reader-note-{look}" in (getattr(each, "key", "") or "")
    ]
    return " ".join(row.markdown[0].value.replace("\\", "") for row in rows)


def test_a_file_that_cannot_be_used_replaces_nothing_and_is_not_kept():
    tab = give(by_test_set(), "three.csv", THREE)
    for content, cause in {
        b"Outlook,Wind\nSunny,Weak\n": "has no Temperature, Humidity and PlayTennis",
        b"Outlook,Wind\n": "no rows under it",
        b"Wind Outlook Humidity Temperature PlayTennis\n"
        + b"Weak Light Rain High Hot No\nWeak Rain High Hot No\n" * 2: "belong together?",
    }.items():
        give(tab, "bad.csv", content)
        assert "bad.csv is not in use." in tab.text
        assert cause in tab.text
        assert "2 of 3 right" in tab.text
        assert list(tab.work.names.values()) == ["three.csv"]
    assert "bad.csv" not in tab.click("Discard this file").text


def test_rows_that_lack_a_tested_column_are_not_kept():
    tab = give(by_test_set(), "short.csv", b"Outlook,Wind\nSunny,Weak\n", "predict")
    assert "needs a column “Humidity”" in tab.text
    assert not tab.work.names


def test_a_question_about_a_test_file_is_answered_without_changing_that_table():
    tab = uploaded("kg.csv", b"kg,c\n1.5,x\n2.5,y\n3.5,x\n4.5,y\n")
    give(by_test_set(tab), "more.csv", b'kg,c\n"1,500",x\n"2,500",y\n')
    assert list(tab.work.names.values()) == ["kg.csv"]
    assert "2 of 2 right" in tab.click("A decimal comma").text
    assert tab.work.options_of(list(tab.work.names)[1]) == ReadOptions()


def test_using_a_table_as_a_test_set_never_changes_it():
    book = workbook(Games=[f"{row},x{n % 2}" for n, row in enumerate(GAMES)], Exam=EXAM)
    tab = opened("data")
    tab.work.use(Source("games.xlsx", book), options := ReadOptions(target="play", ignore=("x0",)))
    original = tab.work.table
    by_test_set(upload(tab, "games.csv", "\n".join(GAMES).encode())).set("Test set", original)
    assert "2 of 3 right" in tab.click("Read “Exam”").text
    assert "0 of 3 right" in tab.click("Keep the spellings as typed").text
    assert tab.work.options_of(original) == options


def test_an_edited_table_keeps_its_test_set():
    games = by_test_set(uploaded("games.xlsx", workbook(Games=GAMES, Exam=EXAM)))
    assert "2 of 3 right" in games.set("Test set", "sheet Exam").text
    for tab, score in ((games, "2 of 3 right"), (opened("data", dataset="monks1"), "of 432 right")):
        original = tab.work.table
        grid = tab.go_to("data").click("Edit").data("grid")
        where = {"table": original, "into": grid["into"], "saw": {"version": grid["version"]}}
        send(tab, "grid", {"do": "remove row", "row": 0} | where)
        assert tab.work.table != original
        assert score in tab.go_to("evaluate").text


def test_a_typo_that_can_change_the_score_stands_out_and_a_respelling_does_not():
    rows = b"Weak,Suny,High,Cool,No\nweak,Rain,High,Cool,Yes\nWeak,Rain,High,Coool,Yes\n"
    tab = give(by_test_set(), "typos.csv", HEADER + rows)
    assert notes(tab, "marked") == (
        "1 row has a value of Outlook never seen in training: “Suny”. "
        "Is “Suny” meant to be “Sunny”?"
    )
    assert "“weak” as “Weak”" in notes(tab, "quiet")
    assert "“Coool”" in notes(tab, "quiet")  # PlayTennis's tree never tests Temperature


def test_the_seed_is_shown_just_when_rows_are_drawn():
    assert opened("evaluate", dataset="play_tennis", seed=7).widget("Seed").value == 7
    for pruning, draws_rows in {"none": False, "chi_square": False, "reduced_error": True}.items():
        tab = by_test_set(opened("evaluate", dataset="play_tennis", prune=pruning))
        assert ("Seed" in tab.text.splitlines()) == draws_rows


def test_own_splits_are_left_out_of_folds_and_named_under_a_test_set():
    tab = opened("evaluate")
    tab.work.picks = {(): Pick("Wind")}
    left_out, notice = "Your own splits are left out", "its choice was changed by hand at 1 node"
    assert (left_out in tab.run().text, notice in tab.text) == (True, False)
    give(by_test_set(tab), "three.csv", THREE)
    assert (left_out in tab.text, notice in tab.text) == (False, True)
    assert notice not in tab.click("Clear my splits").text
    assert "2 of 3 right" in tab.text


def test_a_size_is_chosen_with_one_click_and_the_other_rows_can_be_held_out():
    """Iris needs two splits. With them, 3 leaves get about nine rows in ten right."""
    tab = opened("evaluate", dataset="iris", evaluate='{"tab":"Overfitting","curve":"depth"}')
    assert "One-standard-error rule 2 3 0.0" in tab.text
    assert "depth = 2 is in use" in tab.click("Use depth = 2").text
    assert tab.work.settings.max_depth == 2
    tab.set("Test by", "holdout").set("The last rows", True)
    assert "Trained on the first 105 rows of the table; tested on the last 45." in tab.text
    assert "cross-validation on the 105 training rows" in tab.text


def test_leave_one_out_has_a_fold_for_each_row():
    tab = opened("evaluate", dataset="play_tennis").set("Leave one out", True)
    assert "Each of the 14 rows is tested on a tree trained on all the others." in tab.text


def test_a_number_gets_its_own_scores_and_nothing_that_needs_classes():
    """Hours played has a mean of 39.79 and a standard deviation of 9.32, dividing by 14."""
    shown = '{"tab":"Overfitting","noise_percent":20,"per_class":true,"leave_one_out":true}'
    tab = opened("evaluate", dataset="hours_played", rules="matlab", evaluate=shown)
    assert "mean baseline: 10.038" in tab.text  # leaving one out makes each error 14/13 as large
    assert "Best test RMSE" in tab.text
    assert not {"Label noise in training", "A tree per class"} & set(tab.text.splitlines())
    assert "Chi-square" not in tab.widget("Pruning").options
    tab = opened("evaluate", dataset="hours_played", evaluate='{"tab":"Largest errors"}')
    assert "which contains this row" in tab.text
