"""The page for live fills, in Chromium against all of Atlas. The browser's private file system is the folder."""

import io
import json
import zipfile
from decimal import Decimal

import httpx
import pytest
from playwright.async_api import async_playwright, expect

from atlas.domain.trading.fills import FeedSource
from atlas.tenants.access.connect_links import ConnectLinks
from atlas.tenants.access.relink import relink
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.feeds.states import feed_states
from tests.fakes.brokers import ADDRESS, QUERY, TOKEN, FakeFlex, FakeHyperliquid, confirmation
from tests.fakes.fills import fill
from tests.fakes.traders import local
from tests.fakes.waiting import eventually_async

PHONE = {"width": 390, "height": 844}
PICK_THE_PRIVATE_FOLDER = """
window.showDirectoryPicker = async () =>
  (await navigator.storage.getDirectory()).getDirectoryHandle("desk", {create: true});
"""
# Worse than any background tab: the page is hidden, and its own timers never fire.
IN_THE_BACKGROUND = """
Object.defineProperty(document, "hidden", {value: true});
window.setInterval = window.setTimeout = () => 0;
"""
APPEND = """async ([name, text]) => {
  const handle = await (await showDirectoryPicker()).getFileHandle(name, {create: true});
  const file = await handle.createWritable({keepExistingData: true});
  await file.write({type: "write", position: (await handle.getFile()).size, data: text});
  await file.close();
}"""
IS_EXPORT = """async ([bytes, layouts]) =>
  (await import("/static/connect/exports.js")).isExport(new Blob([new Uint8Array(bytes)]), layouts)"""
LOG = "log.20260302.00000.en.txt"
EXPORT = """Instrument,Market pos.,Qty,Entry time,Exit time,Profit
MNQ 03-26,Long,1,2/20/2026 9:40:00 AM,2/20/2026 9:45:00 AM,$40.00
"""


def execution(number, time, position, price, *, stated=None, account="APEX-1", instrument="MES 03-26", add="Add"):
    return (
        f"2026-03-02 {time}:120|1|8|Execution='{number}_1' Instrument='{instrument}' Account='{account}' "
        f"Exchange=Globex Price={price} Quantity=2 Market position={position} Operation=Operation_{add} "
        f"Order='private-{number}' Time='{stated or f'3/2/2026 {time[:5]} AM'}'\r\n"
    )


@pytest.fixture
async def page(chromium, tmp_path):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch_persistent_context(
            tmp_path / "profile",
            executable_path=chromium,
            args=["--disable-background-networking"],
            viewport=PHONE,
            timezone_id="America/New_York",
        )
        expect.set_options(timeout=30_000)
        await browser.add_init_script(PICK_THE_PRIVATE_FOLDER)
        yield browser.pages[0]
        await browser.close()


def link_of(stage, trader):
    return ConnectLinks(stage.platform.registry, stage.url).of(trader.status)


def nets(trader):
    return trader.read(lambda tx: [row.net for each in Fills(tx.scope).positions() for row in each.rows])


async def test_a_folder_sends_only_fills_and_exports_and_goes_on_after_a_reload(stage, page):
    await stage.start("2026-03-02 10:00", model=False)
    nadia, sent = await stage.add(), []
    page.context.on("request", lambda request: "/folder/" in request.url and sent.append(request.post_data or ""))
    await page.goto(link_of(stage, nadia))

    async def save(name, text):
        await page.evaluate(APPEND, [name, text])

    await save("old.csv", EXPORT.replace("MNQ", "private"))
    await save(
        LOG, "2026-03-02 09:00:00:000|1|2|Connection: private login\r\n" + execution(1, "09:40:01", "Long", 6000)
    )
    await page.get_by_text("NinjaTrader, or a folder").click()
    await page.get_by_role("button", name="Choose a folder").click()
    await expect(page.locator("#folder-standing")).to_contain_text("bought 2 MES 03-26 at 6000, 2 Mar, 09:40:01")

    await page.context.add_init_script(IN_THE_BACKGROUND)
    await page.reload()
    sale = execution(2, "09:45:00", "Short", "5990,5")
    await save(LOG, execution(3, "09:41:00", "Long", 1, account="Playback101") + sale[:120])
    await save("diary.txt", "private thoughts")
    await save("budget.csv", "Date,Payee,Amount\n2026-01-01,private landlord,900\n")
    await save("trades.csv", EXPORT)
    await expect(page.locator("#folder-files li")).to_contain_text(["trades.csv: sent"])
    await expect(page.get_by_role("button", name="Send budget.csv")).to_be_visible()
    await save(LOG, sale[120:] + execution(4, "09:46:00", "Long", 1, instrument="XYZ 03-26"))
    await eventually_async(lambda: nets(nadia) == [Decimal(-95)])
    await eventually_async(lambda: any("NinjaTrader" in text for text in nadia.received))

    assert "XYZ" in nadia.read(feed_states)[FeedSource.FOLDER].problem
    assert EXPORT in sent
    assert "private" not in "".join(sent)
    assert "".join(sent).count('"1_1"') == 1

    layouts = (await (await page.request.get(f"{link_of(stage, nadia)}/folder/formats")).json())["layouts"]
    await page.locator("#folder").get_by_role("button", name="Disconnect").click()
    await expect(page.get_by_role("button", name="Choose a folder")).to_be_visible()
    async with httpx.AsyncClient() as http:
        assert (await http.post(f"{link_of(stage, nadia)}/folder/fills", json=[])).status_code == 410

    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as parts:
        headings = EXPORT.splitlines()[0].split(",")
        cells = "".join(f'<c r="A{at}" t="s"><v>{at}</v></c>' for at in range(len(headings)))
        parts.writestr("xl/sharedStrings.xml", "".join(f"<si><t>{each}</t></si>" for each in headings))
        parts.writestr("xl/worksheets/sheet1.xml", f"<sheetData><row>{cells}</row></sheetData>")
    whole, cut_off = list(workbook.getvalue()), list(workbook.getvalue()[:100])
    assert [await page.evaluate(IS_EXPORT, [each, layouts]) for each in (whole, cut_off)] == [True, False]

    lines = {
        execution(5, "09:50:00", "Long", 1, stated="02.03.2026 08:49:59"): ("2026-03-02T14:50:00.120Z", None),
        execution(6, "09:50:00", "Long", 1, stated="2/27/2026 3:10 PM"): ("2026-02-27T20:10:00.000Z", None),
        execution(7, "09:50:00", "Long", 1, add="Remove"): ("2026-03-02T14:50:00.120Z", True),
    }
    text = "".join(lines) + execution(8, "09:50:00", "Flat", "n/a")
    read = await page.evaluate("async (text) => (await import('/static/connect/ninjatrader.js')).fillsIn(text)", text)
    assert ([(each["at"], each.get("cancelled")) for each in read["fills"]], read["unread"]) == ([*lines.values()], 1)


