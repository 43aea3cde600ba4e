import os
import shutil

import pytest

PHONE, DESKTOP = 360, 1280


@pytest.fixture(scope="package")
def browser():
    """The Chromium on PATH: Playwright's own would need a download."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        reason = "install Chromium, and put it on PATH, to test the reports"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program)
        yield chromium
        chromium.close()


@pytest.fixture
def page_faults():
    """What the open pages did wrong. Any that is left at the end fails the test."""
    faults = []
    yield faults
    assert faults == []


@pytest.fixture
def open_page(browser, page_faults):
    """A function from a path, and a width in pixels, to that file as a loaded page."""
    context = browser.new_context(offline=True)

    def open_page(path, width=DESKTOP):
        address = path.resolve().as_uri()

        def on_request(request):
            if request.url != address and not request.url.startswith(("data:", "blob:")):
                page_faults.append(f"request: {request.url}")

        def on_console(message):
            if message.type in ("error", "warning"):
                page_faults.append(f"console: {message.text}")

        def on_dialog(dialog):
            page_faults.append(f"dialog: {dialog.message}")
            dialog.dismiss()

        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("request", on_request)
        page.on("console", on_console)
        page.on("dialog", on_dialog)
        page.on("pageerror", lambda error: page_faults.append(f"script: {error}"))
        page.goto(address)
        return page

    yield open_page
    context.close()


@pytest.fixture
def overflow():
    """A function from a page to the number of pixels by which it scrolls sideways."""
    script = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    return lambda page: page.evaluate(script)
