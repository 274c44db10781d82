/* global Lane, readPalette, Terrain */
"use strict";

// The controls. All lanes share one clock, which counts events.
{
  const byId = (id) => document.getElementById(id);
  const lanes = JSON.parse(byId("traces").textContent).map((trace) => new Lane(trace));
  const end = Math.max(0, ...lanes.map((lane) => lane.replay.steps.length));
  const terrains = lanes.map((lane) => lane.graph).filter((graph) => graph instanceof Terrain);
  Terrain.frame(terrains);
  document.body.classList.toggle("map", terrains.length > 0);
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  let palette = readPalette();
  let time = 0;
  /** While playing: the pending animation frame. */
  let frame = null;

  const seek = (wanted) => {
    time = Math.max(0, Math.min(wanted, end));
    byId("slider").value = time;
    byId("clock").textContent = `${time} / ${end}`;
    for (const lane of lanes) {
      lane.replay.seek(time);
      lane.draw(palette);
    }
  };

  const pause = () => {
    cancelAnimationFrame(frame);
    frame = null;
    byId("play").textContent = "Play";
  };

  const play = () => {
    if (time === end) seek(0);
    let [last, owed] = [performance.now(), 1];
    const tick = (now) => {
      owed += (Math.min(now - last, 250) / 1000) * byId("speed").value;
      last = now;
      if (owed >= 1) seek(time + Math.floor(owed));
      owed %= 1;
      if (time < end) frame = requestAnimationFrame(tick);
      else pause();
    };
    byId("play").textContent = "Pause";
    frame = requestAnimationFrame(tick);
  };

  const jump = (wanted) => {
    pause();
    seek(wanted);
  };

  const repaint = () => {
    palette = readPalette();
    seek(time);
  };

  const actions = {
    restart: () => jump(0),
    back: () => jump(time - 1),
    play: () => (frame === null ? play() : pause()),
    step: () => jump(time + 1),
    level: () =>
      jump(
        Math.min(
          end,
          ...lanes.map((lane) => lane.replay.nextLevel()).filter((next) => next > time),
        ),
      ),
    theme: () => {
      const { dataset } = document.documentElement;
      dataset.theme = (dataset.theme ? dataset.theme === "dark" : darkness.matches)
        ? "light"
        : "dark";
      repaint();
    },
  };
  const keys = {
    " ": actions.play,
    ArrowLeft: actions.back,
    ArrowRight: actions.step,
    Home: actions.restart,
    End: () => jump(end),
    l: actions.level,
    t: actions.theme,
  };

  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  byId("slider").addEventListener("input", (event) => jump(event.target.valueAsNumber));
  addEventListener("keydown", (event) => {
    const action = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("speed"))
      return;
    event.preventDefault();
    action();
  });
  addEventListener("resize", repaint);
  darkness.addEventListener("change", repaint);

  const main = document.querySelector("main");
  main.classList.toggle("race", lanes.length > 1);
  main.append(...lanes.map((lane) => lane.root));
  // A screen reader could not keep up with several lanes.
  if (lanes.length === 1) main.querySelector(".sentence").ariaLive = "polite";
  byId("slider").max = end;
  if (end > 500) byId("speed").value = end > 20000 ? 3000 : end > 2000 ? 200 : 20;
  seek(1);
}
