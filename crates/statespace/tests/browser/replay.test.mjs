// Tests the pages that replay traces.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, PROJECTOR } from "./chromium.mjs";
import { clipped, folder, saved, says, texts, visit } from "./visit.mjs";

const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
/** Returns the scene of the first lane as SVG. */
const scene = (page) => saved(page, page.locator(".save").first());
/** Returns the sentences that a lane shows for its first 200 steps. */
const sentences = (page, lane = 0) =>
  page.evaluate((lane) => {
    const slider = document.querySelector("#slider");
    return Array.from({ length: Math.min(slider.max, 200) }, (_, time) => {
      slider.value = time + 1;
      slider.dispatchEvent(new Event("input"));
      return document.querySelectorAll(".sentence")[lane].textContent;
    });
  }, lane);
/** Counts the pixels of a canvas that have a colour. */
const pixels = (page, selector, colour) =>
  page.$eval(
    selector,
    (canvas, colour) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === colour).length;
    },
    Buffer.from(`${colour}ff`, "hex").readUInt32LE(),
  );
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
      const [seen, beforeExpansions] = [[await queue(page)], []];
      for (let step = 0; step < 50; step++) {
        await (step % 20 ? press(page, "ArrowRight") : page.click("#step"));
        if ((await page.textContent(".sentence")).startsWith("Take"))
          beforeExpansions.push(seen.at(-1));
        seen.push(await queue(page));
      }
      assert.ok(beforeExpansions.length > 10);
      assert.deepEqual(beforeExpansions, recorded.slice(0, beforeExpansions.length));
      for (const expected of seen.reverse().slice(1)) {
        await (expected === "412503" ? page.click("#back") : press(page, "ArrowLeft"));
        assert.equal(await queue(page), expected);
      }
    });
  }
});

test("the Next level, slider, Play and Theme controls work", () =>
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
    assert.match(await page.textContent(".sentence"), /5 moves/);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.click("#theme");
    assert.notEqual(await background(), light);
  }));

test("a race ends with the same counts as the text output", () =>
  visit("race", async (page) => {
    await page.keyboard.press("End");
    const counts = readFileSync(`${folder}/race.txt`, "utf8").match(/\d+ expanded, \d+ generated/g);
    assert.deepEqual(
      await page.locator(".counters").allTextContents(),
      counts.map((text) => text.replace(",", " ·")),
    );
  }));

test("a page works as the srcdoc of a sandboxed iframe", () =>
  visit("host", async (page) => {
    const html = readFileSync(`${folder}/sliding.html`, "utf8");
    await page.$eval("iframe", (frame, html) => (frame.srcdoc = html), html);
    const frame = page.frameLocator("iframe");
    await frame.locator("#end").click();
    await says(frame, ".sentence", /5 moves/);
  }));

test("the pages format counts, sizes and times as the Rust code does", () =>
  visit("sliding", async (page) => {
    const expected = JSON.parse(readFileSync(`${folder}/numbers.json`, "utf8"));
    const actual = await page.evaluate(async (rows) => {
      const { counted, formatBytes, formatCount, formatTime } =
        await import("search-trace/format.js");
      return rows.map(([n]) => [
        n,
        [
          formatCount(n),
          counted(n, "move"),
          counted(n, "push"),
          formatBytes(n),
          formatTime(n / 1e9),
        ],
      ]);
    }, expected);
    assert.deepEqual(actual, expected);
  }));

test("a state that looks like markup appears as text", () =>
  visit("markup", async (page) => {
    const name = "</script><img src=x onerror=alert(1)>";
    assert.deepEqual(
      [await queue(page), await page.textContent("figcaption"), await page.textContent("h1")],
      [name, name, name],
    );
    assert.doesNotMatch(await scene(page), /<img/);
    for (let step = 0; step < 8; step++) await page.click("#step");
    assert.equal(await page.locator("img").count(), 0);
  }));