async def test_brokers_and_a_script_are_connected_by_keyboard_and_a_relink_ends_it_all(stage, page, capfd):
    with FakeHyperliquid(lambda: stage.clock.now()) as hyperliquid, FakeFlex(lambda: stage.clock.now()) as flex:
        await stage.start("2026-03-02 09:50", model=False, **hyperliquid.env, **flex.env)
        nadia = await stage.add(daily_loss_limit=600)
        link, [answer] = link_of(stage, nadia), await nadia.say("/connect")
        assert link in answer
        assert "no broker" in (await nadia.say("/connect now"))[0]
        await page.goto(link)

        async def press(*keys):
            for key in keys:
                await page.keyboard.press(key)

        await press("Tab", "Tab", "Enter", "Tab")
        await page.keyboard.type("ab" * 32 + "\n")
        await expect(page.get_by_role("alert")).to_contain_text("private key")
        await expect(page.get_by_label("Public address")).to_be_focused()
        assert "abab" not in await page.content()
        await page.keyboard.type(f"{ADDRESS}\n")
        await expect(page.locator("#hyperliquid")).to_contain_text(f"Following {ADDRESS}")
        await stage.until("2026-03-02 09:50:01")
        hyperliquid.trade(local("2026-03-02 09:50:02"), 10, 3000)
        hyperliquid.trade(local("2026-03-02 09:50:03"), -10, 2900)
        await stage.until("2026-03-02 09:50:20")
        assert nets(nadia) == [Decimal(-1001)]
        assert "daily loss limit" in nadia.received[-1]

        flex.rows = [confirmation(1, "20260302;094000", 10, 200, symbol="<b>X")]
        await page.get_by_role("heading", name="Interactive Brokers").click()
        await page.get_by_label("Flex token").fill(TOKEN)
        await page.get_by_label("Query ID").fill(QUERY)
        await press("Enter")
        await expect(page.locator("#ibkr")).to_contain_text(f"query {QUERY}")
        await stage.until("2026-03-02 09:50:45")
        flex.expires_at = stage.clock.now()
        await page.locator("#ibkr").get_by_role("button", name="Fetch now").click()
        await expect(page.locator("#ibkr-standing")).to_contain_text("Fetching")
        await stage.until("2026-03-02 09:51:00")
        assert "Flex token has expired" in nadia.received[-1]

        await page.get_by_role("heading", name="Your own script").click()
        await page.get_by_role("button", name="Make my address").click()
        first = await page.locator("#script-url").input_value()
        await expect(page.locator("#ibkr-standing")).to_contain_text("bought 10 <B>X")
        await page.locator("#script").get_by_role("button", name="Replace the address").click()
        await expect(page.locator("#script-url")).not_to_have_value(first)
        second = await page.locator("#script-url").input_value()
        assert await page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

        events = [event.SerializeToString() for event in (await nadia.workflow.fetch_history()).events]
        assert any(b"poll_feeds" in event for event in events)
        elsewhere = json.dumps([str(events), *capfd.readouterr()])
        assert [each for each in (TOKEN, ADDRESS, link.rpartition("-")[2]) if each in elsewhere] == []
        assert TOKEN not in await page.content()

        async with httpx.AsyncClient() as http:
            posts = [(await http.post(url, json=[fill("09:40", 1, 6000)])).status_code for url in (first, second)]
            await nadia.tenant.write(lambda tx: relink(stage.platform.registry, tx, stage.clock.now()))
            asked = len(hyperliquid.asked)
            await stage.until("2026-03-02 09:55")
            assert (posts, (await http.get(link)).status_code, len(hyperliquid.asked)) == ([404, 200], 404, asked)
