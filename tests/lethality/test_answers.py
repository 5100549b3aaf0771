from fractions import Fraction

import pytest
from loading import scene_of, shipped

from critpress.publish.lethality.answers import Answers
from critpress.rules.bounds import Bounds


def not_asked(_):
    raise AssertionError("this was solved again")


@pytest.mark.parametrize(
    "amount",
    [Fraction(0), Fraction(1, 7**6000), Bounds(Fraction(1, 3), Fraction(1, 2))],
    ids=["0", "long", "bounds"],
)
def test_a_later_build_gets_the_same_exact_answer_without_solving(amount, tmp_path):
    scene = scene_of(shipped("margin"))
    first = Answers(str(tmp_path), scene.system)
    first.to("mean", lambda _: amount)(scene)
    first.save()
    assert Answers(str(tmp_path), scene.system).to("mean", not_asked)(scene) == amount


def test_an_answer_is_only_for_its_own_rules_question_and_inputs():
    scene, other = scene_of(shipped("margin")), scene_of(shipped("sixes"))
    first = Answers("own", scene.system)
    first.to("mean", lambda _: Fraction(1))(scene)
    first.save()
    for key, name, asked in [
        ("changed", "mean", scene),
        ("own", "drop", scene),
        ("own", "mean", scene.but({"ac": 3})),
        ("own", "mean", other),
    ]:
        assert Answers(key, scene.system).to(name, lambda _: Fraction(2))(asked) == 2
