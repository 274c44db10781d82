// Rewrites messages for the page. The backend shares its messages with the command line, so they
// name flags such as `--from`. The page has a control for each flag instead.

/** @import { Flag } from "search-cli/protocol.js" */

/** The controls of the algorithm picker, by the flag that each replaces. */
const PICKER = new Map([
  ["algo", "the algorithm menu"],
  ["heuristic", "the heuristic menu"],
  ["weight", "the “weight” field"],
  ["width", "the “width” field"],
]);

/** Text in double quotes, which comes from the user and must stay as it is. */
const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
const FLAG = /(?<![\w-])--([a-zA-Z][\w-]*)/.source;
/** The words that follow a flag in a sentence, and that are therefore not its value. */
const PROSE = "and|are|as|by|can|cannot|does|for|gives|has|if|in|instead|is|must|names|needs|nor|or|reads|takes|to|with"; // prettier-ignore
const VALUE = `(?!(?:${PROSE})\\b|--)('.'|(?:${QUOTED}|[^\\s"])*(?:${QUOTED}|[^\\s",.;:)]))`;
const MENTION = new RegExp(`${QUOTED}|(\\bgive )?${FLAG}(?: ${VALUE})?`, "g");
/** A clause of a message, with the punctuation that comes before it. */
const CLAUSE = new RegExp(`(?:^|, or |[;:.] | \\()(?:${QUOTED}|(?!, or |[;:.] | \\().)*`, "gs");

/**
 * Returns the names of the flags that a message mentions.
 * @param {string} message
 */
export const flagsIn = (message) =>
  [...message.matchAll(MENTION)].flatMap((match) => match[2] ?? []);

/** @param {Flag} flag */
function describeControl({ name, isSwitch, choices, isFormatOption }) {
  const kind = isSwitch ? "checkbox" : choices.length > 0 ? "menu" : "field";
  return `the “${name}” ${kind}${isFormatOption ? " under “Input format”" : ""}`;
}

/**
 * Replaces each flag in a message with the name of its control. Advice about a flag that has no
 * control, such as `--file`, is removed, because the user cannot follow it.
 * @param {string} message
 * @param {Flag[]} flags The flags that have a control.
 * @param {string} [typed] The user's own text. A word from it is not mistaken for a flag.
 */
export function nameControls(message, flags, typed = "") {
  /** @param {string} name */
  const findFlag = (name) => flags.find((flag) => flag.name === name);
  /** @param {string} name */
  const isMissing = (name) => !findFlag(name) && !PICKER.has(name) && !typed.includes(`--${name}`);
  // The place of an error and the clause after it state the cause, so they are always kept.
  const causeOffset = /^(?:--|the text)[^:]*(?=: )/.exec(message)?.[0].length ?? 0;
  const usable = message.replace(CLAUSE, (clause, offset) =>
    offset > causeOffset && flagsIn(clause).some(isMissing) ? "" : clause,
  );
  const rewritten = usable.replace(MENTION, (mention, give = "", name, value) => {
    if (!name) return mention;
    const flag = findFlag(name);
    const control = flag ? describeControl(flag) : PICKER.get(name);
    const rest = value ? ` ${value}` : "";
    if (!control) return isMissing(name) ? `${give}the “${name}” setting${rest}` : mention;
    if (flag?.isSwitch) return `${give && "select "}${control}${rest}`;
    if (!value) return `${give && "use "}${control}`;
    const shown = value === "' '" ? "a space" : `“${value.replace(/^'(.)'$/, "$1")}”`;
    return `${give && "put "}${shown} in ${control}`;
  });
  return message.startsWith("--") ? rewritten.replace(/^the/, "The") : rewritten;
}
