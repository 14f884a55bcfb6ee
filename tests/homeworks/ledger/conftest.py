import pytest
from bank_account import Account


@pytest.fixture
def account():
    return Account("Ann", 100)


@pytest.fixture(scope="module")
def shared():
    return Account("Shared")
