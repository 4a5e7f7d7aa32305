"""Run a whole request at most once, however many writes it makes, or none."""

from collections.abc import Callable
from typing import cast

from django.db import transaction

from sheets.journal.writing import Answer, Submission
from sheets.models import Receipt, User
from sheets.rules.refusal import Conflict


@transaction.atomic
def once(user: User, submission: Submission | None, work: Callable[[], Answer]) -> Answer:
    """A failure leaves no receipt, so its key can be used again."""
    if submission is None:
        return work()
    # Made before the work, so that a twin request waits at the unique index for this one's end.
    receipt, is_new = Receipt.objects.get_or_create(
        scope=str(user.pk),
        key=submission.key,
        defaults={"request_hash": submission.request_hash, "answer": {}},
    )
    if receipt.request_hash != submission.request_hash:
        raise Conflict("That idempotency key was already used with another body.")
    if is_new:
        receipt.answer = work()
        receipt.save(update_fields=["answer"])
    return cast(Answer, receipt.answer)
