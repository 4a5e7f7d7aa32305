"""`{% section %}`: a part of a live page that is sent only when it differs from the page's own."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Container
from hashlib import blake2s

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.safestring import SafeString

register = template.Library()

_ROOT = re.compile(r'<(?P<tag>\w+) id="[^"]+"')
_START = re.compile(r'<(?P<tag>\w+) id="[^"]+" data-digest="(?P<digest>[\w-]+)"')
# The space goes too. Between a list's items, it makes the morph take each out and put it back.
_END = re.compile(r"<!--/[\w-]{8}-->\s*")


class Section(template.Node):
    """One element, whose first attribute is the `id` that names it."""

    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> SafeString:
        markup = self.nodelist.render(context).strip()
        if not markup:
            return SafeString("")
        root = _ROOT.match(markup)
        if root is None or not markup.endswith(f"</{root['tag']}>"):
            raise template.TemplateSyntaxError(
                f'A section is one element that begins <tag id="…", not: {markup[:60]}'
            )
        digest = urlsafe_b64encode(blake2s(markup.encode(), digest_size=6).digest()).decode()
        return SafeString(f'{root[0]} data-digest="{digest}"{markup[root.end() :]}<!--/{digest}-->')


@register.tag
def section(parser: Parser, token: Token) -> Section:
    nodelist = parser.parse(("endsection",))
    parser.delete_first_token()
    return Section(nodelist)


def with_stubs(page: str, known: Container[str]) -> str:
    """Empty each section whose digest is `known`. Users' text is escaped, so can't pose as one."""
    pieces, done = [], 0
    for start in _START.finditer(page):
        if start.start() >= done and start["digest"] in known:
            pieces += [page[done : start.end()], f" data-same></{start['tag']}>"]
            done = page.index(f"<!--/{start['digest']}-->", start.end())
    return _END.sub("", "".join([*pieces, page[done:]]))
