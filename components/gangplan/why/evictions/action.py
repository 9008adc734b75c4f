"""One way in which a scheduler evicts."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from random import Random

from gangplan.usage import Job
from gangplan.why.evictions.newcomer import Held, Newcomer
from gangplan.why.model import Threat


class Action(ABC):
    name: str
    """As the scheduler calls it."""
    shortfall = "what it may evict would not make room"
    """Why it finds no victims, where it does look for some."""
    aftermath = ""
    """What becomes of its victims, if they do not simply wait again."""
    is_exact = False
    """Whether `attempt` follows the scheduler step by step, so that it takes no pod that no attempt takes."""

    @abstractmethod
    def refusal(self, newcomer: Newcomer) -> str | None:
        """Why it does nothing for this gang, whoever runs."""

    @abstractmethod
    def concerns(self, newcomer: Newcomer, holder: Job) -> bool:
        """Whether it looks in the queue of this job, which is one of its scheduler's."""

    @abstractmethod
    def protection(self, newcomer: Newcomer, holder: Job) -> str | None:
        """Why it takes no pod of such a job. Jobs with the same reason are named together."""

    @abstractmethod
    def attempt(self, newcomer: Newcomer, exposed: Collection[Job], chance: Random) -> Collection[Held]:
        """The pods that it evicts, if that helps. What the dump does not settle is left to chance."""

    @abstractmethod
    def threat(self, job: Job) -> Threat:
        """To a job that runs, from any that may come."""

    def may_put_back(self, newcomer: Newcomer, victim: Job, taken: Collection[Job]) -> bool:
        """Whether the victim may keep some pods after all, if all the `taken` jobs are evicted with it."""
        return False

    def doubts(self, newcomer: Newcomer) -> Iterable[str]:
        """What bears on it and is not worked out."""
        return ()
