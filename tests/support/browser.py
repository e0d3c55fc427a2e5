"""Real Chromium, which can reach nothing but loopback."""

from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.paths import program

# A name that is not `localhost`, so that pages are as insecure as they are on a LAN.
HOST = "game.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP *.{HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
]
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


@asynccontextmanager
async def chromium():
    """Yield a function that opens a page. Any error in a page's console fails the test."""
    errors, path = [], program("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=FLAGS)

        async def open_page(server, route="/", **options):
            page = await browser.new_page(**{"viewport": {"width": 1100, "height": 760}} | options)
            page.on("pageerror", lambda error: errors.append(error.stack))
            page.on("console", lambda line: line.type == "error" and errors.append(line.text))
            await page.goto(f"http://{HOST}:{server.ports['web_port']}{route}")
            return page

        yield open_page
        await browser.close()
    assert not errors, errors
