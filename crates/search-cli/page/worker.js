// A web worker that runs the program as WebAssembly. `playground/worker.rs` declares the functions
// that the program imports. This file is self-contained, and is loaded as a classic script.
"use strict";

/** @type {WebAssembly.Instance} */
let instance;
let [question, bytesRead] = [new Uint8Array(), 0];
const playground = {
  milliseconds: () => performance.now(),
  question_length: () => question.length,
  question_byte: () => question[bytesRead++],
  /** @type {(address: number, length: number) => void} */
  answer(address, length) {
    const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    postMessage(new TextDecoder().decode(new Uint8Array(buffer, address >>> 0, length)));
  },
};

onmessage = ({ data }) => {
  instance ??= new WebAssembly.Instance(data.module, { playground });
  [question, bytesRead] = [new TextEncoder().encode(data.question), 0];
  /** @type {Function} */ (instance.exports.main)(0, 0);
};
