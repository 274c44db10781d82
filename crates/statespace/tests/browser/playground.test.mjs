// Tests the playground's editors, modes and links.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, PROJECTOR } from "./chromium.mjs";
import {
  answered,
  choose,
  COMMAND,
  expansions,
  link,
  named,
  numbersIn,
  open,
  press,
  resultIs,
  source,
  type,
  url,
} from "./playground.mjs";
import { clipped, says, texts, visit } from "./visit.mjs";

test("a board can be edited by sliding, typing and scrambling, and Back undoes an edit", () =>
  open(link({ puzzle: "sliding", text: "4 1 2/5 0 3" }), async (page) => {
    await resultIs(page, /\b5 moves/);
    await press(page, "tile 5");
    assert.equal(await source(page), "4 1 2/0 5 3");
    await resultIs(page, /\b4 moves/);
    await page.goBack();
    await answered(page);
    await resultIs(page, /\b5 moves/);
    await type(page, page.locator("#source"), "123540");
    await resultIs(page, /No path exists.*both even or both odd/);
    await type(page, page.locator("#source"), "12q450");
    await says(page, "#error", /q/);
    await type(page, page.locator("#source"), "123450");
    await press(page, "Scramble");
    assert.notEqual(await source(page), "1 2 3/4 5 0");
    assert.equal(await page.locator(".solved").count(), 1);
  }));

test("the lock editor sets the target and marks a dead end", () =>
  open(link({ puzzle: "lock", text: "0001" }), async (page) => {
    await press(page, "target wheel 4 up");
    await resultIs(page, /\b2 moves/);
    await press(page, "Mark 0001");
    await resultIs(page, /\b4 moves/);
    await press(page, "unmark dead end 0001");
    await resultIs(page, /\b2 moves/);
  }));

test("the tree editor adds and removes nodes", () =>
  open(link({ puzzle: "tree", text: "[3,9,20,null,null,15,7]" }), async (page) => {
    await resultIs(page, /depth 2/i);
    await press(page, "add a left child of 9");
    assert.equal(await source(page), "[3,9,20,1,null,15,7]");
    await resultIs(page, /depth 3/i);
    await press(page, "remove 3");
    await says(page, "#lanes", /depth 0/i);
  }));

test("the grid editor paints cells and moves the goal, with a pointer and with the keyboard", () =>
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
    await resultIs(page, /\b8 moves/);
    await press(page, "Costly ground");
    await drag([2, 2]);
    await resultIs(page, /cost 12\b/);
    await drag([4, 0], [4, 2]);
    assert.equal(await source(page), "S.#..\n..#..\n..5.E");
    await resultIs(page, /cost 10\b/);
    await page.focus(".maze");
    for (const key of ["ArrowLeft", "9", "ArrowUp", "G"]) await page.keyboard.press(key);
    await answered(page);
    assert.equal(await source(page), "S.#..\n..#E.\n..59.");
    await resultIs(page, /cost 18\b/);
  }));

test("the graph editor changes costs, and adds and removes edges", () =>
  open(
    link({ puzzle: "graph", text: "s,t,10\ns,a,2\na,t,3", "--from": "s", "--to": "t" }),
    async (page) => {
      await resultIs(page, /cost 5\b/);
      await type(page, named(page, "edge 1 cost"), "4");
      await resultIs(page, /cost 4\b/);
      for (const [typed, shown, cost] of [
        ["2,5", "2.5", 2.5],
        ["", "", 1],
        ["1", "1", 1],
      ]) {
        await type(page, named(page, "edge 1 cost"), typed);
        assert.equal(await named(page, "edge 1 cost").inputValue(), shown);
        await resultIs(page, RegExp(`cost ${cost} `));
      }
      await press(page, "remove edge 1", "Add an edge");
      await resultIs(page, /cost 5\b/);
      await type(page, named(page, "edge 3 to"), "t");
      await resultIs(page, /cost 1\b/);
    },
  ));

test("an error in the rules highlights its line", () =>
  open(url, async (page) => {
    await choose(page, page.locator("#puzzle"), "psvn");
    await resultIs(page, /\b7 moves/);
    const rules = await source(page);
    await type(page, page.locator("#source"), rules.replace("=>  0 - -", "=>  0 -"));
    await says(page, "#error", /line 7/);
    assert.equal(await page.locator("#text li:nth-child(7).invalid").count(), 1);
    await type(page, page.locator("#source"), rules.replace("GOAL 0 0 1", "GOAL 1 1 0"));
    await resultIs(page, /\b2 moves/);
  }));

test("an error in a flag marks its field until it is fixed", () =>
  open(
    link({ puzzle: "graph", text: "s,a\na,t", "--from": "s", "--to": "nowhere" }),
    async (page) => {
      assert.equal(await page.getAttribute("#flags [aria-invalid]", "name"), "to");
      await type(page, named(page, "to"), "t");
      assert.equal(await page.locator("[aria-invalid]").count(), 0);
    },
  ));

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

