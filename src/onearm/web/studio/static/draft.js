// The text that is being edited, its history, and the file that it came from.
// Every action waits its turn, so each starts from the text that the one before it left.

import { complain, post, wordsOf } from "./server.js";

/** @import {Fault, Key, Outline} from "./server.js" */
/** @typedef {{text: string, version: string, workbooks: string}} OnDisk */
/** @typedef {{outline: Outline, job: string, fault?: Fault, keeps_work?: boolean}} Answer */

const BURST_MS = 1000; // Edits to one field that come closer than this are undone together.

export const draft = {
  text: "",
  /** @type {string | null} */ betMode: null,
  /** @type {string[]} */ past: [],
  /** @type {string[]} */ future: [],
  /** @type {OnDisk} */ saved: { text: "", version: "", workbooks: "" },
  /** @type {Outline | undefined} */ savedOutline: undefined,
  /** @type {OnDisk | null} A version on disk that clashes with edits here. */ newer: null,
  /** @type {(answer: Answer, typedIn?: HTMLElement) => void} */ onEdit: () => {},
  /** @type {(field: HTMLElement, words: string) => void} */ onRefusal: () => {},
  onTurn: () => {},
};

let turns = Promise.resolve();
/** @type {Map<Element, () => Promise<void>>} The latest typing in each field that is yet to go. */
const waiting = new Map();
/** @type {{field?: Element, at: number}} */
let lastTyped = { at: 0 };

/** @param {() => Promise<unknown>} action */
export function inTurn(action) {
  turns = turns
    .then(action)
    .catch((error) => complain(wordsOf(error)))
    .then(() => draft.onTurn())
    .catch(reportError);
  return turns;
}

/** @param {Element} field  Whether it holds typing that a redraw would lose. */
export const isAhead = (field) => waiting.has(field);

export const isEdited = () => draft.text !== draft.saved.text || waiting.size > 0;

/** @type {(path: string, more?: object) => Promise<any>} A question about the draft as it is. */
export const ask = (path, more) =>
  post(path, { text: draft.text, bet_mode: draft.betMode, ...more });

/**
 * @param {{text?: string, changes?: [Key, string][], keeps_work?: boolean,
 *   bet_mode?: string | null}} edit
 * @param {{typedIn?: HTMLElement, history?: string[]}} how  `history` is where the old text goes.
 */
async function send(edit, { typedIn, history } = {}) {
  const answer = await ask("edit", edit);
  if (history) history.push(draft.text);
  else if (answer.text !== draft.text) {
    const isBurst = typedIn && typedIn === lastTyped.field && Date.now() - lastTyped.at < BURST_MS;
    if (draft.text && !isBurst) draft.past.push(draft.text);
    draft.future = [];
  }
  if (!typedIn || answer.text !== draft.text) lastTyped = { field: typedIn, at: Date.now() };
  draft.text = answer.text;
  if (answer.outline) draft.betMode = answer.outline.bet_mode;
  if (draft.text === draft.saved.text) draft.savedOutline = answer.outline;
  complain("");
  draft.onEdit({ ...edit, ...answer }, typedIn);
}

/**
 * It goes at once if the server is free. Otherwise later typing in the field takes its place.
 * @param {HTMLElement} field
 * @param {{text: string} | {changes: [Key, string][]}} edit
 */
export function type(field, edit) {
  if (!waiting.has(field)) {
    inTurn(async () => {
      const latest = waiting.get(field);
      waiting.delete(field);
      await latest?.();
    });
  }
  waiting.set(field, () => send(edit, { typedIn: field }).catch(refusedAt(field)));
}

/** @type {(field: HTMLElement, changes: [Key, string][]) => void} These may be to other fields. */
export const paste = (field, changes) => inTurn(() => send({ changes }).catch(refusedAt(field)));

/** @type {(field: HTMLElement) => (error: unknown) => void} */
const refusedAt = (field) => (error) => draft.onRefusal(field, wordsOf(error));

/** @param {string} text */
export const replaceText = (text) => inTurn(() => send({ text }));

export const refresh = () => inTurn(() => send({}));

/** @param {string | null} mode */
export const chooseBet = (mode) => inTurn(() => send({ bet_mode: mode }));

/** @param {"past" | "future"} toward */
export function travel(toward) {
  inTurn(async () => {
    const text = draft[toward].at(-1);
    if (text === undefined) return;
    await send({ text }, { history: toward === "past" ? draft.future : draft.past });
    draft[toward].pop();
  });
}

export function save() {
  inTurn(async () => {
    const { version } = await ask("save", { version: draft.saved.version });
    draft.saved = { ...draft.saved, text: draft.text, version };
    await send({ keeps_work: true });
  });
}

/** @param {OnDisk} file */
async function take(file) {
  const before = draft.saved;
  draft.saved = file;
  await send({ text: file.text }).catch((error) => {
    draft.saved = before; // It has not been seen, so it must not be saved over.
    throw error;
  });
  draft.newer = null;
}

export const takeNewer = () => inTurn(async () => draft.newer && take(draft.newer));

/**
 * Follows the disk, unless that would lose edits.
 * @param {(file: {name: string, is_bundled: boolean}) => void} show
 */
export function look(show) {
  return inTurn(async () => {
    const file = await ask("look");
    show(file);
    const isNew = file.version !== draft.saved.version;
    const isSafe = !isEdited() || (file.text === draft.text && !waiting.size);
    draft.newer = isNew && !isSafe ? file : null;
    if (isNew && isSafe) await take(file);
    else if (file.workbooks !== draft.saved.workbooks) {
      draft.saved.workbooks = file.workbooks;
      await send({});
    }
  });
}
