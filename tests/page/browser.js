// Drives the pages that build/chuhe writes, in Chromium. CHUHE and CHROMIUM may name the programs.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const GAMES = path.join(__dirname, "games.pgn");
const PUZZLES = path.join(__dirname, "../fixtures/puzzles.fen");
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true };
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "chuhe-page-"));
let browser;

function write(name, ...words) {
    const file = path.join(folder, name);
    execFileSync(process.env.CHUHE ?? "build/chuhe", [...words, "--format", "html", "--out", file],
        { env: { ...process.env, CHUHE_LANG: "en" } });
    return file;
}

const review = write("review.html", "analyze", GAMES, "--depth", "6", "--notation", "iccs");
const puzzles = write("puzzles.html", "puzzles", PUZZLES, "--min-moves", "2");

before(async () => {
    const executablePath = process.env.CHROMIUM ??
        execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({ executablePath });
});

after(async () => {
    await browser?.close();
    fs.rmSync(folder, { recursive: true });
});

// A test that also fails on any error, dialog or request of the page.
function pageTest(name, file, hash, options, run) {
    test(name, async () => {
        const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
        const url = pathToFileURL(file).href, faults = [];
        page.on("console", (message) => faults.push(message.text()));
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
        page.on("request", (request) =>
            request.url().startsWith(url) || faults.push(request.url()));
        try {
            await page.goto(url + hash);
            await run(page);
        } finally {
            await page.close();
            assert.deepEqual(faults, []);
        }
    });
}

const press = (page, name) => page.getByRole("button", { name }).first().click();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const count = (page, selector) => page.locator(selector).count();
const stands = (page, piece, point) =>
    page.locator(`.piece[data-point="${point}"][href="#${piece}"]`).waitFor();

// Where a point is on the screen, by the grid and the way up alone.
async function centre(page, point) {
    const grid = await page.locator(".grid > path").first().boundingBox();
    const isTurned = await count(page, ".diagram.turned");
    const [x, y] = ["abcdefghi".indexOf(point[0]) / 8, 1 - point[1] / 9]
        .map((share) => (isTurned ? 1 - share : share));
    return [grid.x + grid.width * x, grid.y + grid.height * y];
}

async function move(page, iccs, how = "click") {
    await page.locator(".diagram.interactive").waitFor();
    const from = await centre(page, iccs), to = await centre(page, iccs.slice(2));
    if (how === "drag") {
        await page.mouse.move(...from);
        await page.mouse.down();
        await page.mouse.move(...to, { steps: 3 });
        await page.mouse.up();
    }
    for (const point of how === "click" ? [from, to] : []) await page.mouse.click(...point);
    for (const point of how === "tap" ? [from, to] : []) await page.touchscreen.tap(...point);
}

