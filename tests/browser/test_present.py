"""knnlearn present, as the projector shows it."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tools import browser

pytestmark = pytest.mark.skipif(not browser.CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture
def address(tmp_path):
    command = [sys.executable, "-m", "knnlearn", "present", "07", "--no-browser"]
    port = browser.free_port()
    log = tmp_path / "log"
    with log.open("w") as file:
        environment = {**os.environ, "JUPYTER_RUNTIME_DIR": str(tmp_path)}
        server = subprocess.Popen([*command, f"--port={port}"], stderr=file, env=environment)
    try:
        browser.wait_for_port(port, server)
        yield lambda: re.search(r"http://\S+token=\w+", log.read_text())
    finally:
        server.terminate()
        server.wait()


def test_a_lesson_shows_live_labs_and_formulas_with_no_code_and_no_network(address):
    with browser.chromium() as page:
        page.wait_for_timeout(500)
        url = address()[0]
        outside = []
        page.route(
            re.compile(r"^https?://(?!127\.0\.0\.1[:/])"),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        page.goto(url)
        lab = page.locator(".knnlearn-lab").first
        before = lab.locator("img").get_attribute("src")
        lab.locator(".noUi-handle").first.press("End")
        expect(lab.locator("img")).not_to_have_attribute("src", before)
        expect(page.locator("mjx-container").first).to_be_visible()
        assert page.locator("h1").evaluate("e => parseFloat(getComputedStyle(e).fontSize)") > 30
        assert "import knnlearn" not in page.inner_text("body")
        assert "Not attempted" not in page.inner_text("body")
        assert outside == []
