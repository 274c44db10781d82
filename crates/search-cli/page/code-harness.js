// The code that runs in the student's worker. It calls the student's function and records what
// happens. It does not know the right answers: the crate `search-grade` does the marking.

/** @import { Attempt, Case, Ending, Graph } from "search-cli/protocol.js" */

/**
 * @typedef {{exercise: string, name: string, cases: Case[]}} Job
 * @typedef {{defined: string[]} | {attempt: Attempt} | {output: string}} Progress
 */

/**
 * The source text of this function is put in front of the student's code. So the function must not
 * use anything else from this module.
 * @param {Record<string, () => Function>} lookups Each returns the student's function of that name.
 * @param {number} lineOffset The number of lines that precede the student's code.
 */
export function harness(lookups, lineOffset) {
  /** An estimate of the memory that one run may allocate, in units of about eight bytes. */
  const MAX_ALLOCATION = 120_000_000;
  const MAX_OUTPUT_LINES = 30;
  const send = /** @type {(progress: Progress) => void} */ (postMessage.bind(self));
  const { push } = Array.prototype;
  let [allocated, outputLines] = [0, 0];
  /**
   * The reason why the run was stopped. It stands even if the student's code catches the error.
   * @type {Ending | undefined}
   */
  let stopped;

  /** @param {unknown} error */
  function lineOf(error) {
    const frames = `${Object(error).stack}`.matchAll(/blob:\S*?:(\d+):\d+/g);
    return Array.from(frames, (frame) => Number(frame[1]) - lineOffset).find((line) => line > 0);
  }

  /** @param {"tooManyExpansions" | "outOfMemory"} reason */
  function stop(reason) {
    const error = new RangeError("The run was stopped.");
    stopped ??= { [reason]: { line: lineOf(error) } };
    throw error;
  }

  // A worker cannot measure its heap, and one that fills it crashes. So the usual ways to grow a
  // collection keep an estimate.
  /** @type {(owner: any, method: string, size: (target: any, item: any) => number) => void} */
  function meter(owner, method, size) {
    const original = owner[method];
    owner[method] = function (/** @type {unknown[]} */ ...items) {
      allocated += size(this, items[items.length - 1]);
      if (allocated > MAX_ALLOCATION) stop("outOfMemory");
      return original.apply(this, items);
    };
  }
  /** @type {(target: unknown, item: any) => number} */
  const sizeOfItem = (_, item) => 8 + (Array.isArray(item) ? item.length : 0);
  meter(Array.prototype, "push", sizeOfItem);
  meter(Array.prototype, "unshift", sizeOfItem);
  meter(Set.prototype, "add", sizeOfItem);
  meter(Map.prototype, "set", sizeOfItem);
  meter(Array.prototype, "fill", (array) => array.length);
  meter(Object.getPrototypeOf(Int8Array.prototype), "fill", (array) => array.byteLength / 8);

  /** @param {unknown} value */
  function show(value) {
    const listed = value instanceof Set || value instanceof Map ? [...value] : value;
    try {
      return (typeof listed === "object" ? JSON.stringify(listed) : String(listed)).slice(0, 200);
    } catch {
      return "an object";
    }
  }
  /** @param {unknown} value */
  const quote = (value) =>
    typeof value === "string" ? `the string "${show(value)}"` : show(value);

  // LeetCode provides these two classes.
  /** @type {(this: object, val?: number, left?: object | null, right?: object | null) => void} */
  function TreeNode(val = 0, left = null, right = null) {
    Object.assign(this, { val, left, right });
  }
  class Queue {
    #front = 0;
    #items;
    /** @param {unknown[]} items */
    constructor(items = []) {
      this.#items = [...items];
    }
    static fromArray = (/** @type {unknown[]} */ items) => new Queue(items);
    enqueue = (/** @type {unknown} */ item) => (this.#items.push(item), this);
    dequeue = () => (this.isEmpty() ? null : this.#items[this.#front++]);
    push = this.enqueue;
    pop = this.dequeue;
    front = () => (this.isEmpty() ? null : this.#items[this.#front]);
    back = () => (this.isEmpty() ? null : this.#items.at(-1));
    size = () => this.#items.length - this.#front;
    isEmpty = () => this.size() === 0;
    toArray = () => this.#items.slice(this.#front);
  }
  Object.assign(self, { TreeNode, Queue, module: { exports: {} } });
  console.log = (...values) => {
    if (outputLines++ < MAX_OUTPUT_LINES) send({ output: values.map(show).join(" ") });
  };

  /** @param {(number | null)[]} items A tree in level order. */
  function buildTree(items) {
    const nodes = items.map((value) =>
      value === null ? null : Reflect.construct(TreeNode, [value]),
    );
    nodes.filter(Boolean).forEach((node, rank) => {
      [node.left, node.right] = [nodes[2 * rank + 1] ?? null, nodes[2 * rank + 2] ?? null];
    });
    return nodes[0] ?? null;
  }

  /**
   * Returns the arguments of a search function. Its callbacks record their calls in `attempt`.
   * @type {(exercise: string, graph: Graph, limits: Case, attempt: Attempt) => unknown[]}
   */
  function searchArguments(exercise, { states, moves, goals, estimates }, limits, attempt) {
    const indices = new Map(states.map((state, index) => [state, index]));
    const goalSet = new Set(goals);
    /** @type {string[][]} */
    const sources = states.map(() => []);
    moves.forEach((list, from) => list.forEach(({ to }) => sources[to].push(states[from])));

    /** @type {(state: any, callback: string) => number} */
    function indexOf(state, callback) {
      const index = indices.get(state);
      if (index !== undefined) return index;
      throw new TypeError(`${callback} was given ${quote(state)}, which is not a state`);
    }
    /** @type {(kind: string, index: number) => number} */
    function record(kind, index) {
      if (kind !== "g" && ++attempt.expansions > limits.maxExpansions) stop("tooManyExpansions");
      if (attempt.calls.length < limits.maxRecorded) push.call(attempt.calls, [kind, index]);
      return index;
    }
    /** @param {unknown} state */
    const successors = (state) =>
      moves[record("s", indexOf(state, "successors"))].map(({ to, cost }) =>
        exercise === "astar" ? [states[to], cost] : states[to],
      );
    /** @param {unknown} state */
    const predecessors = (state) => [...sources[record("p", indexOf(state, "predecessors"))]];
    /** @param {unknown} state */
    function isGoal(state) {
      const index = indexOf(state, "isGoal");
      if (goalSet.has(index)) record("g", index);
      return goalSet.has(index);
    }
    /** @param {unknown} state */
    const heuristic = (state) => estimates[indexOf(state, "heuristic")];

    if (exercise === "bidirectional")
      return [states[0], states[goals[0]], successors, predecessors];
    return [states[0], successors, isGoal, ...(exercise === "astar" ? [heuristic] : [])];
  }

  /** @type {(job: Job, testCase: Case) => Attempt} */
  function run({ exercise, name }, testCase) {
    [allocated, outputLines, stopped] = [0, 0, undefined];
    /** @type {Attempt} */
    const attempt = { ending: {}, calls: [], expansions: 0 };
    const { graph, board, lock, tree } = testCase.input;
    const args = graph
      ? searchArguments(exercise, graph, testCase, attempt)
      : lock
        ? [lock.deadends, lock.target]
        : [board ?? buildTree(tree ?? [])];
    try {
      const value = lookups[name]()(...args);
      const number = typeof value === "bigint" ? Number(value) : value;
      attempt.ending = Number.isFinite(number)
        ? { returned: number }
        : { returnedOther: quote(value) };
    } catch (error) {
      const message = error instanceof Error ? show(`${error}`) : quote(error);
      attempt.ending = { threw: { message, line: lineOf(error) } };
    }
    allocated = 0;
    return { ...attempt, ending: stopped ?? attempt.ending };
  }

  /** @param {string} name */
  function isDefined(name) {
    try {
      return typeof lookups[name]() === "function";
    } catch {
      return false;
    }
  }

  // Messages arrive only after the student's code has been loaded.
  addEventListener("message", (/** @type {MessageEvent<Job | "list">} */ { data }) => {
    if (data === "list") send({ defined: Object.keys(lookups).filter(isDefined) });
    else for (const testCase of data.cases) send({ attempt: run(data, testCase) });
  });
}
