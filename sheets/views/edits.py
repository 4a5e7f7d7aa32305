"""Edits to a sheet's fields, gear, spells and stances."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from sheets import storage
from sheets.access import Grant
from sheets.journal.writing import Answer
from sheets.pages.catalogue import catalogue_piece
from sheets.rules import edits
from sheets.rules.telling import Sentence
from sheets.rules.weaving import woven
from sheets.services.editing import Edit, save_edit
from sheets.views.requests import editable, sent_by, submission_of, the_one_field
from sheets.views.sheet import refreshed

ARMOR_OFF = Sentence("armor.off", "Took the armor off for the night")
ARMOR_ON = Sentence("armor.on", "Put the armor back on")


def _save(request: HttpRequest, grant: Grant, edit: Edit, **how: Any) -> Answer:
    return save_edit(grant=grant, edit=edit, submission=submission_of(request), **how)


def _woven(request: HttpRequest, grant: Grant, piece: str | None = None) -> str:
    """Call it under the lock. An edit's own sheet may be the one from before the typing began."""
    field, text = the_one_field(request)
    was = request.POST.get("was")
    if field != "notes" or was is None:
        return text
    sheet = storage.load(grant.renewed().sheet).value
    return woven(was=was, mine=text, theirs=(sheet if piece is None else sheet.piece(piece)).notes)


def _new_id(request: HttpRequest) -> str:
    """A retry gets the same id, so that its answer opens the same piece."""
    submission = submission_of(request)
    return submission.key[:12] if submission else secrets.token_hex(6)


@require_POST
def edit_field(request: HttpRequest, handle: str) -> HttpResponse:
    grant = editable(request, handle)
    field, _ = the_one_field(request)
    answer = _save(
        request,
        grant,
        lambda sheet, rules: edits.set_field(sheet, field, _woven(request, grant), rules),
        field=("", field),
        typed=True,
    )
    return refreshed(request, grant, tell=answer | {"if_followed": True})


@require_POST
def edit_piece(request: HttpRequest, handle: str) -> HttpResponse:
    grant, piece = editable(request, handle), request.GET.get("id", "")
    field, _ = the_one_field(request)
    answer = _save(
        request,
        grant,
        lambda sheet, rules: edits.set_piece_field(
            sheet, piece, field, _woven(request, grant, piece), rules
        ),
        field=(piece, field),
        typed=field != "worn",
    )
    return refreshed(request, grant, tell=answer | {"if_followed": True})


@require_POST
def add_piece(request: HttpRequest, handle: str) -> HttpResponse:
    grant, listed = editable(request, handle), sent_by(request).get("listed")
    piece = {**catalogue_piece(grant, listed), "id": _new_id(request)}
    answer = _save(request, grant, lambda sheet, rules: edits.add_piece(sheet, piece, rules))
    if listed is None:
        return refreshed(request, grant, opened=f"gear:{piece['id']}")
    return refreshed(request, grant, tell=answer)


@require_POST
def move_piece(request: HttpRequest, handle: str) -> HttpResponse:
    grant, sent = editable(request, handle), sent_by(request)
    piece, up = sent.get("id", ""), sent.get("way") == "up"
    _save(request, grant, lambda sheet, _: edits.move_piece(sheet, piece, up=up))
    return refreshed(request, grant)


@require_POST
def armor_off(request: HttpRequest, handle: str) -> HttpResponse:
    grant = editable(request, handle)
    _save(request, grant, lambda sheet, _: edits.take_armor_off(sheet), headline=ARMOR_OFF())
    return refreshed(request, grant)


@require_POST
def armor_on(request: HttpRequest, handle: str) -> HttpResponse:
    grant = editable(request, handle)
    _save(request, grant, lambda sheet, _: edits.put_armor_on(sheet), headline=ARMOR_ON())
    return refreshed(request, grant)


@require_POST
def add_effect(request: HttpRequest, handle: str) -> HttpResponse:
    grant = editable(request, handle)
    effect = {name: text for name, text in sent_by(request).items() if text.strip()}
    effect["id"] = _new_id(request)
    _save(request, grant, lambda sheet, _: edits.add_effect(sheet, effect))
    return refreshed(request, grant, opened="")


@require_POST
def edit_lasting(request: HttpRequest, handle: str, parts: str) -> HttpResponse:
    grant, part = editable(request, handle), request.GET.get("id", "")
    field, text = the_one_field(request)
    _save(
        request,
        grant,
        lambda sheet, _: edits.set_lasting_field(sheet, parts, part, field, text),
        field=(part, field),
        typed=True,
    )
    return refreshed(request, grant)


@require_POST
def remove_part(request: HttpRequest, handle: str, parts: str) -> HttpResponse:
    grant, part = editable(request, handle), sent_by(request).get("id", "")
    answer = _save(request, grant, lambda sheet, _: edits.remove_part(sheet, parts, part))
    return refreshed(request, grant, tell=answer)
