// What the tabs share: fields of numbers, pasting, symbols' pictures, and errors at their place.

import { address } from "../../static/js/api.js";
import { byId, html } from "../../static/js/dom.js";
import { draft, isAhead } from "./draft.js";

/** @type {HTMLElement | undefined} */
let refused;

/** @param {string} change */
export const direction = (change) => ({ "+": "up", "-": "down" })[change.charAt(0)] ?? "";

/** @param {string} words */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @type {(name: Node | string, cells: (Node | string)[][]) => HTMLElement} */
export const tableRow = (name, cells) =>
  html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((x) => html("td", {}, ...x)));

/** @param {string[]} names */
export const tableHead = (names) =>
  html("tr", { class: "head" }, ...names.map((name) => html("th", { scope: "col" }, name)));

/**
 * Fills an element afresh only when its shape changes, so that the cursor and the scroll stay.
 * @param {HTMLElement} element
 * @param {unknown} shape
 * @param {() => Node[]} make
 */
export function shaped(element, shape, make) {
  if (shapes.get(element) !== JSON.stringify(shape)) element.replaceChildren(...make());
  shapes.set(element, JSON.stringify(shape));
}
/** @type {WeakMap<Element, string>} */
const shapes = new WeakMap();

/**
 * The arrow keys step its last digit, or with Shift the one before.
 * @param {string} label
 * @param {"input" | "change"} when  it is taken: at each key, or on Enter and on leaving it.
 * @param {(field: HTMLInputElement) => void} take
 */
export function numberField(label, when, take) {
  const field = html("input", { inputmode: "decimal", autocomplete: "off", "aria-label": label });
  field.addEventListener(when, () => take(field));
  field.addEventListener("keydown", (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const places = field.value.split(".")[1]?.length ?? 0;
    const value = Number(field.value.replaceAll(",", ""));
    if (!sign || Number.isNaN(value)) return;
    event.preventDefault();
    const step = (event.shiftKey ? 10 : 1) / 10 ** places;
    field.value = Math.max(value + sign * step, 0).toFixed(places);
    take(field);
  });
  return field;
}

/**
 * @param {HTMLInputElement} field
 * @param {number} value
 * @param {number | undefined} saved
 * @param {Element} [typedIn]
 */
export function showNumber(field, value, saved, typedIn) {
  if (field !== typedIn && !isAhead(field)) field.value = String(value);
  const isChanged = Boolean(draft.savedOutline) && value !== saved;
  field.classList.toggle("changed", isChanged);
  field.classList.toggle("zero", !value);
  field.title = isChanged ? `Saved: ${saved ?? "none"}` : "";
}

/** @param {ClipboardEvent} event  Its rows of cells, if it comes from a spreadsheet. */
export function pastedRows(event) {
  const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/[\r\n]+$/, "");
  return text.split(/\r?\n/).map((line) => line.split("\t").map((cell) => cell.trim()));
}

/** @param {string} symbol  The style that draws its picture, or else a colour of its own. */
export function faceOf(symbol) {
  const isIt = (/** @type {{symbol: string}} */ x) => x.symbol.toLowerCase() === name;
  const name = symbol.toLowerCase();
  const { image, color } = draft.savedOutline?.faces.find(isIt) ?? {};
  const hue = [...name].reduce((sum, letter) => (sum * 31 + 47 * letter.charCodeAt(0)) % 360, 0);
  const tone = color ?? (/^[a-z]+$/.test(name) && CSS.supports("color", name) && name);
  const dot = `radial-gradient(closest-side, ${tone || `hsl(${hue} 70% 62%)`} 52%, #0000 60%)`;
  const picture = image && address(`/studio/images/${encodeURIComponent(image)}`);
  return { class: "face", "--face": picture ? `url("${picture}")` : dot };
}

/** @param {string} name  With its picture, if it is a symbol of the game. */
export function named(name) {
  const isSymbol = draft.savedOutline?.strips.some((set) =>
    set.counts.some((counts) => Object.hasOwn(counts, name)),
  );
  return html("span", isSymbol && Number.isNaN(Number(name)) ? faceOf(name) : {}, name);
}

/**
 * Marks a field, and gives the reason just below it. With no field, it clears the mark.
 * @param {HTMLElement} [field]
 * @param {string} [words]
 */
export function showRefusal(field, words = "") {
  refused?.removeAttribute("aria-invalid");
  field?.setAttribute("aria-invalid", "true");
  refused = field;
  byId("refusal").textContent = words;
  placeRefusal();
}

export const isRefused = () => Boolean(refused);

export function placeRefusal() {
  const bubble = byId("refusal");
  bubble.hidden = !refused?.offsetParent;
  if (!refused) return;
  const { left, top, bottom } = refused.getBoundingClientRect();
  let below = bottom;
  if (refused instanceof HTMLTextAreaElement) {
    const line = refused.value.slice(0, refused.selectionStart).split("\n").length;
    below = top + line * Number.parseFloat(getComputedStyle(refused).lineHeight);
  }
  bubble.style.left = `${Math.max(8, Math.min(left, innerWidth - bubble.offsetWidth - 8))}px`;
  bubble.style.top = `${Math.max(8, Math.min(below + 4, innerHeight - bubble.offsetHeight - 8))}px`;
}

document.addEventListener("scroll", placeRefusal, { capture: true });
