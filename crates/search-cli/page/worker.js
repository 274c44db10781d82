// Hosts the engines as WebAssembly. `playground/worker.rs` is the other side.
"use strict";

{
  /** @type {WebAssembly.Instance} */
  let engines;
  let [question, read] = [new Uint8Array(), 0];
  const playground = {
    milliseconds: () => performance.now(),
    question_length: () => question.length,
    question_byte: () => question[read++],
    /** @type {(address: number, length: number) => void} */
    answer(address, length) {
      const { buffer } = /** @type {WebAssembly.Memory} */ (engines.exports.memory);
      postMessage(new TextDecoder().decode(new Uint8Array(buffer, address >>> 0, length)));
    },
  };

  onmessage = ({ data }) => {
    engines ??= new WebAssembly.Instance(data.module, { playground });
    [question, read] = [new TextEncoder().encode(data.question), 0];
    /** @type {Function} */ (engines.exports.main)(0, 0);
  };
}
