"""Decides which of a student's files answers each exercise."""

from collections import defaultdict
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from grader import languages
from grader.bank import Exercise
from grader.bank.layout import SUFFIXES
from grader.languages import notebooks
from grader.model.message import tr
from grader.runner.limits import NOTEBOOK_BYTES, SOURCE_BYTES
from grader.services.classroom.intake.filenames import LANGUAGES, Filenames
from grader.services.classroom.intake.helper_files import COPY_MARK, HelperFinder
from grader.services.classroom.intake.starter import StarterFiles
from grader.services.classroom.intake.student_files import StudentFile, StudentFiles
from grader.services.classroom.intake.uploads import ADDED_BY_HAND, Upload
from grader.services.classroom.intake.versions import AnswerVersion, Candidate, latest


class ChosenVersion(NamedTuple):
    """The file that counts for an exercise."""

    version: AnswerVersion
    first_upload: Upload  # the earliest that held the same code
    notes: list[str]


class Matcher:
    """Matches one student's files to the exercises."""

    def __init__(self, files: StudentFiles, starter: StarterFiles, filenames: Filenames) -> None:
        self._files = files
        self._starter = starter
        self._candidates: list[Candidate] = []
        self._other_files: list[StudentFile] = []
        self._named_for: defaultdict[str, list[Candidate]] = defaultdict(list)
        for file in files.files:
            if not starter.came_with_it(file.folder, file.parts[-1]):
                self._add(file, filenames)
        self._helpers = HelperFinder(self._candidates, self._read)

    def choose(self) -> dict[Exercise, ChosenVersion]:
        found = {
            exercise: self._claim(exercise, self._named_for[exercise.filename])
            + self._claim(exercise, self._holding(exercise))
            for exercise in self._starter.assigned.values()
        }
        for exercise, versions in found.items():
            spare = self._only_unlabelled(exercise)
            if spare and not any(version.is_work for version in versions):
                begun = [v.candidate for v in self._versions(exercise, spare) if v.completion.level]
                versions += self._claim(exercise, begun)
        uses = defaultdict(list)
        for version in chain.from_iterable(found.values()):
            uses[version.candidate].append(version)

        def is_meant(version: AnswerVersion) -> bool:
            # merge_sort_Hunt.py is no attempt at the exercise called hunt.
            if version.candidate.name.is_exact or len(uses[version.candidate]) == 1:
                return True
            if version.is_asked or version.is_work:  # the first is much the quicker to tell
                return True
            return not any(use.is_work for use in uses[version.candidate])

        chosen = {}
        for exercise, versions in found.items():
            if meant := list(filter(is_meant, versions)):
                chosen[exercise] = self._with_helpers_dated(self._choose_among(exercise, meant))
        return chosen

    def unmatched(self) -> list[str]:
        unclaimed = [each.file for each in self._candidates if not each.is_claimed]
        # Code comes first, because a long list is cut short.
        return [file.path for file in unclaimed + self._other_files]

    def broken_notebooks(self) -> list[str]:
        """Those that no exercise will report, as they are named for none."""
        return [c.file.path for c in self._candidates if c.is_broken_notebook and not c.is_claimed]

    def _add(self, file: StudentFile, filenames: Filenames) -> None:
        if not (name := filenames.read(file.parts[-1])):
            self._other_files.append(file)
            return
        candidate = Candidate(file, name)
        if name.text in self._starter.schemas and not name.exercises:
            data = self._read(candidate)
            if data and self._starter.is_schema(name.text, data):
                return
        self._candidates.append(candidate)
        exercises = name.exercises
        if not exercises and name.needs_label:
            exercises = (file.folder + name.suffix,)  # top_earners/query.sql
        for exercise in exercises:
            if exercise in self._starter.assigned:
                candidate.is_claimed = True
                self._named_for[exercise].append(candidate)

    def _claim(self, exercise: Exercise, candidates: list[Candidate]) -> list[AnswerVersion]:
        for candidate in candidates:
            candidate.is_claimed = True
        # The latest are read first, so that a limit cuts off what matters least.
        return self._versions(exercise, sorted(candidates, key=lambda c: -c.file.upload.order))

    def _versions(self, exercise: Exercise, candidates: list[Candidate]) -> list[AnswerVersion]:
        read = ((c, data) for c in candidates if (data := self._read(c)) is not None)
        alone = ((c, languages.submission(exercise, data, c.name.text)) for c, data in read)
        return [AnswerVersion(exercise, c, self._helpers.add_to(own, c)) for c, own in alone]

    def _with_helpers_dated(self, chosen: ChosenVersion) -> ChosenVersion:
        """An answer has arrived only once all of its files have."""
        uploads = self._helpers.claim(chosen.version.submission, chosen.version.candidate)
        last = max([chosen.first_upload, *uploads], key=lambda upload: upload.arrival)
        return chosen._replace(first_upload=last)

    def _choose_among(self, exercise: Exercise, versions: list[AnswerVersion]) -> ChosenVersion:
        named = self._named_for[exercise.filename]
        if len(versions) == 1 and named == [versions[0].candidate]:
            return ChosenVersion(versions[0], versions[0].upload, [])
        kept = {version.candidate: version for version in _most_complete(versions, named)}
        best, why = latest(list(kept), exercise.filename)

        notes = []
        path, name = best.file.path, exercise.name
        if best not in named and not kept[best].is_asked:
            how = (
                tr("as the only query") if best.name.needs_label else tr("because of what it holds")
            )
            notes.append(tr("{path} counts for {name} {how}.", path=path, name=name, how=how))
        if (language := kept[best].submission.language) != exercise.language:
            note = tr("{path} answers {name} in {language}.")
            notes = [note.format(path=path, name=name, language=language)]
        everything = list(dict.fromkeys([*named, *(version.candidate for version in versions)]))
        if len(everything) > 1:
            if len(kept) == 1 or latest(everything, exercise.filename)[0] not in kept:
                other = latest([c for c in everything if c not in kept], exercise.filename)[0].file
                why = tr(
                    "because {path} is unreadable or holds less of the answer", path=other.path
                )
            notes.append(_why_it_counts(best.file, name, len(everything), why))
        first = _first_upload(kept[best], versions)
        if first is not best.file.upload:
            since = tr("an upload that was on time")
            if first.time:
                since = tr("the attempt of {time}", time=first.time)
            notes.append(
                tr("Its code for {name} is unchanged since {when}.", name=name, when=since)
            )
        return ChosenVersion(kept[best], first, notes)

    def _holding(self, exercise: Exercise) -> list[Candidate]:
        """The files that define what the exercise asks for, but are not named for it."""
        return [each for each in self._candidates if self._holds(exercise, each)]

    def _holds(self, exercise: Exercise, candidate: Candidate) -> bool:
        name = candidate.name
        is_module = not name.needs_label and name.suffix in map(SUFFIXES.get, exercise.languages)
        could_hold_it = candidate.is_notebook or is_module
        is_other_work = _is_other_work(candidate) and name.exercises[0] not in self._starter.manual
        if not could_hold_it or exercise.filename in name.exercises or is_other_work:
            return False
        if (data := self._read(candidate)) is None:
            return False
        if exercise.entry.imported_from and not is_module:  # which may ask for no name
            return notebooks.answers(exercise, data)
        if is_module:
            defined = candidate.defined.intersection(exercise.to_write)
            if exercise.variables and not name.exercises:
                defined |= candidate.assigned.intersection(exercise.variables)
        else:
            defined = set(exercise.to_write if notebooks.answers(exercise, data) else ())
        # Another exercise's file has that stub's functions, and helpers of its own: a `merge`
        # in merge_sort.py is no answer to an exercise that asks for `add` and `merge`.
        for other in set(name.exercises).difference(self._starter.manual):
            defined -= _defined_in_stub(self._starter.stubs[other])
        return len(defined) > (len(exercise.to_write) / 2 if name.exercises else 0)

    def _only_unlabelled(self, exercise: Exercise) -> list[Candidate]:
        """The one query that is left over, if no other exercise is waiting for one."""
        spare = [
            c
            for c in self._candidates
            if c.name.needs_label and not (c.name.exercises or c.is_claimed)
            if LANGUAGES[c.name.suffix] in exercise.languages
        ]
        # The same name in several attempts is still one file, even if Canvas adds -1 to it.
        names = {candidate.name.text for candidate in spare}
        if sum(COPY_MARK.sub("", name) not in names - {name} for name in names) != 1:
            return []
        others = (e for e in self._starter.assigned.values() if e is not exercise)
        rivals = (other for other in others if other.language == exercise.language)
        return spare if all(self._named_for[rival.filename] for rival in rivals) else []

    def _read(self, candidate: Candidate) -> bytes | None:
        if not candidate.is_read:
            candidate.is_read = True
            limit = NOTEBOOK_BYTES if candidate.is_notebook else SOURCE_BYTES
            candidate.data = data = self._files.read(candidate.file, limit, candidate.is_notebook)
            if candidate.is_notebook and data is not None:
                candidate.data = notebooks.slim(data)
                candidate.is_broken_notebook = candidate.data is data
        return candidate.data


