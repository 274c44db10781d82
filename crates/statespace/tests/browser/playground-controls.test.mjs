// Tests that the playground's controls stay out of the user's way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, PROJECTOR } from "./chromium.mjs";
import {
  answered,
  choose,
  link,
  named,
  open,
  press,
  resultIs,
  source,
  type,
  url,
} from "./playground.mjs";
import { says, texts } from "./visit.mjs";

const route = (text, more) => link({ puzzle: "graph", text, "--from": "s", "--to": "t", ...more });
/** Returns the text of a graph that is one path from s to t. */
function chain(edges) {
  const nodes = ["s", ...Array.from({ length: edges - 1 }, (_, index) => `n${index}`), "t"];
  return nodes
    .slice(1)
    .map((node, index) => `${nodes[index]},${node}`)
    .join("\n");
}
const focused = (page) =>
  page.evaluate(() => document.activeElement.name || document.activeElement.id);
const top = async (control) => (await control.boundingBox()).y;
async function staysInPlace(control, action) {
  const before = await top(control);
  await action();
  const shift = (await top(control)) - before;
  assert.ok(Math.abs(shift) <= 1, `${control} moved by ${shift} px`);
}

test("a slow search dims the old answer, and a stopped search can be run again", () =>
  open(link({ puzzle: "sliding", text: "412503" }, Array(5).fill("bfs")), async (page) => {
    const opacity = () => page.$eval("#player", (player) => +getComputedStyle(player).opacity);
    assert.equal(await opacity(), 1);
    await page.fill("#source", "13 14 15 7/11 12 9 5/6 0 2 1/4 8 10 3");
    await page.waitForSelector("#stop");
    assert.ok((await opacity()) < 0.5);
    await says(page, "#summary", /^Searching…$/);
    await press(page, "#stop");
    await page.click("#retry button");
    await page.waitForSelector("#stop");
    await says(page, "#error", /^$/);
    await type(page, page.locator("#source"), "123405");
    assert.equal(await opacity(), 1);
    assert.ok(await page.isHidden("#retry"));
  }));

test("By hand: a tile slides when it is pressed, and a move is named after its tile", () =>
  open(link({ puzzle: "sliding", text: "412503", mode: "hand" }), async (page) => {
    const places = () =>
      page.$$eval("#hand > div:not(.tiles) button", (buttons) =>
        buttons.map((button) => [button.id || button.name, button.offsetLeft, button.offsetTop]),
      );
    const before = await places();
    await press(page, '#hand [aria-label="slide tile 5"]');
    await page.keyboard.press("ArrowDown");
    await answered(page);
    assert.deepEqual(await texts(page, ".tiles button"), ["", "1", "2", "4", "5", "3"]);
    await says(page, ".played", /^Your 2 moves: 5 right, 4 down$/);
    await press(page, "#hint");
    await says(page, "#hand .prompt", /Try “1 left”/);
    assert.deepEqual(await places(), before);
    await press(page, "#modes [value=hand]");
    await says(page, ".played", /^Your 2 moves/);
  }));

test("By hand: presses that come before the answer all count", () =>
  open(link({ puzzle: "sliding", text: "412503", mode: "hand" }), async (page) => {
    // No answer can arrive between these clicks, because they are all made in one task.
    await page.evaluate(() => {
      const cells = document.querySelectorAll(".tiles button");
      const undo = document.querySelector("#undo");
      for (const button of [cells[5], undo, ...[3, 0, 1, 2, 5].map((cell) => cells[cell])])
        button.click();
    });
    await answered(page);
    await says(page, ".played", /5 right, 4 down, 1 left, 2 left, 3 up$/);
    await says(page, "#hand .prompt", /Solved in 5 moves/);
  }));

test("By hand: a graph keeps its layout", () =>
  open(route("s,a\na,b\nb,t\na,c\nc,d\nd,t", { mode: "hand" }), async (page) => {
    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.labels = {};
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        if (this.canvas.closest("#hand") && /^[a-z]$/.test(text)) window.labels[text] = [x, y];
        fillText.call(this, text, x, y);
      };
    });
    const layouts = [];
    for (const node of ["a", "b", "t"]) {
      await press(page, `#hand [name=${node}]`);
      layouts.push(await page.evaluate(() => window.labels));
    }
    assert.equal(Object.keys(layouts[0]).length, 6);
    for (const layout of layouts) assert.deepEqual(layout, layouts[0]);
  }));