async function fitsTheScreen(page) {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

pageTest("keys and taps step, and a reload returns", review, "#game=1", {}, async (page) => {
    assert.equal(await count(page, ".piece"), 32);
    await page.keyboard.press("ArrowRight");
    await stands(page, "red-c", "e2");
    await shows(page, ".coach", "A book move.");
    await press(page, "Next move");
    await stands(page, "black-n", "g7");
    await press(page, "Previous move");
    await stands(page, "black-n", "h9");
    await page.keyboard.press("End");
    assert.equal(await count(page, ".piece"), 30);
    await page.locator(".move", { hasText: "h0g2" }).click();
    await press(page, "Flip the board");
    await page.waitForURL(/ply=3&flip=1/);
    await page.reload();
    await shows(page, ".move.current", "h0g2");
    await shows(page, ".moment:has-text('3. e2e6')", "Left the book");
    const [, kingY] = await centre(page, "e0");
    const king = await page.locator('.piece[href="#red-k"]').boundingBox();
    assert.ok(kingY < 300 && king.y < kingY && kingY < king.y + king.height);
});

pageTest("the curve leads to a mistake and its lines", review, "#game=1", PHONE, async (page) => {
    const dot = await page.locator(".dot.grade-3").first().boundingBox();
    await page.touchscreen.tap(dot.x + dot.width / 2, dot.y + dot.height / 2);
    await shows(page, ".coach header:has-text('3. e2e6')", "Blunder");
    assert.equal(await count(page, ".arrow.played"), 1);
    assert.equal(await count(page, ".arrow.best"), 1);
    await page.locator(".line:has-text('Refutation') .chip").first().click();
    await stands(page, "black-n", "e6");
    const better = page.locator(".line:has-text('Better') .chip");
    await better.first().click();
    await stands(page, "black-p", "e6");
    await press(page, "Next move");
    const reply = await better.nth(1).textContent();
    await shows(page, ".chip.current", reply);
    await page.locator(`.arrival[data-point="${reply.slice(-2)}"]`).waitFor();
    await press(page, "Back to the game");
    await stands(page, "red-c", "e6");
    await fitsTheScreen(page);
});

pageTest("try again tells wrong moves from the best", review, "#game=2", {}, async (page) => {
    await page.locator(".account.side-1").getByRole("button", { name: "Try again" }).click();
    await shows(page, ".feedback", "30… a5b5 was played");
    assert.equal(await count(page, ".arrow.best, .chip"), 0);
    await move(page, "e9d9"); // the kings would face each other
    await shows(page, ".feedback", "was played");
    await move(page, "a5b5");
    await shows(page, ".feedback.wrong", "the move of the game");
    await move(page, "e9e8", "drag");
    await shows(page, ".feedback.wrong", "not the move");
    await move(page, "a5i5", "drag");
    await shows(page, ".feedback.right", "that is the better move");
    await stands(page, "black-r", "i5");
});

pageTest("the keyboard alone can try again", review, "#game=2&ply=1", {}, async (page) => {
    await press(page, "Try again");
    for (const name of ["a5", "i5"])
        await page.getByRole("button", { name, exact: true }).press("Enter");
    await shows(page, ".feedback.right", "that is the better move");
});

pageTest("names and comments stay text", review, "#game=1&ply=5", {}, async (page) => {
    await shows(page, "h1", "Ann <b>&amp; – 胡荣华");
    await shows(page, ".heading", "</script><img src=x onerror=alert(1)><!--<script>");
    await shows(page, ".coach .comment", "A cannon for a </script> pawn.");
    assert.equal(await count(page, "img, b"), 0);
});

pageTest("the list filters by player, and keeps the filter", review, "", PHONE, async (page) => {
    assert.equal(await count(page, "a.game"), 3);
    await shows(page, ".players tr:has-text('胡荣华')", "2–0–0");
    await fitsTheScreen(page);
    await page.getByRole("searchbox").fill("nobody");
    await shows(page, ".results", "No player has that name.");
    await page.getByRole("searchbox").fill("bob");
    assert.equal(await count(page, "a.game"), 1);
    await page.getByRole("searchbox").fill("Bo");
    await shows(page, ".career", "1–0–1");
    await page.locator("a.game").first().click();
    await shows(page, ".pager", "1 / 2");
    await page.goBack();
    await page.reload();
    assert.equal(await count(page, "a.game"), 2);
});

pageTest("the judge explains, in each language", review, "#game=3&ply=99", {}, async (page) => {
    await shows(page, ".ruling", "Red checks on every move.");
    await page.getByLabel("Language").selectOption("简体中文");
    await shows(page, ".ruling", "红方长将");
    await page.getByLabel("语言").selectOption("繁體中文");
    await page.waitForURL(/lang=zh-Hant/);
    await page.reload();
    await shows(page, ".ruling", "紅方長將");
    assert.doesNotMatch(await page.locator(".details").innerText(), /[a-z]{4}/i);
});

pageTest("the theme follows the system", review, "", { colorScheme: "dark" }, async (page) => {
    const redness = () => page.evaluate(() =>
        Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
    assert.ok(await redness() < 64);
    await press(page, "Light or dark");
    assert.ok(await redness() > 192);
});

pageTest("a puzzle is solved move by move", puzzles, "", PHONE, async (page) => {
    await shows(page, ".coach", "Red mates in 2");
    await move(page, "f4e4", "tap");
    await shows(page, ".feedback.wrong", "not the move");
    await move(page, "f4f9", "tap");
    await shows(page, ".feedback.right", "Go on");
    await move(page, "f3f9", "tap");
    await shows(page, ".feedback.right", "Solved.");
    await fitsTheScreen(page);
    await press(page, "Next puzzle");
    await shows(page, "h1", "Puzzle 2");
    await page.reload();
    await press(page, "Hint");
    assert.equal(await count(page, ".hint"), 1);
    await press(page, "Show the answer");
    await shows(page, ".feedback", "Step through the solution.");
});

const position = write("position.html", "analyze", "4k4/R8/1R7/9/9/9/9/9/9/3K5 w", "--depth", "3",
    "--lang", "zh");
pageTest("a position opens in the language of --lang", position, "", {}, async (page) => {
    await shows(page, ".coach", "轮到红方");
    await page.locator(".chip").first().click();
    await page.locator('.check[data-point="e9"]').waitFor();
});

// The most games that a page may have, of which a kill cut off the last.
const large = path.join(folder, "large.html"), whole = fs.readFileSync(review, "utf8");
const [entry] = whole.match(/<script [^>]*class="entry">[^]*?<\/script>\n/);
fs.writeFileSync(large, whole + entry.repeat(4996) + entry.slice(0, -100));
pageTest("a large page that is cut short opens", large, "", {}, async (page) => {
    await shows(page, "h2", "Games · 4999");
    assert.equal(await count(page, "a.game"), 50);
    await press(page, "Show more");
    await page.locator("a.game").nth(100).click();
    await shows(page, ".pager", "101 / 4999");
});
