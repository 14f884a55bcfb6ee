"""The metrics example in Xuejun Yang's handbook, 《常用数据挖掘算法总结及Python实现》 (2016)."""

import pytest

from solutions.evaluation.classification_report import classification_report
from solutions.evaluation.confusion_matrix import confusion_matrix
from solutions.evaluation.precision_recall_f1 import precision_recall_f1

TRUTH = [0, 1, 0, 1, 0, 1, 0, 1, 0, 1]
PREDICTED = [0, 1, 0, 1, 0, 1, 0, 1, 0, 0]


@pytest.mark.parametrize(("label", "precision", "recall"), [(0, 5 / 6, 1), (1, 1, 0.8)])
def test_each_class_has_the_handbooks_precision_and_recall(label, precision, recall):
    published = pytest.approx((precision, recall))
    assert precision_recall_f1(TRUTH, PREDICTED, positive=label)[:2] == published
    assert classification_report(TRUTH, PREDICTED)["classes"][label][:2] == published


def test_the_handbooks_one_error_takes_a_1_for_a_0():
    assert confusion_matrix(TRUTH, PREDICTED) == [[5, 0], [1, 4]]
