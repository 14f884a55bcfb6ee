"""Who the browser app lets in, and how it starts and stops."""

import signal
import sys
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect
from web_app import WINE_PYTHON, Served

from grader.ui.web.server import SCREENS

ROUTES = [
    *((method, path) for screen in SCREENS for method, path, _ in screen.routes),
    *(("GET", path) for path in ["/style.css", "/static/app.js", "/codemirror/index.js"]),
]


def ask(served, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", served.port)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


@pytest.mark.skipif(bool(WINE_PYTHON), reason="Wine hides which process is the server")
def test_it_listens_on_loopback_only(served):
    command = psutil.Process(served.process.pid)  # on Windows, a launcher of the real Python
    listed = getattr(psutil.Process, "net_connections", None) or psutil.Process.connections
    connections = [c for one in (command, *command.children()) for c in listed(one)]
    assert {c.laddr.ip for c in connections if c.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize("headers", [{}, {"X_Token": "wrong"}, {"X_Token": "é"}])
def test_every_route_needs_the_token(served, headers):
    assert {ask(served, *route, **headers).status for route in ROUTES} == {403}


def test_the_cookie_reads_but_never_acts(served):
    cookie = ask(served, "GET", f"/?token={served.token}").getheader("Set-Cookie").split(";")[0]
    assert served.token not in cookie
    assert ask(served, "GET", "/style.css", Cookie=cookie).status == 200
    assert ask(served, "GET", "/?token=of-an-earlier-start", Cookie=cookie).status == 403
    assert ask(served, "POST", "/alive", Cookie=cookie).status == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 204),
        ({"Host": "example.test"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(served, headers, status):
    response = ask(served, "POST", "/alive", X_Token=served.token, **headers)
    assert (response.status, bool(response.getheader("Set-Cookie"))) == (status, status != 403)


def test_the_token_leaves_the_address_bar_and_a_wrong_address_is_explained(page, served):
    assert served.token not in page.url
    page.goto("/nowhere")
    expect(page.get_by_text("There is no page at this address.")).to_be_visible()


def test_a_port_in_use_is_named(served, dsdrill):
    done = dsdrill("web", "--no-browser", "--port", served.port)
    assert done.returncode == 2
    assert f"Port {served.port} cannot be used" in done.stderr


def test_outside_a_workspace_it_offers_to_make_one(tmp_path, chromium):
    (tmp_path / "taken").touch()
    app = Served(tmp_path, chromium)
    try:
        with app.new_context() as context:
            page = app.new_tab(context)
            page.get_by_label("Where should").fill("taken")
            page.keyboard.press("Enter")
            expect(page.get_by_text("is a file")).to_be_visible()
            page.get_by_label("Where should").fill("my answers")
            page.get_by_role("button", name="Make the workspace").click()
            expect(page.get_by_label("Where should")).to_be_hidden()
        assert list((tmp_path / "my answers").rglob("merge_sort.py"))
        if sys.platform != "win32" and not WINE_PYTHON:
            app.process.send_signal(signal.SIGINT)
            assert app.process.wait(30) == 0
    finally:
        app.kill()


def test_a_second_start_goes_on_in_the_workspace_that_the_first_made(tmp_path, chromium):
    app = Served(tmp_path, chromium)
    try:
        with app.new_context() as context:
            page = app.new_tab(context)
            page.get_by_role("button", name="Make the workspace").click()
            expect(page.get_by_text("Start here")).to_be_visible()
            app.kill()
            app.start()
            expect(app.new_tab(context).get_by_text("Start here")).to_be_visible()
    finally:
        app.kill()
