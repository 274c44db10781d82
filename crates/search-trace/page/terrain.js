/* global prepare */
/* exported Terrain */
"use strict";

/** A map of more cells than this is shown only where some search has been. */
const SHOWN_WHOLE = 10000;

/** A search on a map: each state is drawn in its place, so the wavefront spreads over the ground. */
class Terrain {
  constructor(canvas, replay) {
    this.canvas = canvas;
    this.replay = replay;
    const { window, places } = replay.trace.map;
    const [left, top, width, height] = window;
    this.window = { left, top, width, height };
    replay.nodes.forEach((node, index) => (node.place = places[index]));
    this.view = this.window;
  }

  /** Gives the lanes of a race one view, which holds all that they reach. */
  static frame(terrains) {
    if (terrains.every(({ window }) => window.width * window.height <= SHOWN_WHOLE)) return;
    const places = terrains.flatMap((terrain) => terrain.replay.trace.map.places);
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((pick) =>
        places.reduce((bound, place) => pick(bound, place[axis]), places[0]?.[axis] ?? 0),
      ),
    );
    const view = {
      left: left - 8,
      top: top - 8,
      width: right - left + 17,
      height: bottom - top + 17,
    };
    for (const terrain of terrains) terrain.view = view;
  }

  draw(palette) {
    const { pen, width, height } = prepare(this.canvas);
    const { view, window } = this;
    const { nodes, step, path, isFinished, trace } = this.replay;
    const size = Math.min(width / view.width, height / view.height, 56);
    pen.translate((width - size * view.width) / 2, (height - size * view.height) / 2);
    pen.scale(size, size);
    pen.translate(-view.left, -view.top);
    pen.imageSmoothingEnabled = size < 1;
    pen.drawImage(this.#ground(palette), window.left, window.top);

    // One path for each colour, since setting a colour is slow.
    const [visited, ...waiting] = [new Path2D(), new Path2D(), new Path2D()];
    const gap = size > 8 ? 0.06 : 0;
    for (const { place, placings, waiting: count } of nodes) {
      if (placings.length === 0) continue;
      const shape = count > 0 ? waiting[placings.at(-1).side] : visited;
      shape.rect(place[0] + gap, place[1] + gap, 1 - 2 * gap, 1 - 2 * gap);
    }
    pen.fillStyle = palette.reached;
    pen.fill(visited);
    waiting.forEach((shape, side) => {
      pen.fillStyle = [palette.frontier, palette.backward][side];
      pen.fill(shape);
    });

    const centre = ({ place }) => [place[0] + 0.5, place[1] + 0.5];
    const outline = (colour, trace) => {
      pen.beginPath();
      trace();
      pen.strokeStyle = colour;
      pen.lineWidth = Math.max(2.5 / size, 0.14);
      pen.lineJoin = "round";
      pen.stroke();
    };
    const radius = Math.max(5 / size, 0.3);
    if (isFinished && !trace.isCut)
      outline(palette.path, () => path.forEach((node) => pen.lineTo(...centre(node))));
    for (const end of [nodes[0], path.at(-1)].filter(
      (node) => node && (node === nodes[0] || !trace.isCut),
    ))
      outline(palette.path, () =>
        pen.rect(...centre(end).map((at) => at - radius), 2 * radius, 2 * radius),
      );
    if (step)
      outline(palette.current, () => pen.arc(...centre(step.node), radius * 1.3, 0, 2 * Math.PI));
  }

  /** The map at a pixel a cell, kept until the theme changes. */
  #ground(palette) {
    if (this.palette === palette) return this.ground;
    const { width, height } = this.window;
    this.palette = palette;
    this.ground = Object.assign(document.createElement("canvas"), {
      width: width || 1,
      height: height || 1,
    });
    const pen = this.ground.getContext("2d");
    const image = pen.createImageData(this.ground.width, this.ground.height);
    const colours = [palette.page, palette.glow, palette.water, palette.faint, palette.panel];
    const channels = colours.map((colour) => [
      ...colour.match(/\d+/g).slice(0, 3).map(Number),
      255,
    ]);
    const words = new Uint32Array(new Uint8Array(channels.flat()).buffer);
    const [pixels, { runs }] = [new Uint32Array(image.data.buffer), this.replay.trace.map];
    for (let run = 0, at = 0; run < runs.length; run += 2)
      pixels.fill(words[runs[run]], at, (at += runs[run + 1]));
    pen.putImageData(image, 0, 0);
    return this.ground;
  }
}
