"""The console's layout and keys."""

import time
from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Footer, Input, Static

from stepgraph.cli.display import literal
from stepgraph.cli.terminal import panels
from stepgraph.cli.terminal.listener import Listener
from stepgraph.runtime.execution.decisions import State
from stepgraph.task.errors import StepgraphError
from stepgraph.task.events import MAX_TEXT

_PROMPT = "A goal, an answer, a question, or stop"
_COLOURS: dict[str, str] = {
    State.ASK: "yellow",
    State.PAUSED: "yellow",
    State.BLOCKED: "red",
    State.DONE: "green",
}


class Console(App[str]):
    """`watch` may raise StepgraphError, which ends the console with that message as its result."""

    ENABLE_COMMAND_PALETTE = False
    CSS = """
    .panel { border: round $primary; padding: 0 1; height: auto; }
    #plan-box, #world-box { height: 1fr; scrollbar-size-vertical: 1; }
    #left { width: 3fr; }
    #right { width: 2fr; }
    #goal, #camera, #nodes { max-height: 35%; }
    Input, Input:focus { height: 1; border: none; padding: 0 1; background: $boost; }
    #question { border: heavy $warning; }
    #state, #reply { padding: 0 1; max-height: 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "send('pause:')", "Pause", priority=True),
        Binding("ctrl+r", "send('resume:')", "Resume", priority=True),
        Binding("ctrl+t", "report_step", "I did this step", priority=True),
        Binding("ctrl+c,ctrl+q", "quit", "Quit", priority=True),
    ]

    def __init__(
        self, listener: Listener, hint: str = "", watch: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__()
        self._listener, self._hint, self._check = listener, hint, watch
        self._drawn: dict[str, Text] = {}
        self._notice = ""

    def compose(self) -> ComposeResult:
        yield Static(id="state")
        with Horizontal():
            with Vertical(id="left"):
                yield Static(id="goal", classes="panel")
                yield VerticalScroll(Static(id="plan"), id="plan-box", classes="panel", can_focus=False)
                yield Static(id="nodes", classes="panel")
            with Vertical(id="right"):
                yield VerticalScroll(Static(id="world"), id="world-box", classes="panel")
                yield Static(id="camera", classes="panel")
        yield Static(id="question", classes="panel")
        yield Static(id="reply")
        yield Input(placeholder=self._hint or _PROMPT, max_length=MAX_TEXT)
        yield Footer()

    def on_mount(self) -> None:
        for panel in self.query(".panel"):
            panel.border_title = str(panel.id).removesuffix("-box").title()
        self.query_one(Input).focus()
        self._draw()
        self.set_interval(0.1, self._draw)

    def on_input_submitted(self, submitted: Input.Submitted) -> None:
        if not (text := submitted.value.strip()):
            return
        if self._listener.view.is_mistakable(text):
            self._notice = (
                "A task is open. Press Enter to send this, or begin with `step:` if it has been done."
            )
            self._offer(f"goal: {text}")
            return
        self.action_send(text)
        self._offer(text if self._notice else "")
        submitted.input.placeholder = _PROMPT

    def action_send(self, text: str) -> None:
        """Publish an instruction, and say so if nobody has heard it."""
        self._listener.view.aside = ""
        self._notice = "" if self._listener.send(text) else f"no node listens, so nobody has heard: {text}"

    def action_report_step(self) -> None:
        """Put the next step on the line, to be sent or changed."""
        for text in self._listener.view.remaining[:1]:
            self._offer(f"step: {text}")

    def _offer(self, text: str) -> None:
        line = self.query_one(Input)
        line.value = text
        line.cursor_position = len(text)

    def _draw(self) -> None:
        try:
            self._check()
        except StepgraphError as error:
            self.exit(str(error))
        self._listener.spin()
        view, now = self._listener.view, time.monotonic()
        word, said = panels.state(view, now)
        asks = word == State.ASK
        heading = literal(f"stepgraph {self._listener.namespace}  ", "bold")
        heading += literal(f" {word} ", f"bold black on {_COLOURS.get(word, 'cyan')}")
        self._put("state", heading + literal("" if asks else f"  {said}"))
        self._put("goal", panels.goal(view))
        self._put("world", panels.world(view))
        self._put("camera", panels.camera(view))
        self._put("nodes", panels.health(view, now))
        self._put("question", literal(said if asks else "", "bold"), hide_empty=True)
        self._put("reply", literal(self._notice or view.aside, "yellow"), hide_empty=True)
        past, to_come = panels.past_steps(view), panels.next_steps(view, word == State.RUNNING)
        if self._put("plan", Text("\n").join(past + to_come)):
            self.query_one("#plan-box").scroll_to(y=len(past) - 3, animate=False)

    def _put(self, name: str, text: Text, hide_empty: bool = False) -> bool:
        """Draw a panel if it has changed, which keeps a slow link quiet. Returns whether it had."""
        if self._drawn.get(name) == text:
            return False
        self._drawn[name] = text
        panel = self.query_one(f"#{name}", Static)
        panel.update(text)
        panel.display = bool(text) or not hide_empty
        return True
