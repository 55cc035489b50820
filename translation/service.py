"""The pipeline with its database and engines, for the server and for commands alike."""

from engines.device import Hardware
from engines.registry import Registry
from settings import Settings
from storage.database import Database
from storage.glossaries import GlossaryStore
from storage.log import ViolationLog
from storage.memory import Memory
from translation.brief import Briefs
from translation.drafting import Drafter
from translation.translator import Translator


class Service:
    def __init__(self, settings: Settings) -> None:
        self.database = Database(settings.home)
        self.log = ViolationLog(self.database, sentence_days=settings.sentence_days)
        self.memory = Memory(self.database)
        self.glossaries = GlossaryStore(self.database)
        hardware = Hardware(
            device=settings.device,
            cores=settings.cores,
            beam=settings.beam,
            deadline_seconds=settings.deadline_seconds,
        )
        self.registry = Registry(settings.home / "engines", hardware)
        self._drafter = Drafter(
            self.memory,
            cache_sentences=settings.cache_sentences if settings.sentence_days else 0,
            groups_at_once=settings.cores + 1,
        )
        briefs = Briefs(self.glossaries, home=settings.home)
        self.translator = Translator(briefs, self.registry, self._drafter, self.log)

    def erase_expired(self) -> None:
        self._drafter.forget_expired()
        self.log.erase_expired()

    def close(self) -> None:
        self.registry.close()
        self.database.close()
