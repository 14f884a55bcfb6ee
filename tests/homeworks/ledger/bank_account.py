"""Homework 3: accounts, shapes and stacks."""

import math
from abc import ABC, abstractmethod
from collections import Counter, namedtuple
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

RATE = 0.0425
_SECRET_TABLE = {"seven": 7}
Span = namedtuple("Span", "low high")


class InsufficientFunds(ValueError):
    """A withdrawal is larger than the balance."""

    def __init__(self, short):
        super().__init__(f"short by {short}")
        self.short = short


class Kind(Enum):
    CHECKING = 1
    SAVINGS = 2


class Account:
    opened = 0

    def __init__(self, owner, balance=0):
        self.owner, self._balance, self.history = owner, balance, []
        Account.opened += 1

    @property
    def balance(self):
        return self._balance

    def deposit(self, amount):
        if amount <= 0:
            raise ValueError("amount must be positive")
        self._balance += amount
        self.history.append(amount)

    def withdraw(self, amount):
        if amount > self._balance:  # the trick is to check first
            raise InsufficientFunds(amount - self._balance)
        self._balance -= amount
        self.history.append(-amount)

    def __len__(self):
        return len(self.history)

    def __repr__(self):
        return f"Account({self.owner!r}, {self._balance})"


class Shape(ABC):
    def __init__(self, name="shape"):
        self.name = name

    @abstractmethod
    def area(self): ...

    def describe(self):
        return f"{self.name} of area {self.area():.1f}"


class Circle(Shape):
    def __init__(self, radius):
        super().__init__("circle")
        self.radius = radius

    def area(self):
        return math.pi * self.radius**2


@dataclass(frozen=True)
class Vector:
    x: float
    y: float = 0

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __rmul__(self, factor):
        return Vector(factor * self.x, factor * self.y)


@lru_cache
def fib(n):
    """The n-th Fibonacci number.

    >>> fib(6)
    8
    """
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def _pairs(values):
    return min(values), max(values)


def span(values):
    return Span(*_pairs(values))


def tally(words):
    return Counter(words)


def sort_in_place(values):
    values.sort()


def evens(limit):
    yield from range(0, limit, 2)


def total_of(accounts, key):
    return sum(key(account) for account in accounts)
