"""A language model behind an OpenAI-compatible server: vLLM, llama.cpp, Ollama."""

from collections.abc import Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from threading import BoundedSemaphore

from engines.base import Attempt, Draft, Engine, EngineBusyError, Rung, Task
from engines.catalogue import Entry
from engines.chat import Chat, RefusedError
from engines.device import Hardware
from engines.manifest import Server
from engines.prompts import ANSWER_SCHEMA, Conversation

_RETRY_TEMPERATURES = (0, 0.5)  # at 0, the second would often repeat the first
# Half of the requests that are served at once, so that a slow server cannot hold up the rest.
_WAITING_CALLS = 24
_SPARE_TOKENS = 48


class RemoteEngine(Engine):
    def __init__(self, entry: Entry, server: Server, hardware: Hardware) -> None:
        self.name, self.version, self.pairs = entry.name, entry.version, entry.manifest.pairs
        self._chat = Chat(server, f"The server of the engine {entry.name!r}")
        self._workers = ThreadPoolExecutor(server.concurrency, thread_name_prefix="remote")
        self._places = BoundedSemaphore(_WAITING_CALLS + hardware.cores)  # a long text takes these
        self._deadline_seconds = hardware.deadline_seconds

    def draft(self, tasks: Sequence[Task]) -> list[Draft]:
        return self._all([Conversation(task) for task in tasks])

    @property
    def rungs(self) -> Sequence[Rung]:
        return [partial(self._retry, temperature) for temperature in _RETRY_TEMPERATURES]

    def close(self) -> None:
        self._workers.shutdown()
        self._chat.close()

    def _retry(self, temperature: float, attempts: Sequence[Attempt]) -> list[list[Draft]]:
        conversations = [Conversation(attempt.task, attempt, temperature) for attempt in attempts]
        return [[draft] for draft in self._all(conversations)]

    def _all(self, conversations: Sequence[Conversation]) -> list[Draft]:
        busy = EngineBusyError(f"The engine {self.name!r} has more work than it can do in time.")
        examples = [conversation.task.examples() for conversation in conversations]
        if not self._places.acquire(blocking=False):
            raise busy
        try:
            asked = [
                self._workers.submit(self._one, *a)
                for a in zip(conversations, examples, strict=True)
            ]
            done, waiting = wait(asked, self._deadline_seconds, FIRST_EXCEPTION)
            for future in waiting:
                future.cancel()
            if waiting:
                raise next(filter(None, (future.exception() for future in done)), busy)
            return [future.result() for future in asked]
        finally:
            self._places.release()

    def _one(self, conversation: Conversation, examples: Sequence[tuple[str, str]]) -> Draft:
        """Servers differ in how they say that a prompt is too long, so any refusal may mean it."""
        most_tokens = len(conversation.task.text) + _SPARE_TOKENS
        while True:
            try:
                answer = self._chat.ask(
                    conversation.messages(examples),
                    ANSWER_SCHEMA,
                    most_tokens,
                    conversation.temperature,
                )
            except RefusedError:
                if not examples:
                    raise
                examples = examples[: len(examples) // 2]
            else:
                return conversation.read(answer.text, ended=answer.ended)
