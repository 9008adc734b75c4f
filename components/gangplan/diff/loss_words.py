"""A queue's loss in words."""

from collections.abc import Iterator, Sequence

from gangplan.catalogue.resources import is_accelerator
from gangplan.diff.model import Loss, Lost, Measure, title_of
from gangplan.diff.wording import UNLIMITED, resource_word
from gangplan.why.words import number

_MOST_LOSSES = 20
_SUBJECTS = {Measure.GETS: "{} share when all are busy", Measure.AT_LEAST: "{} share in the worst order"}


def largest_losses(losses: Sequence[Loss]) -> Iterator[tuple[str, str]]:
    """Each as a title and its words."""
    yield from ((title_of(each.queue, each.cluster), loss_in_words(each)) for each in losses[:_MOST_LOSSES])
    if rest := losses[_MOST_LOSSES:]:
        yield f"and {len(rest):,} more", "none loses more than these, and --format json lists them all"


def loss_in_words(loss: Loss) -> str:
    return "; ".join(lost_in_words(loss)) + (loss.cause and f", {loss.cause}")


def lost_in_words(loss: Loss) -> list[str]:
    """Each pair of figures once. CPU and memory go without saying beside devices, as a share does beside `gets`."""
    telling = [each for each in loss.lost if is_accelerator(each.resource) or not each.resource] or loss.lost
    divided = {each.resource for each in telling if each.measure is Measure.GETS}
    distinct: dict[object, Lost] = {}
    for each in telling:
        if not (each.measure is Measure.SHARE and each.resource in divided):
            distinct.setdefault((each.resource, each.old, each.new), each)
    return list(map(_in_words, distinct.values()))


def _in_words(lost: Lost) -> str:
    measure, resource, old, new = lost
    subject = _SUBJECTS.get(measure, f"{{}} {measure}").format(resource_word(resource)).strip()
    before, after = UNLIMITED if old is None else number(resource, old), number(resource, new)
    return f"{subject} {before} → {after}" + ("" if old is None else f" (-{number(resource, old - new)})")
