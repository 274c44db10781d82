// The two places where the engines may be. Each takes a question and gives an answer, as JSON.

/** @typedef {(question: string, signal: AbortSignal) => Promise<string>} Backend */

/** The command that served this page. It drops a search whose request is aborted. @type {Backend} */
async function askServer(question, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch("ask", { method: "POST", headers, body: question, signal }).catch(
    () => {
      throw new Error("The playground's command does not answer. Is it still running?");
    },
  );
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/**
 * WebAssembly in a worker. A search cannot be interrupted, so it ends with its worker.
 * @returns {Backend}
 */
function workerBackend() {
  /** @type {Worker | undefined} */
  let idle;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiling;
  const compile = async () => {
    try {
      return await WebAssembly.compile(await (await fetch("engines.wasm")).arrayBuffer());
    } catch {
      compiling = undefined;
      throw new Error("engines.wasm did not load. It must lie beside this page, on a web server.");
    }
  };
  return async (question, signal) => {
    const module = await (compiling ??= compile());
    signal.throwIfAborted();
    const worker = idle ?? new Worker("worker.js");
    idle = undefined;
    return new Promise((resolve, reject) => {
      /** @param {string} cause */
      const end = (cause) => (worker.terminate(), reject(new Error(cause)));
      signal.onabort = () => end("It was stopped.");
      worker.onerror = () => end("The engines failed, or worker.js did not load.");
      worker.onmessage = ({ data }) => {
        [idle, signal.onabort] = [worker, null];
        resolve(data);
      };
      worker.postMessage({ module, question });
    });
  };
}

/** A search is waited for this many milliseconds before it is dropped for a newer one, or is called slow. */
const PATIENCE = 200;

/** Keeps one question under way at a time, and answers only the latest. */
class Asker {
  #backend = PROGRAM.hasWorker ? workerBackend() : askServer;
  /** @type {{control: AbortController, isSlow: boolean} | undefined} */
  #current;
  /** @type {string | undefined} */
  #next;

  /** @param {{answer: (answer: Answer) => void, slow: () => void}} on */
  constructor(on) {
    this.on = on;
  }

  /** @param {string} question */
  ask(question) {
    this.#next = question;
    if (!this.#current) this.#work();
    else if (this.#current.isSlow) this.stop();
  }

  stop() {
    this.#current?.control.abort();
  }

  async #work() {
    for (let question; (question = this.#next);) {
      const current = { control: new AbortController(), isSlow: false };
      [this.#current, this.#next] = [current, undefined];
      const timer = setTimeout(() => {
        current.isSlow = true;
        if (this.#next) this.stop();
        else this.on.slow();
      }, PATIENCE);
      const answer = await this.#answer(question, current.control.signal);
      clearTimeout(timer);
      this.#current = undefined;
      if (!this.#next) return this.on.answer(answer);
    }
  }

  /** @type {(question: string, signal: AbortSignal) => Promise<Answer>} */
  async #answer(question, signal) {
    try {
      if (new Blob([question]).size > PROGRAM.mostBytes)
        throw new Error("The text is larger than the playground's limit of 1 MB.");
      return JSON.parse(await this.#backend(question, signal));
    } catch (fault) {
      return [
        {
          error: signal.aborted ? "You stopped the search." : /** @type {Error} */ (fault).message,
        },
        [],
      ];
    }
  }
}
