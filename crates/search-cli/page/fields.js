// The controls that any puzzle has: its text, and its flags.

/**
 * Replaces an element's children, and keeps the focus and the caret on the control of the same name.
 * A first child that is there already is left alone, with any pointer that it has captured.
 * @type {(root: Element, children: (Node | string)[]) => void}
 */
function redraw(root, children) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const caret = focused instanceof HTMLInputElement ? focused.selectionStart : null;
  const first = root.firstChild;
  if (first === children[0]) {
    while (first.nextSibling) first.nextSibling.remove();
    first.after(...children.slice(1));
  } else root.replaceChildren(...children);
  if (!focused || focused.isConnected) return;
  const controls = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[name]:enabled")]);
  const heir = controls.find((made) => made.getAttribute("name") === focused.getAttribute("name"));
  (heir ?? controls.at(-1))?.focus({ preventScroll: true });
  if (heir instanceof HTMLInputElement && caret !== null) heir.setSelectionRange(caret, caret);
}

/**
 * A button. Its name is what a screen reader says.
 * @type {(text: string, onclick: () => void, name?: string) => HTMLButtonElement}
 */
const button = (text, onclick, name = text) =>
  element("button", { name, ariaLabel: name, onclick }, text);

/** @type {(...children: (Node | string)[]) => HTMLElement} */
const row = (...children) => element("div", { className: "row" }, ...children);

/** @type {(name: string, options: string[], value: string, choose: (value: string) => void) => HTMLSelectElement} */
function menu(name, options, value, choose) {
  const items = [...new Set([...options, value])].map(
    (option) => new Option(option || "default", option),
  );
  const made = element("select", { name, ariaLabel: name }, ...items);
  made.value = value;
  made.onchange = () => choose(made.value);
  return made;
}

/** @type {(name: string, value: string, type: (value: string) => void) => HTMLInputElement} */
function textField(name, value, type) {
  const made = element("input", {
    name,
    ariaLabel: name,
    value,
    spellcheck: false,
    autocapitalize: "off",
  });
  made.oninput = () => type(made.value);
  return made;
}

/**
 * The flags with some changed. An empty one is left out.
 * @type {(flags: Record<string, string>, changes: Record<string, string>) => Record<string, string>}
 */
const withFlags = (flags, changes) =>
  Object.fromEntries(Object.entries({ ...flags, ...changes }).filter(([, value]) => value));

/** The fields for a puzzle's flags. */
class FlagFields {
  root = part("#flags");

  /**
   * @param {Setup} setup
   * @param {Flag[]} flags
   * @param {Edit} edit
   */
  show(setup, flags, edit) {
    let current = setup.flags;
    /** @param {Flag} flag */
    const field = ({ name, help, isSwitch, choices }) => {
      const value = setup.flags[name] ?? "";
      /** @type {(value: string, isOngoing?: boolean) => void} */
      const set = (value, isOngoing) =>
        edit({ flags: (current = withFlags(current, { [name]: value })) }, isOngoing);
      const onchange = () => set(value ? "" : "true");
      const control = isSwitch
        ? element("input", { name, type: "checkbox", checked: value === "true", onchange })
        : choices.length > 0
          ? menu(name, ["", ...choices], value, set)
          : textField(name, value, (value) => set(value, true));
      return element("label", { title: help }, name, control);
    };
    const [usual, rare] = [false, true].map((isRare) =>
      flags.filter((flag) => flag.isRare === isRare).map(field),
    );
    const open = this.root.querySelector("details")?.open;
    const more = element(
      "details",
      { open },
      element("summary", {}, "How the text is read"),
      ...rare,
    );
    redraw(this.root, rare.length > 0 ? [...usual, more] : usual);
  }
}

/** The box for an instance's text, with numbered lines of which one may be at fault. */
class TextBox {
  root = part("#text", document, HTMLDetailsElement);
  #area = part("#source", document, HTMLTextAreaElement);
  #numbers = part("ol", this.root);

  /** @param {Edit} edit */
  constructor(edit) {
    this.#area.oninput = () => edit({ text: this.#area.value }, true);
    this.#area.onscroll = () => (this.#numbers.style.top = `${-this.#area.scrollTop}px`);
  }

  /** @type {(text: string, puzzle: Puzzle, isBeside: boolean) => void} */
  show(text, puzzle, isBeside) {
    this.root.hidden = !puzzle.text;
    this.root.classList.toggle("lines", Boolean(puzzle.text?.isFile));
    const name = isBeside ? `Or type the ${puzzle.text?.name}` : `The ${puzzle.text?.name}`;
    // A long text would push the engines out of sight.
    if (part("summary", this.root).textContent !== name && document.activeElement !== this.#area)
      this.root.open = !(isBeside && puzzle.text?.isFile);
    part("summary", this.root).textContent = name;
    part("small", this.root).textContent =
      puzzle.text?.help.replace(/[;,] (or )?- for standard input/, "") ?? "";
    if (this.#area.value !== text) this.#area.value = text;
    const lines = text.split("\n").length;
    this.#area.rows = puzzle.text?.isFile ? clamp(lines + 1, 4, 14) : clamp(lines, 1, 6);
    if (this.#numbers.children.length !== lines)
      this.#numbers.replaceChildren(
        ...Array.from({ length: Math.min(lines, 5000) }, () => element("li")),
      );
  }

  /** Marks the line that a message names, if any. @param {string} message */
  blame(message) {
    const line = Number(/^the text, line (\d+)/.exec(message)?.[1]);
    [...this.#numbers.children].forEach((item, at) =>
      item.classList.toggle("faulty", at + 1 === line),
    );
    this.#area.ariaInvalid = line ? "true" : null;
    this.root.open ||= line > 0;
    if (line && document.activeElement !== this.#area)
      this.#area.scrollTop = (line - 2) * this.#numbers.children[0].clientHeight;
  }
}