test("Predict: a double click presses only one button", () =>
  open(link({ puzzle: "sliding", text: "324150", mode: "predict" }, ["bfs"]), async (page) => {
    await page
      .locator("#predict button")
      .first()
      .dblclick({ position: { x: 9, y: 9 } });
    await says(page, "#predict .prompt", /Right|Not quite/);
    await named(page, "Next").dblclick();
    await says(page, "#predict .prompt", /^Which state/);
    await says(page, ".score", /of 1 right/);
  }));

test("each editor is a few tab stops, and the arrow keys move inside it", async () => {
  const tree = `[${Array.from({ length: 15 }, (_, index) => index + 1)}]`;
  for (const [address, first, keys, last] of [
    [route(chain(29)), "edge 1 from", ["Down", "Down"], "edge 3 from"],
    [link({ puzzle: "tree", text: tree }), "remove 2", ["Right", "Up"], "remove 1"],
    [
      link({ puzzle: "lock", text: "0202" }),
      "target wheel 1 up",
      ["Right", "Down"],
      "target wheel 2 down",
    ],
    [link({ puzzle: "sliding", text: "1 2 3/4 5 6/7 0 8" }), "tile 1", ["Down", "Right"], "tile 5"],
  ])
    await open(address, async (page) => {
      let presses = 0;
      for (; (await focused(page)) !== "restart" && presses < 100; presses++)
        await page.keyboard.press("Tab");
      assert.ok(presses <= 20, `${presses} presses of Tab reach Start past ${first}`);
      for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
      assert.equal(await focused(page), "play");
      const clock = await page.textContent("#clock");
      await named(page, first).focus();
      for (const key of keys) await page.keyboard.press(`Arrow${key}`);
      assert.equal(await focused(page), last);
      assert.equal(await page.textContent("#clock"), clock);
    });
});

test("a character from a dead key or an input method arrives as typed", () =>
  open(route("s,t"), async (page) => {
    const session = await page.context().newCDPSession(page);
    for (const name of ["edge 1 to", "to"]) {
      await type(page, named(page, name), "Z");
      // On the US International layout, the dead key for an umlaut first shows a quotation mark.
      await session.send("Input.imeSetComposition", {
        text: '"',
        selectionStart: 1,
        selectionEnd: 1,
      });
      await answered(page);
      await session.send("Input.insertText", { text: "ü" });
      await page.keyboard.type("rich");
      await answered(page);
      assert.equal(await named(page, name).inputValue(), "Zürich");
    }
    assert.equal(await source(page), "s,Zürich");
    await resultIs(page, /\b1 edge/);
  }));

test("a control stays in place while it is used", async () => {
  for (const viewport of [PROJECTOR, PHONE])
    await open(
      route(chain(6)),
      async (page) => {
        const [add, box] = [named(page, "Add an edge"), page.locator("#source")];
        for (let edge = 7; edge <= 10; edge++) {
          await staysInPlace(add, () => press(page, "Add an edge"));
          const [table, row] = [page.locator(".edges"), named(page, `edge ${edge} to`)];
          const { y, height } = await table.boundingBox();
          assert.ok((await top(row)) < y + height - 20, "the new edge is visible");
        }
        await choose(page, page.locator("#puzzle"), "sliding");
        await box.click();
        for (const text of ["12", "1 2 3/4 5 6/7 0 8", "1 2 3/", "1 2/0 3"])
          await staysInPlace(box, () => type(page, box, text));
        assert.deepEqual(await texts(page, "#editor:not([inert]) .board button"), ["1", "2", "3"]);
        await named(page, "goal").click();
        await staysInPlace(named(page, "goal"), () => type(page, named(page, "goal"), "sna"));
        const menuHeight = async () => (await page.locator("#menu").boundingBox()).height;
        const before = await menuHeight();
        await choose(page, page.locator("#puzzle"), "psvn");
        assert.equal(await menuHeight(), before);
        assert.ok((await box.boundingBox()).width > (viewport === PHONE ? 280 : 400));
      },
      viewport,
    );
});