test("a wavefront spreads over the map, and the start and goal are shown from the first step", () =>
  visit("grid", async (page) => {
    assert.equal(
      (await scene(page)).match(/>[SG]<\/text>/g).length,
      4,
      "on the map and in its legend",
    );
    const areas = [];
    for (const time of ["1", "500", "2000"]) {
      await page.locator("#slider").fill(time);
      areas.push(await pixels(page, ".graph", "b3cff2"));
    }
    assert.ok(areas[0] < areas[1] && 2 * areas[1] < areas[2], `${areas}`);
    await says(
      page,
      "#legend",
      /start.*goal.*frontier.*expanded.*solution.*rough.*water.*wall.*backward/s,
    );
  }));

test("a search too long to record shows its wavefront, its path and its full counts", () =>
  visit("berlin", async (page) => {
    await page.locator("#slider").fill("50000");
    const early = await pixels(page, ".graph", "b3cff2");
    await press(page, "End", "ArrowLeft");
    assert.ok((await pixels(page, ".graph", "b3cff2")) > 5 * early);
    await says(page, ".counters", /^45,90[67] expanded/);
    await press(page, "End");
    assert.deepEqual(await texts(page, ".counters b"), ["45,907", "13,525"]);
    assert.ok((await pixels(page, ".graph", "a85f00")) > 400);
  }));

test("a truncated recording says so, and ends with the full counts and the path", () =>
  visit("large", async (page) => {
    await press(page, "End");
    assert.equal(await time(page), 50000);
    await says(page, ".sentence", /31 moves.*stops after 50,000 steps/);
    await says(page, ".counters", /^181,380 expanded/);
    assert.equal((await texts(page, ".solution code")).length, 32);
  }));

test("the answer uses the puzzle's terms, and an unsolvable start shows its board and the reason", async () => {
  for (const [name, answer] of [
    ["leaf", /depth 2 /],
    ["empty", /depth 0/],
    ["unsolvable", /No path exists.*both even or both odd/],
  ]) {
    await visit(name, async (page) => {
      await press(page, "End");
      await says(page, ".sentence", answer);
      if (name === "unsolvable") assert.match(await scene(page), />1<.*>2<.*>3<.*>5<.*>4</);
    });
  }
});

test("a move that the puzzle refuses is explained and marked", () =>
  visit("deadends", async (page) => {
    const at = (await sentences(page)).indexOf("“wheel 2 up” gives 0101, a dead end.");
    await page.locator("#slider").fill(`${at + 1}`);
    await press(page, "Tab", "Tab", "Tab", "Enter");
    await says(page, ".inspector", /^0101refuseda dead end/);
    await says(page, "#legend", /refused by the puzzle/);
  }));

test("beam search says only that a state is the best of its level", () =>
  visit("quick", async (page) => {
    const expansions = (await sentences(page, 2)).filter((sentence) => sentence.startsWith("Take"));
    assert.ok(expansions.length > 10);
    for (const sentence of expansions) assert.match(sentence, /the best remaining state on level/);
  }));

test("a graph shows every edge, each distance, and both the old and the new path to a node", () =>
  visit("graph", async (page) => {
    const first = await scene(page);
    for (const cost of [30.5, 17, 46.2, 65, 48.1, "∞"])
      assert.ok(first.includes(`>${cost}<`), cost);
    const improved =
      "A move gives Bra at cost 47.5, which is cheaper than its previous path, through Asti at cost 48.1.";
    assert.ok((await sentences(page)).includes(improved));
    assert.match(await scene(page), />Cuneo<[^]*?>93.7</);
  }));

test("the solution is labelled, listed and played, with each change marked", () =>
  visit("words", async (page) => {
    await press(page, "End");
    const ladder = await texts(page, ".solution code");
    assert.deepEqual([ladder[0], ladder.length, ladder[4]], ["cold", 5, "warm"]);
    const drawn = await scene(page);
    for (const word of ladder) assert.ok(drawn.includes(`>${word}<`), word);
    await page.getByText("Play solution").click();
    await page.waitForSelector("figcaption:text('cold → cord')");
    await page.locator(".solution li").nth(1).click();
    assert.deepEqual(await texts(page, "mark"), ["r"]);
    assert.ok((await pixels(page, ".picture", "c42b2b")) > 100);
  }));

