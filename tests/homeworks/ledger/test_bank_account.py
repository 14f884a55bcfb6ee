import copy
import dataclasses
import inspect
import types
import unittest
from abc import ABC
from collections import Counter
from enum import Enum

import bank_account as hw
import pytest
from bank_account import RATE, Account, Circle, InsufficientFunds, Shape, Vector, fib


@pytest.mark.points(2)
def test_rate():
    assert pytest.approx(0.0425) == RATE


class TestAccount:
    def test_is_an_account(self, account):
        assert isinstance(account, Account) and type(account) is hw.Account
        assert repr(account) == "Account('Ann', 100)"

    @pytest.mark.points(3)
    def test_overdraft(self, account):
        with pytest.raises(InsufficientFunds, match="short by 50") as caught:
            account.withdraw(150)
        assert caught.value.short == 50
        assert account.balance == 100

    def test_overdraft_is_a_value_error(self, account):
        with pytest.raises(ValueError):
            account.withdraw(101)

    @pytest.mark.parametrize("amount", [0, -1])
    def test_bad_deposit(self, account, amount):
        with pytest.raises(ValueError) as caught:
            account.deposit(amount)
        assert caught.type is ValueError

    def test_balance_is_read_only(self, account):
        with pytest.raises(AttributeError):
            account.balance = 5

    def test_history_is_live(self, account):
        history = account.history
        account.deposit(5)
        assert history == [5] and len(account) == 1
        history.append(1)
        assert len(account) == 2

    def test_copies_are_apart(self, account):
        other = copy.deepcopy(account)
        other.deposit(1)
        assert (account.balance, other.balance) == (100, 101)

    def test_counts_accounts(self):
        before = Account.opened
        Account("Bo")
        assert Account.opened == before + 1


def test_first_step(shared):
    shared.deposit(10)
    assert shared.balance == 10


def test_second_step(shared):
    shared.withdraw(4)
    assert shared.balance == 6


def test_enum():
    assert issubclass(hw.Kind, Enum)
    assert [kind.name for kind in hw.Kind] == ["CHECKING", "SAVINGS"]
    assert hw.Kind(2) is hw.Kind.SAVINGS


class ShapeTests(unittest.TestCase):
    def setUp(self):
        self.circle = Circle(2)

    def test_area(self):
        self.assertAlmostEqual(self.circle.area(), 12.566, places=3)
        self.assertIsInstance(self.circle, Shape)

    def test_is_abstract(self):
        self.assertTrue(issubclass(Shape, ABC))
        self.assertRaises(TypeError, Shape)

    def test_subclass(self):
        class Square(Shape):
            def __init__(self, side):
                super().__init__("square")
                self.side = side

            def area(self):
                return self.side**2

        self.assertEqual(Square(3).describe(), "square of area 9.0")

    def test_fib(self):
        for n, expected in (0, 0), (1, 1), (10, 55):
            with self.subTest(n=n):
                self.assertEqual(fib(n), expected)


def test_vectors():
    assert 2 * (Vector(1, 2) + Vector(1)) == Vector(4, 4)
    assert {Vector(1, 2), Vector(1, 2)} == {Vector(1, 2)}
    assert dataclasses.asdict(Vector(1, 2)) == {"x": 1, "y": 2}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Vector(1).x = 2


def test_span():
    low, high = found = hw.span([3, 1, 2])
    assert (low, high, found.high) == (1, 3, 3)
    assert found == (1, 3) and isinstance(found, tuple)


def test_tally():
    assert type(hw.tally("aab")) is Counter
    assert hw.tally("aab").most_common(1) == [("a", 2)]


def test_sorts_in_place():
    values = [3, 1, 2]
    assert hw.sort_in_place(values) is None
    assert values == [1, 2, 3]


def test_evens_is_lazy():
    found = hw.evens(10**12)
    assert isinstance(found, types.GeneratorType)
    assert (next(found), next(found)) == (0, 2)


def test_takes_a_key(account):
    assert hw.total_of([account, Account("Bo", 5)], lambda one: one.balance) == 105


def test_is_recursive():
    assert inspect.getsource(fib).count("fib(") > 2
    assert list(inspect.signature(hw.total_of).parameters) == ["accounts", "key"]
    assert "Fibonacci" in fib.__doc__
