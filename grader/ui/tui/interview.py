"""The screen of an interview under way."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.events import Event, Key, Paste
from textual.widgets import Footer, Input, OptionList, Static
from textual.widgets.option_list import Option

from grader.bank import Bank, Exercise
from grader.model.errors import DsdrillError
from grader.model.message import tr, trn
from grader.model.results import Result
from grader.services.attempts import Attempts
from grader.services.interview.records import HINT_COST
from grader.services.interview.session import Interview
from grader.services.workers import Worker
from grader.ui.reports.text import clock_time, question_lines
from grader.ui.tui.base_app import BaseApp, Judged

_TICK_SECONDS = 0.25
_HURRY_SECONDS = 300


class InterviewApp(BaseApp[bool]):
    """Gives True when the interview is over, and None if the candidate only steps away."""

    TITLE = tr("dsdrill mock interview")
    CSS = (
        BaseApp.CSS
        + """
    #clock { height: 1; padding: 0 1; background: $primary 40%; }
    #clock.hurry { background: $error 60%; }
    .narrow #main { layout: vertical; }
    .narrow #side { width: 100%; height: 4; }
    """
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("e", "edit", tr("Edit")),
        Binding("r", "run(True)", tr("Examples")),
        Binding("s", "run(False)", tr("Submit")),
        Binding("h", "hint", tr("Hint")),
        Binding("n", "next", tr("Next")),
        Binding("f", "finish", tr("Finish")),
        Binding("q", "quit", tr("Leave")),
        Binding("escape", "to_list", tr("Commands")),
    ]

    def __init__(self, bank: Bank, interview: Interview, worker: Worker) -> None:
        super().__init__(worker)
        self._interview = interview
        self._attempts = Attempts(interview.workspace, self.complain, interview=interview)
        self._exercises = interview.exercises(bank)
        self._edited: set[str] = set()  # since they were submitted
        self._answered: set[int] = set()
        self._scores = interview.last_submissions()
        self._at = 0
        self._has_escaped = False  # from an open question's notes
        self._countdown = Static(id="clock")
        self._list = OptionList()
        self._reply = Input(id="reply", select_on_focus=False)

    @property
    def _exercise(self) -> Exercise | None:
        return self._exercises[self._at] if self._at < len(self._exercises) else None

    @property
    def _concept_number(self) -> int:
        return self._at - len(self._exercises) + 1

    @property
    def _is_open(self) -> bool:
        return not self._exercise and bool(self._interview.concept(self._concept_number).points)

    @property
    def _takes_notes(self) -> bool:
        """Then no letter is a command: the "f y" of "If you" would end the interview."""
        return self._is_open and not self._has_escaped

    def compose(self) -> ComposeResult:
        yield self._countdown
        with Horizontal(id="main"):
            yield Vertical(self._list, id="side")
            yield Vertical(self.statement, self.verdict, self._reply)
        yield Footer()

    def on_mount(self) -> None:
        self._fill_list()
        self._go_to(0)
        self._tick()
        self.set_interval(_TICK_SECONDS, self._tick)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "to_list":
            return self._takes_notes or self.focused is not self._list
        if action in ("next", "finish") and self._takes_notes:
            return False
        return self._exercise is not None or action not in ("edit", "run", "hint")

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def on_option_list_option_highlighted(self) -> None:
        if (at := self._list.highlighted or 0) != self._at:
            self._go_to(at)

    async def on_event(self, event: Event) -> None:
        """Typing an answer is enough to begin it. The focus moves before the key is routed."""
        if isinstance(event, Key) and not event.is_forwarded and self._begins_reply(event):
            if not self._is_open:
                self._reply.clear()
            self.screen.set_focus(self._reply)
        if isinstance(event, Paste) and self._is_open and len(self.screen_stack) == 1:
            event.text = _on_one_line(event.text)  # the field would keep only the first line
            self.screen.set_focus(self._reply)
        await super().on_event(event)

    def on_option_list_option_selected(self) -> None:
        (self.statement if self._exercise else self._reply).focus()

    def on_input_changed(self) -> None:
        number, text = self._concept_number, self._reply.value
        if not self._exercise and text != self._stored_reply():
            self.attempt(lambda: self._interview.answer_so_far(number, text))

    def _stored_reply(self) -> str:
        return _on_one_line(self._interview.replies().get(self._concept_number, ""))

    def on_input_submitted(self) -> None:
        def answer() -> None:
            self._interview.answer(self._concept_number, self._reply.value)
            self._fill_list()
            self.action_next()

        self.attempt(answer)

    def on_judged(self, message: Judged) -> None:
        self.stop_waiting()
        outcome = self.outcomes[message.exercise.id] = message.outcome
        if (
            isinstance(outcome, Result)
            and outcome.status != "not_started"
            and not outcome.of_examples
        ):
            self._scores[outcome.id] = outcome.score
            self._fill_list()
        self._show()

    def action_edit(self) -> None:
        if self._exercise:
            self.attempt(self._interview.restore_deleted)
            self.open_in_editor(self._interview.paths[self._exercise.id])

    def action_run(self, examples_only: bool) -> None:
        def run() -> None:
            if exercise := self._exercise:
                self._interview.restore_deleted()
                answer = self._interview.as_answer(exercise, self._interview.current(exercise))
                self.send_to_judge(self._attempts, answer, examples_only)

        self.attempt(run)

    def action_hint(self) -> None:
        if (exercise := self._exercise) is None:
            return

        def give() -> None:
            self._interview.take_hint(exercise)
            self._show()
            self.call_after_refresh(self.statement.scroll_end, animate=False)

        if self._interview.hints_taken(exercise.id) < len(exercise.entry.hints):
            question = tr("A hint costs {cost:.0%} of this question. Take it?", cost=HINT_COST)
            self.confirm(question, give)
        else:
            self.notify(tr("You have had every hint."))

    def action_next(self) -> None:
        self._go_to((self._at + 1) % self._list.option_count)
        if self._is_open:
            self._reply.focus()

    def action_to_list(self) -> None:
        self._has_escaped = True
        self._list.focus()
        self.refresh_bindings()

    def action_finish(self) -> None:
        question = tr("End now, and grade what is saved?")
        if unanswered := len(self._interview.terms.concepts) - self._interview.concepts_answered():
            question += " " + trn(
                "No answer yet to {n:,} concept question.",
                "No answer yet to {n:,} concept questions.",
                unanswered,
            )
        self.confirm(question, lambda: self.exit(True))

    def _begins_reply(self, key: Key) -> bool:
        if self._exercise or not key.character or self.focused not in (self._list, self.statement):
            return False
        if self._is_open:
            return self._takes_notes and key.is_printable
        concept = self._interview.concept(self._concept_number)
        return key.character.lower() in (concept.letters or "0123456789.-")

    def _go_to(self, at: int) -> None:
        self._list.highlighted = self._at = at
        self._has_escaped = False
        self.stop_waiting()
        self._reply.value = self._stored_reply()
        self._reply.action_end()
        self._show()
        self.statement.scroll_home(animate=False)
        self._list.focus()

    def _tick(self) -> None:
        try:
            left = self._interview.observe()
            edited = self._interview.edited_since_submission()
            answered = set(self._interview.replies())
        except DsdrillError:  # whoever opened the screen runs into it too, and says why
            self.exit()
            return
        if not left:
            self.exit(True)
        if (edited, answered) != (self._edited, self._answered):
            self._edited, self._answered = edited, answered
            self._fill_list()
        terms = self._interview.terms
        about = f"   {terms.track}, {terms.level}"
        longer = about + "   " + tr("share code {code}", code=terms.code)
        if len(longer) < self.size.width - 12:
            about = longer
        clock = tr("{time} left", time=clock_time(left))
        self._countdown.update(Text.assemble((clock, "bold"), (about, "dim")))
        self._countdown.set_class(left < _HURRY_SECONDS, "hurry")

    def _fill_list(self) -> None:
        labels = []
        for exercise in self._exercises:
            score = self._scores.get(exercise.id)
            mark = (" ", "") if score is None else ("✓", "green") if score == 1 else ("✗", "red")
            note = tr(" (edited)") if exercise.id in self._edited else ""
            labels.append(Text.assemble(mark, f" {exercise.name}", (note, "dim")))
        replies = self._interview.replies()
        for number, concept in enumerate(self._interview.terms.without_code, 1):
            label = tr("open {n}: {topic}") if concept.points else tr("concept {n}: {topic}")
            label = label.format(n=number, topic=concept.topic)
            labels.append(Text(f"{'•' if number in replies else ' '} {label}"))
        self._list.set_options(map(Option, labels))
        self._list.highlighted = self._at

    def _show(self) -> None:
        exercise = self._exercise
        self.verdict.display, self._reply.display = bool(exercise), not exercise
        total = self._list.option_count
        self._list.border_title = tr("Question {n} of {total}", n=self._at + 1, total=total)
        self.refresh_bindings()
        if exercise:
            hints = exercise.entry.hints[: self._interview.hints_taken(exercise.id)]
            self.show_statement(exercise, hints)
            path = self._interview.paths[exercise.id].relative_to(self._interview.workspace.root)
            advice = tr("Press e, or open that file in any editor. What you save in time counts.")
            self.show_outcome(exercise, str(path), advice)
            self.judge.warm(exercise)
            return
        concept = self._interview.concept(self._concept_number)
        lines = question_lines(concept.text, concept.choices, min(self.statement.columns, 90))
        title = self._interview.heading(self._concept_number)
        self.statement.show(lines, f"{title} · {concept.topic}")
        self._reply.placeholder = tr("Type {kind}, then Enter", kind=concept.wanted)
        if concept.points:
            self._reply.placeholder = tr("Answer aloud, or type notes. Enter goes on")
        self._reply.border_title = tr("Your answer · Esc goes to the list")


def _on_one_line(text: str) -> str:
    return " ".join(text.splitlines())