test("pictures show their colours and parts", async () => {
  for (const [name, colour] of [
    ["sokoban", "966235"],
    ["rush", "d63333"],
    ["hanoi", "1563c5"],
  ]) {
    await visit(name, async (page) => {
      await press(page, "End");
      for (const canvas of [".graph", ".picture"])
        assert.ok(
          (await pixels(
            page,
            canvas,
            name === "sokoban" && canvas === ".picture" ? "2f6fd6" : colour,
          )) > 50,
          name,
        );
    });
  }
});

test("the tree zooms and pans, and a node is inspected by key, pointer and touch", async () => {
  await visit("deadends", async (page) => {
    await press(page, "End");
    const labels = async () => (await scene(page)).match(/>\d{4}</g).join("");
    const whole = await labels();
    const { x, y, width, height } = await page.locator(".graph").boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    for (let turn = 0; turn < 4; turn++) await page.mouse.wheel(0, -200);
    const near = await labels();
    assert.ok(near.length > whole.length);
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + 20, y + height / 2);
    await page.mouse.up();
    assert.notEqual(await labels(), near);
  });
  const inspect = async (page) => {
    await press(page, "End");
    await page.focus(".graph");
    await press(page, "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown");
    const [description, pin] = [
      await texts(page, ".inspector"),
      await page.locator(".pin").boundingBox(),
    ];
    assert.match(description[0], /expandedlevel 1, g = 1from 412503/);
    for (const point of [(x, y) => page.mouse.move(x, y), (x, y) => page.touchscreen.tap(x, y)]) {
      await press(page, "Escape");
      assert.ok(await page.isHidden(".inspector"));
      await point(pin.x + 17, pin.y + 17);
      assert.ok(await page.isVisible(".inspector"));
      assert.deepEqual(await texts(page, ".inspector"), description);
    }
  };
  await visit("sliding", inspect, PHONE, { hasTouch: true });
});

test("lanes fit side by side, keep the newest entry visible, and finish in order", async () => {
  for (const [name, viewport] of [
    ["five", PROJECTOR],
    ["race", { width: 1024, height: 768 }],
  ]) {
    const check = async (page) => {
      await page.locator("#slider").fill("130");
      assert.deepEqual(await clipped(page, "#lanes, .lane"), []);
      const isVisible = (rows) =>
        rows.length > 2 &&
        rows.every((row) => {
          const { x, y, height } = row.getBoundingClientRect();
          return row.contains(document.elementFromPoint(x + 5, y + height / 2));
        });
      assert.ok(await page.$$eval(".fresh", isVisible));
      await press(page, "End");
      assert.deepEqual((await texts(page, ".placing")).slice(0, 3), [
        name === "five" ? "4th" : "3rd",
        "2nd",
        "1st",
      ]);
      if (name === "five") assert.equal((await texts(page, ".placing"))[4], "did not finish");
    };
    await visit(name, check, viewport);
  }
});

test("iterative deepening shows its bound and restarts, and every algorithm has levels", async () => {
  await visit("idastar", async (page) => {
    await says(page, ".level", /^bound 6$/);
    await press(page, "l", "l", "l", "ArrowLeft");
    const before = await pixels(page, ".graph", "d3dbe6");
    await press(page, "ArrowRight");
    await says(page, ".level", /^bound 12$/);
    assert.ok(before > 0);
    assert.equal(await pixels(page, ".graph", "d3dbe6"), 0);
  });
  await visit("every", async (page) => {
    const seen = [];
    for (let level = 0; level < 12; level++) {
      await press(page, "l");
      seen.push(await texts(page, ".level"));
    }
    assert.ok(seen[0].length >= 12);
    await page.locator("#slider").fill("60");
    seen.push(await texts(page, ".level"));
    seen[0].forEach((_, lane) =>
      assert.ok(new Set(seen.map((names) => names[lane])).size > 1, `${lane}`),
    );
  });
});

