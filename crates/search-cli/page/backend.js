// Sends questions to a backend, which is either the local server or a WebAssembly worker. Questions
// and answers are JSON.

import { formatBytes } from "search-trace/format.js";
import { PAGE_DATA } from "search-cli/protocol.js";

/** @import { Answer } from "search-cli/protocol.js" */

/** @typedef {(question: string, signal: AbortSignal) => Promise<string>} Backend */

/**
 * Asks the server that served this page. The server cancels a search when its request is aborted.
 * @type {Backend}
 */
async function askServer(question, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("ask", { method: "POST", headers, body: question, signal }).catch(
    () => {
      throw new Error(
        "The playground's server did not respond. Check that the command is still running.",
      );
    },
  );
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/**
 * Creates a backend that runs WebAssembly in a worker. A running search cannot be interrupted, so
 * the backend cancels it by terminating the worker.
 * @returns {Backend}
 */
function workerBackend() {
  /** @type {Worker | undefined} */
  let idleWorker;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiling;
  const compile = async () => {
    try {
      return await WebAssembly.compile(await (await fetch("engines.wasm")).arrayBuffer());
    } catch {
      compiling = undefined;
      throw new Error(
        "engines.wasm could not be loaded. It must be in the same folder as this page, on a web server.",
      );
    }
  };
  return async (question, signal) => {
    const module = await (compiling ??= compile());
    signal.throwIfAborted();
    const worker = idleWorker ?? new Worker("worker.js");
    idleWorker = undefined;
    return new Promise((resolve, reject) => {
      /** @param {string} cause */
      const fail = (cause) => (worker.terminate(), reject(new Error(cause)));
      signal.onabort = () => fail("The search was stopped.");
      worker.onerror = () => fail("The search crashed, or worker.js could not be loaded.");
      worker.onmessage = ({ data }) => {
        [idleWorker, signal.onabort] = [worker, null];
        resolve(data);
      };
      worker.postMessage({ module, question });
    });
  };
}

/**
 * After this many milliseconds, a search counts as slow. A slow search is cancelled if a newer
 * question is waiting.
 */
const SLOW_MILLISECONDS = 200;

/** Sends one question at a time, and reports only the answer to the latest question. */
export class QuestionQueue {
  #backend = PAGE_DATA.hasWorker ? workerBackend() : askServer;
  /** @type {{controller: AbortController, isSlow: boolean} | undefined} */
  #current;
  /** @type {string | undefined} */
  #next;

  /** @param {{answer: (answer: Answer) => void, slow: () => void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
  }

  /** @param {string} question */
  ask(question) {
    this.#next = question;
    if (!this.#current) this.#sendPending();
    else if (this.#current.isSlow) this.stop();
  }

  stop() {
    this.#current?.controller.abort();
  }

  async #sendPending() {
    for (let question; (question = this.#next);) {
      const current = { controller: new AbortController(), isSlow: false };
      [this.#current, this.#next] = [current, undefined];
      const timer = setTimeout(() => {
        current.isSlow = true;
        this.listeners.slow();
        if (this.#next) this.stop();
      }, SLOW_MILLISECONDS);
      const answer = await this.#send(question, current.controller.signal);
      clearTimeout(timer);
      this.#current = undefined;
      if (!this.#next) return this.listeners.answer(answer);
    }
  }

  /** @type {(question: string, signal: AbortSignal) => Promise<Answer>} */
  async #send(question, signal) {
    /** @type {(message: string, canRetry: boolean) => Answer} */
    const failure = (message, canRetry) => [
      { error: { message, canRetry }, runs: [], notes: [] },
      [],
    ];
    const limit = PAGE_DATA.maxQuestionBytes;
    if (new Blob([question]).size > limit)
      return failure(
        `The text is larger than the playground's limit of ${formatBytes(limit)}.`,
        false,
      );
    try {
      return JSON.parse(await this.#backend(question, signal));
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      return failure(signal.aborted ? "You stopped the search." : message, true);
    }
  }
}
