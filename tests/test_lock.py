"""The lock that keeps two commands apart."""

import pytest

from grader.services.store import try_lock


@pytest.mark.parametrize("content", [None, b"", b"not a lock " * 100])
def test_a_lock_has_one_holder_whatever_its_file_holds(tmp_path, content):
    path = tmp_path / "some.lock"
    if content is not None:
        path.write_bytes(content)
    first = try_lock(path)
    assert first
    assert try_lock(path, patience=0.01) is None
    first.close()
    try_lock(path).close()