test("Space presses the focused button, and shortcuts work while the speed menu has the focus", () =>
  visit("sliding", async (page) => {
    await page.focus("#step");
    await press(page, "Space", "Space");
    assert.deepEqual([await time(page), await page.textContent("#play")], [3, "Play"]);
    await page.focus("#speed");
    await press(page, "ArrowRight");
    assert.deepEqual([await time(page), await page.inputValue("#speed")], [4, "3"]);
    await page.click("#end");
    assert.ok(await page.isVisible(".finished"));
  }));

test("every page fits a projector and a phone, from start to end", async () => {
  for (const name of process.env.TRACES.split(" ")) {
    await visit(name, async (page) => {
      for (const viewport of [PROJECTOR, PHONE]) {
        await page.setViewportSize(viewport);
        await press(page, "Home", "l", "End");
        assert.deepEqual(await clipped(page, "html, nav"), [], name);
      }
      assert.ok((await page.locator("#slider").boundingBox()).height >= 44);
    });
  }
});

/** Returns the box of each text in the scene of the first lane. */
const labelBoxes = async (page) =>
  page.evaluate(
    (svg) => {
      const holder = document.body.appendChild(document.createElement("div"));
      holder.innerHTML = svg;
      const boxes = [...holder.querySelectorAll("svg svg text")].map((text) => {
        const { x, y, width, height } = text.getBBox();
        return { text: text.textContent, x, y, width, height };
      });
      holder.remove();
      return boxes;
    },
    await scene(page),
  );

test("the visited list grows when the algorithm marks a state", () =>
  visit("marking", async (page) => {
    // The start has been expanded, and its two successors have joined the queue.
    await page.locator("#slider").fill("4");
    assert.deepEqual(await texts(page, ".visited b"), [
      "visited (3)",
      "visited (1)",
      "no visited set",
    ]);
    await press(page, "Home");
    assert.deepEqual((await texts(page, ".visited b")).slice(0, 2), ["visited (0)", "visited (0)"]);
  }));

test("a long queue keeps its order, fits its panel and counts its hidden rows", () =>
  visit("deadends", async (page) => {
    for (const step of ["20", "60", "300"]) {
      await page.locator("#slider").fill(step);
      const [heading] = await texts(page, ".frontiers thead th");
      const hidden = (await texts(page, ".frontiers tbody th")).map((text) => parseInt(text));
      const shown = await page.locator(".frontiers td:first-child").count();
      assert.equal(`queue (${hidden.reduce((sum, count) => sum + count, shown)})`, heading);
      assert.ok(
        await page.$eval(".frontiers > div", (list) => list.scrollHeight <= list.clientHeight + 1),
      );
    }
  }));

test("a depth-first frontier is called a stack", () =>
  visit("lifo", async (page) => {
    assert.deepEqual(await texts(page, "thead th:first-child"), ["stack (1)", "stack (1)"]);
    assert.match((await sentences(page))[1], /from the top of the stack/);
  }));

test("a backward step names the move in the direction of play", () =>
  visit("both", async (page) => {
    const moves = (await sentences(page)).flatMap((text) => [
      ...text.matchAll(/^“(\w+)” leads to (\d+) from (\d+)/g),
    ]);
    assert.ok(moves.length > 10);
    const offsets = { left: -1, right: 1, up: -3, down: 3 };
    for (const [text, move, to, from] of moves)
      assert.equal(to.indexOf("0") - from.indexOf("0"), offsets[move.toLowerCase()], text);
    const [, move, to] = moves[0];
    const at = (await sentences(page)).findIndex((text) => text.startsWith(moves[0][0]));
    await page.locator("#slider").fill(`${at + 1}`);
    await page.focus(".graph");
    await press(page, "Enter");
    await says(page, ".inspector", new RegExp(`leads to ${to} by “${move}”`));
  }));

test("the end of a search shows its decisive step", async () => {
  await visit("both", async (page) => {
    await press(page, "End");
    await says(page, ".sentence", /^The forward and backward searches meet at \d{6}\. Found/);
    assert.match(await scene(page), />the sides meet</);
  });
  await visit("leaf", async (page) => {
    await press(page, "End");
    await says(page, ".sentence", /^9 is a goal\..*depth 2.*counts every node/);
  });
});

