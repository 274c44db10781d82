// Runs a student's code where it can do no harm.
//
// The code runs in a worker, so it has no document and can be stopped. The worker belongs to a
// sandboxed frame, so it has no origin, and cannot use the page's storage. The frame's policy
// allows no request of any kind, and the worker inherits that policy.

import { element } from "search-trace/dom.js";
import { EXERCISES } from "search-cli/code-exercises.js";
import { harness } from "search-cli/code-harness.js";

/** @import { Job, Progress } from "search-cli/code-harness.js" */
/** @import { Attempt } from "search-cli/protocol.js" */

/** @typedef {Progress | {error: string, line: number} | {isLate: true}} Message */

/** The time limit for loading the code, and for each case. */
const SECONDS = 5;

/** The script of the frame. It starts the worker, and passes messages between it and the page. */
function relay() {
  onmessage = ({ data: source, ports: [page] }) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => page.postMessage(data);
    worker.onerror = (event) => {
      event.preventDefault();
      if (event.message) return page.postMessage({ error: event.message, line: event.lineno });
      // Firefox does not describe a worker's syntax error, so the frame parses the source itself.
      // The `throw` ensures that none of the source runs here.
      onerror = (error, _, line) => (page.postMessage({ error, line }), true);
      const text = `throw "The code could not be loaded.";${source}`;
      document.head.append(Object.assign(document.createElement("script"), { text }));
    };
    page.onmessage = ({ data }) => worker.postMessage(data);
  };
}

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; worker-src blob:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${relay})()</script>`;

const LOOKUPS = Object.values(EXERCISES)
  .flatMap((exercise) => exercise.functions)
  .map((name) => `${name}: () => ${name}`);
const LINE_OFFSET = `${harness}`.split("\n").length;
const PRELUDE = `(${harness})({${LOOKUPS}}, ${LINE_OFFSET});\n`;

/** An error that prevents the student's code from being marked. */
export class CodeError extends Error {
  /**
   * @param {string} message
   * @param {number} line The line of the student's code, or 0 if it is not known.
   */
  constructor(message, line = 0) {
    super(line > 0 ? `Line ${line}: ${message}` : message);
    this.line = line;
  }
}

/** One worker, with the student's code loaded into it. */
class Sandbox {
  #frame = element("iframe", { hidden: true, srcdoc: FRAME });
  #channel = new MessageChannel();
  /** @type {Message[]} */
  #inbox = [];
  #wake = () => {};

  /**
   * @param {string} code
   * @param {AbortSignal} signal
   */
  constructor(code, signal) {
    this.signal = signal;
    signal.onabort = () => this.#wake();
    this.#channel.port1.onmessage = ({ data }) => (this.#inbox.push(data), this.#wake());
    this.#frame.sandbox.add("allow-scripts");
    this.#frame.onload = () =>
      this.#frame.contentWindow?.postMessage(PRELUDE + code, "*", [this.#channel.port2]);
    document.body.append(this.#frame);
  }

  /**
   * Sends a request, and returns the first message that is not console output.
   * @type {(request: Job | "list" | null, output: string[]) => Promise<Message>}
   */
  async next(request, output) {
    if (request) this.#channel.port1.postMessage(request);
    const timer = setTimeout(
      () => (this.#inbox.push({ isLate: true }), this.#wake()),
      SECONDS * 1000,
    );
    try {
      for (;;) {
        this.signal.throwIfAborted();
        const message = this.#inbox.shift();
        if (message === undefined) await new Promise((resolve) => (this.#wake = () => resolve(0)));
        else if (Object(message).output !== undefined) output.push(`${Object(message).output}`);
        else if (message instanceof Object) return message;
      }
    } finally {
      clearTimeout(timer);
    }
  }

  close() {
    this.#channel.port1.close();
    this.#frame.remove();
  }
}

/** @param {{error: string, line: number}} message */
const loadError = ({ error, line }) =>
  new CodeError(`${error}`.replace(/^Uncaught /, ""), Math.max(0, line - LINE_OFFSET));

/**
 * Loads the code, and returns the names of the exercises' functions that it defines.
 * @type {(code: string, signal: AbortSignal) => Promise<string[]>}
 */
export async function definedFunctions(code, signal) {
  const sandbox = new Sandbox(code, signal);
  try {
    const message = await sandbox.next("list", []);
    if ("defined" in message) return message.defined;
    if ("error" in message) throw loadError(message);
    throw new CodeError(
      `Your code was still loading after ${SECONDS} s, and was stopped. Look for an endless loop outside your function.`,
    );
  } finally {
    sandbox.close();
  }
}

/**
 * Runs a function on each case in turn. It gives up when `maxUnfinished` runs have run out of time
 * or memory. The result has each attempt, and the console output of each.
 * @type {(code: string, job: Job, maxUnfinished: number, signal: AbortSignal) =>
 * Promise<{attempts: Attempt[], outputs: string[][]}>}
 */
export async function runCases(code, job, maxUnfinished, signal) {
  /** @type {{attempts: Attempt[], outputs: string[][]}} */
  const { attempts, outputs } = { attempts: [], outputs: [] };
  const isDone = () => attempts.length === job.cases.length;
  // A worker that has run out of time or memory is replaced.
  for (let unfinished = 0; unfinished < maxUnfinished && !isDone(); unfinished++) {
    const sandbox = new Sandbox(code, signal);
    try {
      await sandbox.next("list", []);
      /** @type {Job | null} */
      let request = { ...job, cases: job.cases.slice(attempts.length) };
      for (let isHealthy = true; isHealthy && !isDone(); request = null) {
        const message = await sandbox.next(request, (outputs[attempts.length] = []));
        if ("error" in message) throw loadError(message);
        const timedOut = { ending: { timedOut: { seconds: SECONDS } }, calls: [], expansions: 0 };
        attempts.push("attempt" in message ? message.attempt : timedOut);
        isHealthy = "attempt" in message && !("outOfMemory" in message.attempt.ending);
      }
    } finally {
      sandbox.close();
    }
  }
  return { attempts, outputs };
}
