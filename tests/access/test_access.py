"""Every route, tried by every kind of visitor."""

from importlib import import_module
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from tests.access.table import READERS, SHEET_NAME, VISITORS, client_for, handle_for, make_world

ROUTES = [
    route
    for file in sorted(Path(__file__).with_name("routes").glob("*.py"))
    for route in import_module(f"tests.access.routes.{file.stem}").ROUTES
]


def parameters_by_route(resolver=None, namespace="", inherited=()):
    found = {}
    for pattern in (resolver or get_resolver()).url_patterns:
        names = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            found |= parameters_by_route(pattern, inner, names)
        else:
            found[f"{namespace}{pattern.name}"] = names
    return found


def everything_stored():
    ours = (m for m in apps.get_models() if m._meta.app_label in ("sheets", "combat"))
    return {model: list(model.objects.order_by("pk").values()) for model in ours}


def visit(world, visitor, route):
    if route.call:
        return route.call(world, visitor, route)
    known = world.parameters | {"handle": handle_for(world, visitor)}
    path = reverse(route.name, kwargs={n: known[n] for n in parameters_by_route()[route.name]})
    client, address = world.clients[visitor], f"{path}?{urlencode(route.query(world))}"
    return (
        client.get(address) if route.method == "GET" else client.post(address, route.sends(world))
    )


def test_the_table_has_every_route():
    assert sorted(parameters_by_route()) == sorted({route.name for route in ROUTES})


@pytest.mark.django_db
@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.name}")
def test_only_those_allowed_get_in_and_the_rest_change_nothing(route):
    world = make_world()
    route.prepare(world)
    world.clients = {visitor: client_for(world, visitor) for visitor in VISITORS}
    before, got_in = everything_stored(), set()
    for visitor in VISITORS:
        with transaction.atomic():
            response = visit(world, visitor, route)
            sent_to_log_in = response.get("Location", "").startswith(reverse("log-in"))
            if response.status_code < 400 and not sent_to_log_in:
                got_in.add(visitor)
            else:
                assert sent_to_log_in or response.status_code in route.refusals, (visitor, response)
                assert everything_stored() == before, visitor
                assert visitor in READERS or SHEET_NAME not in response.text
            transaction.set_rollback(True)
    assert got_in == route.allowed