test("a stopped anytime search shows its best path as not proven", () =>
  visit("anytime", async (page) => {
    await press(page, "End");
    await says(page, ".sentence", /Stopped.*best path so far has \d+ moves.*not proven/);
    assert.equal((await texts(page, ".solution code")).at(-1), "123456780");
    assert.ok(await page.isVisible(".unproven"));
  }));

test("a dead position has an infinite estimate", () =>
  visit("dead", async (page) => {
    const all = (await sentences(page)).join("\n");
    assert.match(all, /h = ∞ \(a dead end\)/);
    assert.doesNotMatch(all, /\d{7}/);
  }));

test("dead ends stay visible after their own step", () =>
  visit("deadends", async (page) => {
    await press(page, "End");
    // Each refused state is a box and a cross.
    const outlines = (await scene(page)).match(/<svg[^>]* x=[^]*?<\/svg>/)[0];
    assert.ok(outlines.match(/l[\d.]+ [\d.]+m0 /g).length >= 4);
  }));

test("a small graph has one row for each level", () =>
  visit("doubling", async (page) => {
    const boxes = await labelBoxes(page);
    const y = (text) => boxes.findLast((box) => box.text === text).y;
    assert.ok(y("3") === y("4") && y("5") === y("8") && y("4") < y("5") && y("5") < y("10"));
    assert.ok(y("level 0") < y("level 4"));
  }));

test("the names in a crowded graph do not overlap, and a larger graph explains its tree", async () => {
  for (const viewport of [PROJECTOR, PHONE]) {
    const check = async (page) => {
      const names = (await labelBoxes(page)).filter(({ text }) => text.startsWith("Settlement"));
      assert.equal(names.length, 20);
      const isLeftOrAbove = (a, b) => a.x + a.width <= b.x || a.y + a.height <= b.y;
      for (const a of names)
        for (const b of names)
          assert.ok(a === b || isLeftOrAbove(a, b) || isLeftOrAbove(b, a), a.text);
    };
    await visit("towns", check, viewport);
  }
  await visit("crowd", (page) => says(page, ".note", /more than 40 nodes.*search tree/));
});

test("a map shows the cost of its costly cells", () =>
  visit("swamp", async (page) => {
    assert.equal((await labelBoxes(page)).filter(({ text }) => text === "7").length, 2);
    await says(page, "#legend", /cost of entering a cell/);
  }));

test("a group of buttons is one Tab stop, with arrow keys inside it", () =>
  visit("sliding", async (page) => {
    const focused = () => page.evaluate(() => document.activeElement.id);
    await press(page, "Tab", "ArrowRight", "ArrowRight", "ArrowRight");
    assert.deepEqual([await focused(), await time(page)], ["step", 1]);
    await press(page, "Enter", "Tab");
    assert.deepEqual([await focused(), await time(page)], ["slider", 2]);
    assert.equal(await page.locator(".tools button[tabindex='0']").count(), 1);
  }));

test("the theme survives a reload", () =>
  visit("sliding", async (page) => {
    await page.click("#theme");
    await page.reload();
    assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  }));

test("on a phone, nothing moves from one step to the next", async () => {
  const positions = () => {
    const slider = document.querySelector("#slider");
    const seen = [0, 1, 2, 3, 9, 10, 11, 50, 120, slider.max - 1, slider.max].map((time) => {
      slider.value = time;
      slider.dispatchEvent(new Event("input"));
      const parts = document.querySelectorAll("#slider, .stage, .sentence, aside, #legend");
      return [...parts].map((part) => `${part.offsetTop}+${part.offsetHeight}`).join(" ");
    });
    return [...new Set(seen)];
  };
  for (const name of ["sliding", "race", "graph", "hanoi", "swamp", "idastar"]) {
    const check = async (page) => assert.equal((await page.evaluate(positions)).length, 1, name);
    await visit(name, check, PHONE);
  }
});

test("the picture of a detailed puzzle has a large panel", async () => {
  for (const name of ["hanoi", "pancake", "rush"])
    await visit(name, async (page) => {
      const { width, height } = await page.locator(".picture").boundingBox();
      assert.ok(width >= 450 && height >= 220, name);
    });
});
