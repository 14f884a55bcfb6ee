"""Proves a draft in a folder of its own, and only then adds it to the instructor's bank."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.bank import Bank
from grader.bank.copying import Files, entry_text, write_files
from grader.bank.layout import catalogue_paths, stub_folder
from grader.model.errors import DsdrillError
from grader.model.message import tr
from grader.services.authoring.importing.draft import Draft, ImportReport
from grader.services.authoring.parallel import verify_all


def save(draft: Draft, root: Path) -> ImportReport:
    """Writes all of the draft, or none of it. No file that is there already is changed."""
    require_room(draft, root)
    with staged(draft) as bank:
        proofs = verify_all(bank.exercises, range(1), None, draft.notes.append)
        if problems := [f"  - {proof.id}: {why}" for proof in proofs for why in proof.problems]:
            heading = tr("Nothing was imported, because it would give wrong grades:")
            raise DsdrillError("\n".join([heading, *problems]))
    write_files(root, files := _files(draft))
    return ImportReport(draft, [root / name for name in files], root / _assignment_name(draft))


@contextmanager
def staged(draft: Draft) -> Iterator[Bank]:
    """A bank that holds this draft alone, for as long as the block lasts."""
    with tempfile.TemporaryDirectory(prefix="dsdrill-", ignore_cleanup_errors=True) as folder:
        write_files(Path(folder), _files(draft))
        yield Bank(Path(folder), with_manual=True)


def require_room(draft: Draft, root: Path) -> None:
    if root.is_file():
        raise DsdrillError(tr("{path} is a file. A bank is a folder.", path=root))
    advice = tr("Nothing was imported. Choose another --name, or remove the earlier import.")
    for name, data in _files(draft).items():
        path = root / name
        if path.exists() and (path.is_dir() or path.read_bytes() != data):
            why = tr("{path} exists already, with other contents.", path=path)
            raise DsdrillError(f"{why} {advice}")
    others = Bank(root, with_manual=True).exercises if catalogue_paths(root) else []
    names = {draft.name, *(exercise.entry.name for exercise in draft.exercises)}
    for other in others:
        if other.topic != draft.name and names & {other.name, other.topic}:
            why = tr("{root} already has {id}, whose name would clash.", root=root, id=other.id)
            raise DsdrillError(f"{why} {advice}")


def _files(draft: Draft) -> Files:
    catalogue = "position = 1\n" + "".join(entry_text(entry) for entry, _ in draft.exercises)
    settings = {"title": draft.title, "bank": ".", **draft.settings}
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in settings.items()]
    lines += ["", "[exercises]"]
    lines += [f"{entry.name} = {points:.12g}" for entry, points in draft.exercises]
    return draft.files | {
        (stub_folder(draft.name) / "topic.toml").as_posix(): catalogue.encode("utf-8"),
        _assignment_name(draft): "\n".join([*lines, ""]).encode("utf-8"),
    }


def _assignment_name(draft: Draft) -> str:
    return f"{draft.name}.toml"