test("a race gives the same answers and counts as the trace command", async () => {
  for (const [puzzle, text, flags, runs] of [
    ["sliding", "324150", {}, ["bfs", "bidirectional-bfs", "astar", "idastar", "greedy"]],
    ["lock", "0202", { "--deadends": "0201,0101,0102" }, ["bfs", "astar", "fringe"]],
    ["pancake", "3,1,5,2,4", {}, ["dijkstra", "beam", "bidirectional-astar"]],
    ["grid", "S.3.#\n.#9..\n..2.E", {}, ["dijkstra", "astar", "overestimating-astar"]],
  ]) {
    const words = ["trace", puzzle, puzzle === "grid" ? "-" : text, "--algo", `${runs}`, "--json"];
    const { stdout } = spawnSync(COMMAND, words.concat(...Object.entries(flags)), {
      input: text,
      encoding: "utf8",
      maxBuffer: 1e8,
    });
    const events = stdout.trim().split("\n").map(JSON.parse);
    const totals = events.filter(({ event }) => event === "end");
    await open(link({ puzzle, text, ...flags }, runs), async (page) => {
      const counts = (await texts(page, ".counters")).map((text) => numbersIn(text).slice(0, 2));
      assert.deepEqual(
        counts,
        totals.map(({ expanded, generated }) => [expanded, generated]),
      );
      for (const [at, sentence] of (await texts(page, ".sentence")).entries())
        assert.ok(sentence.includes(totals[at].summary), sentence);
    });
  }
});

test("algorithms and heuristics can be chosen, and a run shows its lists and its pseudocode", () =>
  open(link({ puzzle: "sliding", text: "324150" }, ["astar"]), async (page) => {
    await press(page, "Add an algorithm to the race");
    await choose(page, named(page, "algorithm 2"), "weighted-astar");
    await type(page, named(page, "weight"), "0.5");
    await says(page, "#error", /a weight is a number from 1/);
    await choose(page, named(page, "algorithm 2"), "astar");
    await choose(page, named(page, "heuristic 2"), "misplaced");
    await says(page, ".lane h2", /astar[^]*astar \(misplaced\)/);
    const [strong, weak] = await expansions(page);
    assert.ok(strong < weak);
    await press(page, "remove algorithm 1", "#restart", "#step", "#step", "#step");
    await says(page, ".frontiers", /g\s*h\s*f/);
    await says(page, ".visited", /324\/?150/);
    assert.equal(await page.locator(".code [aria-current]").count(), 1);
    await open(page.url(), async (other) => {
      assert.deepEqual(await expansions(other), [weak]);
      await says(other, ".lane h2", /astar \(misplaced\)/);
    });
  }));

test("Predict mode explains why a choice is right or wrong", async () => {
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
        /Right\. A queue returns the state that has waited longest/,
      );
    },
  );
});

test("following the hints in By hand mode reaches the goal", () =>
  open(link({ puzzle: "sliding", text: "412503", mode: "hand" }), async (page) => {
    await press(page, "right");
    await says(page, "#hand .prompt", /^The shortest path from here has 6 moves/);
    await press(page, "#undo");
    for (let left = 5; left > 0; left--) {
      await says(
        page,
        "#hand .prompt",
        RegExp(`^The shortest path from here has ${left} moves?\\.`),
      );
      await press(page, "#hint");
      await page.keyboard.press("Enter");
      await answered(page);
    }
    await says(page, "#hand .prompt", /Solved in 5 moves\. That is optimal/);
    await choose(page, page.locator("#lesson"), "weights");
    await press(page, "#modes [value=hand]");
    await says(page, "#hand .prompt", /^The best path from here has 4 moves \(cost 7\)\.$/);
    await page.click('#hand button:has-text("cost 10")');
    await answered(page);
    await says(page, "#hand .prompt", /at cost 10\. The optimum is 7/);
  }));

test("an invalid link shows a message, and markup in a link is shown as text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const whole = link({ puzzle: "lock", text: "0202" });
  await open(
    link({ puzzle: "graph", text: `s,${markup}`, "--from": "s", "--to": markup }),
    async (page) => {
      await says(page, "#lanes", /<img src=x/);
      for (const [address, cause] of [
        [whole.slice(0, -6), /its end is missing/],
        [whole.replace("v=1", "v=2"), /version “2”/],
        [whole.replace("0202", "%E0%A"), /invalid percent-encoded character/],
        [link({ puzzle: markup, text: "" }), /no puzzle “<img/],
      ]) {
        await page.goto(address);
        await answered(page);
        await says(page, "#link-error", cause);
        assert.equal(await page.locator("img").count(), 0);
      }
    },
  );
});

test("a huge search can be stopped, and otherwise reports its limit", () => {
  const board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
  const huge = (runs) => link({ puzzle: "sliding", text: board, "--goal": "blank-first" }, runs);
  return visit(huge(Array(5).fill("bfs")), async (page) => {
    await press(page, "#stop");
    await says(page, "#error", /You stopped the search/);
    await page.goto(huge(["bfs"]));
    await page.waitForSelector(".finished");
    await resultIs(page, /limit/);
    await says(page, "#notes", /1,000,000 expansions, 5 s and 256 MB/);
  });
});
