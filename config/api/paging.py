from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Schema

LONGEST_PAGE = 1000


class Page(Schema):
    limit: int = Field(100, ge=0, description=f"A page holds at most {LONGEST_PAGE:,}.")
    offset: int = Field(0, ge=0, le=1_000_000_000)

    def of(self, rows: QuerySet[Any]) -> Sequence[Any]:
        return list(rows[self.offset : self.offset + min(self.limit, LONGEST_PAGE)])