def _is_other_work(candidate: Candidate) -> bool:
    """Whether it is plainly the file of an exercise that was not assigned."""
    return candidate.name.is_exact and not candidate.is_claimed


def _most_complete(versions: list[AnswerVersion], named: list[Candidate]) -> list[AnswerVersion]:
    if len(versions) == 1:
        return versions
    level = max(version.completion.level for version in versions)
    rivals = [version for version in versions if version.completion.level is level]
    if any(version.candidate in named for version in rivals):
        # A copy in another exercise's file is only a helper there.
        rivals = [v for v in rivals if v.candidate in named or not v.candidate.name.exercises]
    if not any(version.candidate in named for version in rivals):
        # Another homework's notebook may well have a variable of the same name.
        rivals = [version for version in rivals if version.is_asked] or rivals
    # A file that is not named for the exercise must hold as much of it as any other.
    most = max(version.completion.written for version in rivals)
    return [v for v in rivals if v.candidate in named or v.completion.written == most]


def _why_it_counts(file: StudentFile, name: str, n: int, why: str) -> str:
    fields = {"n": n, "name": name, "path": file.path, "time": file.upload.time, "why": why}
    if file.upload.time:
        return tr(
            "Of {n} files for {name}, {path} counts, from the attempt of {time}, {why}.", **fields
        )
    return tr("Of {n} files for {name}, {path} counts {why}.", **fields)


def _first_upload(chosen: AnswerVersion, versions: list[AnswerVersion]) -> Upload:
    """The earliest upload of the chosen code. A file's own date is never evidence of that."""

    def arrival(version: AnswerVersion) -> tuple[bool, int]:
        return version.upload.arrival

    earlier = sorted((v for v in versions if arrival(v) < arrival(chosen)), key=arrival)
    # Work that was added by hand has no time, and so shows nothing about when it came.
    known = (v for v in earlier if v.upload.order != ADDED_BY_HAND)
    return next((v for v in known if v.code == chosen.code), chosen).upload


@cache
def _defined_in_stub(path: Path) -> set[str]:
    return languages.get(LANGUAGES[path.suffix]).defined_in(path.read_text(encoding="utf-8-sig"))
