"""`carom.check`, as a game's own tests would call it."""

import _thread
import json
import pickle
import signal
import threading

import carom
import pytest

STROLL = "P..o....G\n#########"
WALLED = "#####\n#P#G#\n#####"
LEDGE = "..G\n" + "..#\n" * 4 + "P.#\n###"


@pytest.fixture
def write(tmp_path):
    def write(text, name="level.txt"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_a_result_is_true_only_if_the_check_passed(write):
    solved, walled = carom.check(write(STROLL), strict=True), carom.check(write(WALLED))
    assert (bool(solved), solved.passed, solved.result, solved.untested) == (True, True, "solved", [])
    assert (bool(walled), walled.passed, walled.result, walled.route) == (False, False, "not_found", None)
    assert walled["nearest"]["blocked_by"] == "wall"
    assert "a wall at" in str(walled) and "a wall at" in repr(walled)
    moves = [line for line in solved.route.splitlines() if not line.startswith("#")]
    assert sum(int(line.split()[0]) for line in moves) == solved["steps"]


def test_a_result_is_plain_data(write):
    result = carom.check(write(STROLL))
    assert json.loads(json.dumps(dict(result))) == result == pickle.loads(pickle.dumps(result))
    assert [coin["reached"] for coin in result["coins"]] == [True]


def test_strict_fails_until_the_fix_is_in_carom_toml(write):
    level = write(STROLL.replace("G", "."))
    assert carom.check(level)
    result = carom.check(level, strict=True)
    assert (result.passed, result.result, result.untested[0]["kind"]) == (False, "solved", "no_goal")
    write(result.untested[0]["fix"], "carom.toml")
    assert carom.check(level, strict=True)


def test_keywords_outrank_the_file(write):
    level = write(LEDGE)
    write("air_jumps = 0", "carom.toml")
    assert not carom.check(level)
    assert carom.check(level, air_jumps=1)
    assert carom.check(level, spawn=(40, 16))
    assert carom.check(level, win="left")
    assert carom.check(level, config=write("", "other.toml"))
    assert carom.check(level, air_jumps=1, budget=0).result == "out_of_budget"


def test_a_folder_is_as_bad_as_its_worst_level(write, tmp_path):
    write(STROLL, "1.txt")
    assert carom.check(tmp_path, strict=True)
    write(WALLED, "2.txt")
    assert carom.check(tmp_path).result == "not_found"
    write("<map", "3.tmx")
    result = carom.check(tmp_path)
    assert [(level["file"], level.result) for level in result.levels] == [
        ("1.txt", "solved"),
        ("2.txt", "not_found"),
        ("3.tmx", "error"),
    ]
    assert (bool(result), result.result, result.summary) == (False, "error", "1 of 3 levels passed")
    assert str(result).splitlines()[1].startswith("FAIL 2.txt")
    (tmp_path / "3.tmx").unlink()
    write("[levels.2]\nskip = true", "carom.toml")
    assert carom.check(tmp_path).summary == "1 of 1 levels passed"


def test_mistakes_are_named(write, tmp_path):
    level = write(STROLL)
    with pytest.raises(TypeError, match="did you mean `strict`"):
        carom.check(level, stict=True)
    with pytest.raises(TypeError, match="did you mean `air_jumps`"):
        carom.check(level, air_jump=0)
    with pytest.raises(ValueError, match="did you mean `right`"):
        carom.check(level, win="rigth")
    with pytest.raises(carom.LevelFileError):
        carom.check(tmp_path / "missing.tmx")
    write("\n[levels.levle]", "carom.toml")
    with pytest.raises(ValueError, match=r"carom\.toml:2:.*did you mean `level`"):
        carom.check(level)


def test_a_long_search_lets_other_threads_run_and_can_be_interrupted(write, request):
    # A process that was started in the background ignores the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    rows = ["G" + "." * 1999, *["." * 2000] * 20, "P" + "." * 1999, "#" * 2000]
    level = write("\n".join(rows))
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        carom.check(level, budget=3600)
