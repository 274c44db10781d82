// Drives the playground, as the command serves it and as a static site.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { after, describe, test } from "node:test";
import { serveCommand, serveSite } from "./backends.mjs";
import { PHONE, PROJECTOR } from "./chromium.mjs";
import { clipped, says, texts, visit } from "./visit.mjs";

const { COMMAND, SITE } = process.env;
const backends = { "the command": await serveCommand(COMMAND), "the site": await serveSite(SITE) };
after(() => Object.values(backends).forEach(({ close }) => close()));

const answered = (page) => page.waitForSelector("#answer:not([aria-busy])");
const named = (page, name) => page.locator(`[name="${name}"]`);
/** Presses each of these controls in turn, and waits for its answer. */
async function press(page, ...names) {
  for (const name of names) {
    await page.click(name.startsWith("#") ? name : `[name="${name}"]`);
    await answered(page);
  }
}
async function type(page, control, text) {
  await control.fill(text);
  await answered(page);
}
async function choose(page, control, value) {
  await control.selectOption(value);
  await answered(page);
}
const source = (page) => page.inputValue("#source");
const figures = (text) => text.match(/\d[\d,]*/g).map((digits) => +digits.replaceAll(",", ""));
const expansions = async (page) => (await texts(page, ".counters")).map((text) => figures(text)[0]);
const ends = (page, pattern) => says(page, ".sentence", pattern);