test("moving the start or the goal keeps the ground and the other starts", () =>
  open(link({ puzzle: "grid", text: "S5#.E\nS...." }), async (page) => {
    async function drag(from, to) {
      const { x, y, width, height } = await page.locator(".maze").boundingBox();
      await page.mouse.move(x + ((from + 0.5) * width) / 5, y + height / 4);
      await page.mouse.down();
      await page.mouse.move(x + ((to + 0.5) * width) / 5, y + height / 4, { steps: 8 });
      await page.mouse.up();
      await answered(page);
    }
    await drag(0, 1);
    assert.equal(await source(page), ".S#.E\nS....");
    await drag(1, 3);
    assert.equal(await source(page), ".5#SE\nS....");
    await page.focus(".maze");
    for (const key of ["ArrowLeft", "G", "ArrowDown", "G"]) await page.keyboard.press(key);
    assert.equal(await source(page), ".5#S.\nS.E..");
  }));

test("a message names the control on the page", () =>
  open(url, async (page) => {
    for (const [fields, message] of [
      [{ puzzle: "graph", text: "s,t" }, /^The “from” field: a value is required/],
      [{ puzzle: "graph", text: "s,t", "--from": "s" }, /give the goal with the “to” field/],
      [
        { puzzle: "graph", text: "s,t", "--from": "s", "--to": "--from" },
        /^The “to” field, in the text: there is no node "--from"/,
      ],
      [{ puzzle: "graph", text: "t,s", "--from": "s", "--to": "t" }, /the “undirected” checkbox/],
      [{ puzzle: "grid", text: "..E" }, /use the “from” field and the “to” field$/m],
      [
        { puzzle: "grid", text: "S.E", "--moves": "5" },
        /^The “moves” menu: "5" .* choose from 4, 8/,
      ],
      [
        { puzzle: "grid", text: "S.E", "--moves": "4", "--cut-corners": "true" },
        /^The “cut-corners” checkbox needs .* put “8” in the “moves” menu/,
      ],
      [{ puzzle: "grid", text: "S?E" }, /the “walls” field under “Input format”/],
      [{ puzzle: "sliding", text: "123540", "--size": "x" }, /^The “size” field: /],
      [{ puzzle: "hanoi", text: "", "--discs": "many" }, /^The “discs” field: "many" is not valid/],
      [{ puzzle: "psvn", text: "1\n2\n0 => 1\nGOAL 1" }, /give the start with the “from” field$/m],
    ]) {
      await page.goto(link(fields));
      await answered(page);
      const shown = (
        await texts(page, "#error:not(:empty), #notes p, #player:not([inert]) .sentence")
      ).join("\n");
      assert.match(shown, message);
      for (const [, name] of shown.matchAll(/“([\w-]+)” (?:field|menu|checkbox)/g))
        assert.ok(await page.isVisible(`#flags [name="${name}"]`), `${name} in ${shown}`);
    }
  }));

test("no puzzle shows a command-line flag, whichever field is wrong", () =>
  open(url, async (page) => {
    async function check() {
      const shown = await page.evaluate(() =>
        [
          document.body.innerText,
          ...[...document.querySelectorAll("#flags label")].map((label) => label.title),
        ].join("\n"),
      );
      assert.doesNotMatch(shown, /(?<![\w-])--[a-z].*|<[A-Z]+>/);
    }
    for (const puzzle of await texts(page, "#puzzle option")) {
      await choose(page, page.locator("#puzzle"), puzzle);
      await check();
      for (const field of await page
        .locator("#source:visible, #flags input:not([type]):visible")
        .all()) {
        const value = await field.inputValue();
        for (const wrong of ["?", ""]) {
          await type(page, field, wrong);
          await check();
        }
        await type(page, field, value);
      }
    }
  }));

test("a link opens with the punctuation of a sentence after it", () =>
  open(url, async (page) => {
    for (const ending of [".", ").", ",", "”", ">"]) {
      await page.goto(link({ puzzle: "lock", text: "0002" }) + ending);
      await answered(page);
      await says(page, "#link-error", /^$/);
      await resultIs(page, /\b2 moves/);
    }
    await page.goto(`${link({ puzzle: "lock", text: "0002" })}.5`);
    await says(page, "#link-error", /version “1.5”/);
  }));
