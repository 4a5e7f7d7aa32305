"""Save an edit: any function from a sheet to a sheet."""

from collections.abc import Callable
from dataclasses import replace

from sheets.access import Grant
from sheets.journal.draft import Draft
from sheets.journal.writing import Answer, Submission, write
from sheets.rules.differences import story_of
from sheets.rules.house import HouseRules
from sheets.rules.sheet import Sheet
from sheets.rules.telling import Step

Edit = Callable[[Sheet, HouseRules], Sheet]


def save_edit(
    *,
    grant: Grant,
    edit: Edit,
    submission: Submission | None = None,
    field: tuple[str, str] = ("", ""),
    typed: bool = False,
    headline: Step | None = None,
) -> Answer:
    """`field` is the part id and the field that were edited. Typing in it merges in the log."""
    typed_field = "/".join(field) if typed else ""

    def work(draft: Draft[Grant]) -> Answer:
        record = draft.permit.sheet
        stored = draft.resume_typing(record, typed_field) if typed else draft.open(record)
        edited = edit(stored.value, stored.rules)
        draft.put(record, edited)
        story = story_of(stored.value, edited, stored.rules, first=field)
        if story and headline:
            story = replace(story, headline=headline, steps=(story.headline, *story.steps))
        entry = draft.log_edit(story, record, typed_field)
        return {"entry": entry and entry.pk}

    return write(grant, submission, work)
