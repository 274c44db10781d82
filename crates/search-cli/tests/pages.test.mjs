// Drives the pages that pages.rs wrote into the folder PAGES.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = process.env.PAGES;
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Runs `body` on a page, which must log no error, open no dialog and request nothing. */
async function visit(name, body, viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport });
  const url = pathToFileURL(`${folder}/${name}.html`).href;
  const trouble = [];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("dialog", (dialog) => trouble.push("dialog") && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
  await page.goto(url);
  await body(page);
  await page.close();
  assert.deepEqual(trouble, [], name);
}

const queue = async (page) =>
  (await page.locator("tbody td:first-child").allTextContents()).join(" ");
const time = async (page) => Number(await page.locator("#slider").inputValue());

test("stepping forward and back gives the recorded queue", async () => {
  for (const name of ["sliding", "astar"]) {
    const text = readFileSync(`${folder}/${name}.txt`, "utf8");
    const recorded = [...text.matchAll(/^ {2}(?:queue|open list): (.*)$/gm)].map(
      (match) => match[1],
    );
    await visit(name, async (page) => {
      const [seen, beforeTaking] = [[await queue(page)], []];
      for (let step = 0; step < 50; step++) {
        await (step % 2 ? page.click("#step") : page.keyboard.press("ArrowRight"));
        if ((await page.textContent(".sentence")).startsWith("Take"))
          beforeTaking.push(seen.at(-1));
        seen.push(await queue(page));
      }
      assert.ok(beforeTaking.length > 10);
      assert.deepEqual(beforeTaking, recorded.slice(0, beforeTaking.length));
      for (const expected of seen.reverse().slice(1)) {
        await (expected.length % 2 ? page.click("#back") : page.keyboard.press("ArrowLeft"));
        assert.equal(await queue(page), expected);
      }
    });
  }
});

test("next level, the slider, play and the theme", () =>
  visit("sliding", async (page) => {
    await page.click("#level");
    await page.keyboard.press("l");
    assert.match(await page.textContent(".sentence"), /Take 402513, on level 1/);
    assert.match(await page.textContent(".code [aria-current]"), /take the state at the front/);
    await page.locator("#slider").fill("5");
    assert.equal(await queue(page), "402513 412053 412530");
    await page.selectOption("#speed", "200");
    await page.click("#play");
    await page.waitForSelector(".finished");
    assert.match(await page.textContent(".sentence"), /cost 5/);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.click("#theme");
    assert.notEqual(await background(), light);
  }));

test("a race ends with the counts of the text", () =>
  visit("race", async (page) => {
    await page.keyboard.press("End");
    const counts = readFileSync(`${folder}/race.txt`, "utf8").match(/\d+ expanded, \d+ generated/g);
    assert.deepEqual(
      await page.locator(".counters").allTextContents(),
      counts.map((text) => text.replace(",", " ·")),
    );
  }));

test("a state that looks like markup appears as text", () =>
  visit("markup", async (page) => {
    const name = "</script><img src=x onerror=alert(1)>";
    assert.deepEqual(
      [await queue(page), await page.textContent("figcaption"), await page.textContent("h1")],
      [name, name, name],
    );
    for (let step = 0; step < 8; step++) await page.click("#step");
    assert.equal(await page.locator("img").count(), 0);
  }));

test("a wavefront spreads over the map", () =>
  visit("grid", async (page) => {
    const reached = () =>
      page
        .locator(".graph")
        .first()
        .evaluate((canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return data.filter((red, at) => at % 4 === 0 && red === 0xb3 && data[at + 2] === 0xf2)
            .length;
        });
    const areas = [];
    for (const time of ["1", "500", "2000"]) {
      await page.locator("#slider").fill(time);
      areas.push(await reached());
    }
    assert.ok(areas[0] < areas[1] && 2 * areas[1] < areas[2], `${areas}`);
  }));

test("the nodes of the tree show a picture's colours", () =>
  visit("sokoban", async (page) => {
    await page.keyboard.press("End");
    const brown = await page.locator(".graph").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, at) => at % 4 === 0 && red === 0x96 && data[at + 2] === 0x35).length;
    });
    assert.ok(brown > 100, `${brown}`);
  }));

test("a cut recording says so", () =>
  visit("large", async (page) => {
    await page.keyboard.press("End");
    assert.equal(await time(page), 50000);
    assert.match(await page.textContent(".sentence"), /cut after 50,000 events/);
  }));

test("every page fits a projector and a phone, from start to end", async () => {
  const names = readdirSync(folder).filter((file) => file.endsWith(".html"));
  for (const name of names.map((file) => file.replace(".html", ""))) {
    for (const viewport of [
      { width: 1280, height: 720 },
      { width: 390, height: 844 },
    ]) {
      const check = async (page) => {
        for (const key of ["l", "l", "End", "Home"]) await page.keyboard.press(key);
        assert.ok(
          (await page.evaluate(() => document.documentElement.scrollWidth)) <= viewport.width,
          name,
        );
      };
      await visit(name, check, viewport);
    }
  }
});