for (const [backend, { url }] of Object.entries(backends)) {
  const link = (fields, runs = []) =>
    `${url}#${new URLSearchParams([...Object.entries(fields), ...runs.map((run) => ["run", run]), ["v", 1]])}`;
  const open = (address, body, ...more) =>
    visit(address, (page) => answered(page).then(() => body(page)), ...more);

  describe(backend, () => {
    test("a board is slid, typed and scrambled, and Back undoes it", () =>
      open(link({ puzzle: "sliding", text: "4 1 2/5 0 3" }), async (page) => {
        await ends(page, /\b5 moves/);
        await press(page, "tile 5");
        assert.equal(await source(page), "4 1 2/0 5 3");
        await ends(page, /\b4 moves/);
        await page.goBack();
        await answered(page);
        await ends(page, /\b5 moves/);
        await type(page, page.locator("#source"), "123540");
        await ends(page, /No path exists.*both even or both odd/);
        await type(page, page.locator("#source"), "12x");
        await says(page, "#fault", /x/);
        await type(page, page.locator("#source"), "123450");
        await press(page, "Scramble");
        assert.notEqual(await source(page), "1 2 3/4 5 0");
        assert.equal(await page.locator(".solved").count(), 1);
      }));

    test("the lock is turned, and a dead end is marked", () =>
      open(link({ puzzle: "lock", text: "0001" }), async (page) => {
        await press(page, "target wheel 4 up");
        await ends(page, /\b2 moves/);
        await press(page, "Mark 0001");
        await ends(page, /\b4 moves/);
        await press(page, "unmark dead end 0001");
        await ends(page, /\b2 moves/);
      }));

    test("a tree is cut and grown", () =>
      open(link({ puzzle: "tree", text: "[3,9,20,null,null,15,7]" }), async (page) => {
        await ends(page, /depth 2/i);
        await press(page, "add a left child of 9");
        assert.equal(await source(page), "[3,9,20,1,null,15,7]");
        await ends(page, /depth 3/i);
        await press(page, "remove 3");
        await says(page, "#lanes", /depth 0/i);
      }));

    test("a grid is painted, and its ends are dragged, by pointer and by keys", () =>
      open(link({ puzzle: "grid", text: "S...E\n.....\n....." }), async (page) => {
        const drag = async (...cells) => {
          const box = await page.locator(".maze").boundingBox();
          const at = ([x, y]) => [
            box.x + ((x + 0.5) * box.width) / 5,
            box.y + ((y + 0.5) * box.height) / 3,
          ];
          await page.mouse.move(...at(cells[0]));
          await page.mouse.down();
          await page.mouse.move(...at(cells.at(-1)));
          await page.mouse.up();
          await answered(page);
        };
        await drag([2, 0], [2, 1]);
        await ends(page, /\b8 moves/);
        await press(page, "Costly ground");
        await drag([2, 2]);
        await ends(page, /cost 12\b/);
        await drag([4, 0], [4, 2]);
        assert.equal(await source(page), "S.#..\n..#..\n..5.E");
        await ends(page, /cost 10\b/);
        await page.focus(".maze");
        for (const key of ["ArrowLeft", "9", "ArrowUp", "G"]) await page.keyboard.press(key);
        await answered(page);
        assert.equal(await source(page), "S.#..\n..#E.\n..59.");
        await ends(page, /cost 18\b/);
      }));

    test("a graph's edges are weighed, removed and added", () =>
      open(
        link({ puzzle: "graph", text: "s,t,10\ns,a,2\na,t,3", "--from": "s", "--to": "t" }),
        async (page) => {
          await ends(page, /cost 5\b/);
          await type(page, named(page, "edge 1 cost"), "4");
          await ends(page, /cost 4\b/);
          for (const [typed, shown, cost] of [
            ["2,5", "2.5", 2.5],
            ["", "", 1],
            ["1", "1", 1],
          ]) {
            await type(page, named(page, "edge 1 cost"), typed);
            assert.equal(await named(page, "edge 1 cost").inputValue(), shown);
            await ends(page, RegExp(`cost ${cost} `));
          }
          await press(page, "remove edge 1", "Add an edge");
          await ends(page, /cost 5\b/);
          await type(page, named(page, "edge 3 to"), "t");
          await ends(page, /cost 1\b/);
        },
      ));

    test("a fault in typed rules is shown at its line", () =>
      open(url, async (page) => {
        await choose(page, page.locator("#puzzle"), "psvn");
        await ends(page, /\b7 moves/);
        const rules = await source(page);
        await type(page, page.locator("#source"), rules.replace("=>  0 - -", "=>  0 -"));
        await says(page, "#fault", /line 7/);
        assert.equal(await page.locator("#text li:nth-child(7).faulty").count(), 1);
        await type(page, page.locator("#source"), rules.replace("GOAL 0 0 1", "GOAL 1 1 0"));
        await ends(page, /\b2 moves/);
      }));

    test("every puzzle opens solved, and nothing is clipped", async () => {
      for (const viewport of [PROJECTOR, PHONE])
        await open(
          url,
          async (page) => {
            for (const name of await texts(page, "#puzzle option")) {
              await choose(page, page.locator("#puzzle"), name);
              assert.equal(await page.locator("#player:not([inert]) .solved").count(), 1, name);
              assert.deepEqual(await clipped(page, "body, #menu, #problem, .lane"), [], name);
            }
          },
          viewport,
        );
    });

    test("a race has the command's own answers and counts", async () => {
      for (const [puzzle, text, flags, runs] of [
        ["sliding", "324150", {}, ["bfs", "bidirectional-bfs", "astar", "idastar", "greedy"]],
        ["lock", "0202", { "--deadends": "0201,0101,0102" }, ["bfs", "astar", "fringe"]],
        ["pancake", "3,1,5,2,4", {}, ["dijkstra", "beam", "bidirectional-astar"]],
        ["grid", "S.3.#\n.#9..\n..2.E", {}, ["dijkstra", "astar", "overestimating-astar"]],
      ]) {
        const words = [
          "trace",
          puzzle,
          puzzle === "grid" ? "-" : text,
          "--algo",
          `${runs}`,
          "--json",
        ];
        const { stdout } = spawnSync(COMMAND, words.concat(...Object.entries(flags)), {
          input: text,
          encoding: "utf8",
          maxBuffer: 1e8,
        });
        const events = stdout.trim().split("\n").map(JSON.parse);
        const totals = events.filter(({ event }) => event === "end");
        await open(link({ puzzle, text, ...flags }, runs), async (page) => {
          const counts = (await texts(page, ".counters")).map((text) => figures(text).slice(0, 2));
          assert.deepEqual(
            counts,
            totals.map(({ expanded, generated }) => [expanded, generated]),
          );
          for (const [at, sentence] of (await texts(page, ".sentence")).entries())
            assert.ok(sentence.includes(totals[at].summary), sentence);
        });
      }
    });

    test("engines and heuristics are picked, and a run shows its lists and its line", () =>
      open(link({ puzzle: "sliding", text: "324150" }, ["astar"]), async (page) => {
        await press(page, "Add an engine to the race");
        await choose(page, named(page, "engine 2"), "weighted-astar");
        await type(page, named(page, "weight"), "0.5");
        await says(page, "#fault", /a weight is a number from 1/);
        await choose(page, named(page, "engine 2"), "astar");
        await choose(page, named(page, "heuristic 2"), "misplaced");
        await says(page, ".lane h2", /astar[^]*astar \(misplaced\)/);
        const [strong, weak] = await expansions(page);
        assert.ok(strong < weak);
        await press(page, "remove engine 1", "#restart", "#step", "#step", "#step");
        await says(page, ".frontiers", /g\s*h\s*f/);
        await says(page, ".visited", /324\/?150/);
        assert.equal(await page.locator(".code [aria-current]").count(), 1);
        await open(page.url(), async (other) => {
          assert.deepEqual(await expansions(other), [weak]);
          await says(other, ".lane h2", /astar \(misplaced\)/);
        });
      }));

    test("predict mode says why a pick is right or wrong", async () => {
      const graph = {
        puzzle: "graph",
        text: "s,a,5\ns,b,2\nb,c,4\nc,t,1",
        "--from": "s",
        "--to": "t",
      };
      await open(link({ ...graph, mode: "predict" }, ["dijkstra"]), async (page) => {
        await press(page, "a");
        await says(page, "#predict .prompt", /Not quite.* b has g = 2, and a has g = 5/);
        await press(page, "Next", "a");
        await says(page, "#predict", /Right\.[^]*1 of 2 right/);
      });
      await open(
        link({ ...graph, text: "s,b\ns,a\na,c\nc,t", mode: "predict" }, ["bfs"]),
        async (page) => {
          await press(page, "b");
          await says(
            page,
            "#predict .prompt",
            /Right\. A queue gives the state that has waited longest/,
          );
        },
      );
    });

    test("hints lead to the goal by hand", () =>
      open(link({ puzzle: "sliding", text: "412503", mode: "hand" }), async (page) => {
        await press(page, "right");
        await says(page, "#hand .prompt", /^6 moves left at best/);
        await press(page, "#undo");
        for (let left = 5; left > 0; left--) {
          await says(page, "#hand .prompt", RegExp(`^${left} moves? left at best`));
          await press(page, "#hint");
          await page.keyboard.press("Enter");
          await answered(page);
        }
        await says(page, "#hand .prompt", /Solved, in 5 moves\. That is the best/);
        await choose(page, page.locator("#lesson"), "weights");
        await press(page, "#modes [value=hand]");
        await page.click('#hand button:has-text("cost 10")');
        await answered(page);
        await says(page, "#hand .prompt", /at cost 10\. The best is 7/);
      }));

    test("each lesson shows what it says", () =>
      open(url, async (page) => {
        const lessons = {
          levels: [/\b4 edges/],
          "nearest-leaf": [/depth 2[^]*depth 2/i, "fewer first"],
          forbidden: [/\b6 moves/],
          encoding: [/\b5 moves/],
          "both-ends": [/\b7 edges[^]*\b7 edges/, "fewer last"],
          "many-sources": [/cost 3\b/],
          weights: [/cost 7\b[^]*cost 10\b/],
          heuristics: [/\b7 moves[^]*\b7 moves/, "fewer last"],
          complexity: [/\b9 moves/],
          "mark-on-pop": [/\b9 moves[^]*\b9 moves/, "fewer first"],
          "no-visited-set": [/\b5 moves[^]*\b5 moves/, "fewer first"],
          "stack-for-queue": [/\b6 moves[^]*\b\d\d moves/],
          overestimating: [/cost 11\b[^]*cost 21\b/, "fewer last"],
        };
        assert.equal(await page.locator("#lesson option").count(), Object.keys(lessons).length + 1);
        for (const [name, [ending, order]] of Object.entries(lessons)) {
          await choose(page, page.locator("#lesson"), name);
          await ends(page, ending);
          const [first, last] = await expansions(page);
          if (order) assert.ok(order === "fewer first" ? first < last : last < first, name);
        }
        assert.deepEqual(await texts(page, ".placing"), ["2nd", "1st, but costlier"]);
      }));

    test("a damaged link gets a message, and text stays text", async () => {
      const markup = "<img src=x onerror=alert(1)>";
      const whole = link({ puzzle: "lock", text: "0202" });
      await open(
        link({ puzzle: "graph", text: `s,${markup}`, "--from": "s", "--to": markup }),
        async (page) => {
          await says(page, "#lanes", /<img src=x/);
          for (const [address, cause] of [
            [whole.slice(0, -6), /its end is missing/],
            [whole.replace("v=1", "v=2"), /version “2”/],
            [whole.replace("0202", "%E0%A"), /garbled/],
            [link({ puzzle: markup, text: "" }), /no puzzle “<img/],
          ]) {
            await page.goto(address);
            await answered(page);
            await says(page, "#damage", cause);
            assert.equal(await page.locator("img").count(), 0);
          }
        },
      );
    });

    test("a huge search can be stopped, and else names its limit", () => {
      const board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
      const huge = (runs) =>
        link({ puzzle: "sliding", text: board, "--goal": "blank-first" }, runs);
      return visit(huge(Array(5).fill("bfs")), async (page) => {
        await press(page, "#stop");
        await says(page, "#fault", /You stopped the search/);
        await page.goto(huge(["bfs"]));
        await page.waitForSelector(".finished");
        await ends(page, /limit/);
        await says(page, "#notes", /1,000,000 expansions, in 5 seconds/);
      });
    });

    test("a finger works it on a phone", () =>
      open(
        link({ puzzle: "grid", text: "S.G\n.1." }),
        async (page) => {
          const { width } = await page.locator(".maze").boundingBox();
          await page.tap(".maze", { position: { x: width / 2, y: 10 } });
          await answered(page);
          await says(page, "#gist", /\b4 moves/);
          assert.ok((await page.locator("#gist").boundingBox()).y < PHONE.height);
        },
        PHONE,
        { hasTouch: true },
      ));
  });
}
