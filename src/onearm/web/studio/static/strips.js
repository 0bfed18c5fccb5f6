// A set of strips as columns of text, which go to and from a spreadsheet.

import { byId, html } from "../../static/js/dom.js";
import { showCounts } from "./counts.js";
import { draft, isAhead, paste, type } from "./draft.js";
import { faceOf, pastedRows, shaped, showRefusal } from "./fields.js";
import { complain } from "./server.js";

/** @import {Strips} from "./server.js" */

const COPIED_MS = 1500;

const chooser = /** @type {HTMLSelectElement} */ (byId("set"));
/** @type {Strips[]} */
let sets = [];

const chosen = () => sets[chooser.selectedIndex];
const saved = () => draft.savedOutline?.strips.find((set) => set.title === chosen().title);
const columns = () => [...byId("reels").querySelectorAll("textarea")];

/**
 * @param {Strips[]} latest
 * @param {Element} [typedIn]
 */
export function showStrips(latest, typedIn) {
  const [titles, was] = [latest.map((set) => set.title), chooser.value];
  sets = latest;
  shaped(chooser, titles, () => titles.map((x) => new Option(x, x, false, x === was)));
  chooser.hidden = titles.length < 2;

  const { reels, spreadsheet } = chosen();
  byId("origin").textContent =
    spreadsheet && `These come from ${spreadsheet}. An edit here moves them into the game file.`;
  shaped(byId("reels"), reels.length, () => [html("pre"), ...reels.map((_, reel) => column(reel))]);
  for (const [reel, field] of columns().entries()) {
    if (field !== typedIn && !isAhead(field)) field.value = reels[reel].join("\n");
  }
  paint();
  showCounts(chosen(), saved(), typedIn);
}

/** Behind each column's text go the symbols' pictures, and marks on the stops that changed. */
function paint() {
  const reels = columns().map((field) => field.value.split("\n"));
  for (const [reel, field] of columns().entries()) {
    const [stops, was] = [reels[reel], saved()?.reels[reel] ?? reels[reel]];
    const behind = /** @type {HTMLElement} */ (field.previousElementSibling);
    shaped(behind, [stops, was, draft.savedOutline?.faces], () => {
      const marks = marksOf(stops, was);
      return stops.map((stop, index) => {
        const symbol = stop.trim().split(/[*:\s]/)[0];
        const line = html("div", symbol ? faceOf(symbol) : {}, stop);
        if (marks[index]) line.classList.add(marks[index]);
        return line;
      });
    });
  }
  const length = Math.max(...reels.map((stops) => stops.length));
  const numbers = Array.from({ length }, (_, stop) => `\n${stop}`);
  byId("reels").querySelector("pre")?.replaceChildren(numbers.join(""));
}

/**
 * For each stop, whether it is new or stands below a cut. Those further down have only moved.
 * @param {string[]} stops
 * @param {string[]} was
 */
function marksOf(stops, was) {
  let old = 0;
  return stops.map((stop, index) => {
    const surplus = () => stops.length - index - (was.length - old);
    const isGap = stop !== was[old] && surplus() < 0;
    while (stop !== was[old] && surplus() < 0) old++;
    const isNew = stop !== was[old];
    if (!isNew || surplus() <= 0) old++;
    return isNew ? "changed" : isGap ? "cut" : "";
  });
}

/** @param {number} reel */
function column(reel) {
  const name = `Reel ${reel + 1}`;
  const field = html("textarea", { wrap: "off", spellcheck: "false", "aria-label": name });
  field.addEventListener("input", () => {
    paint();
    type(field, { changes: [[[...chosen().key, reel], field.value]] });
  });
  field.addEventListener("paste", (event) => pasteReels(event, field, reel));
  const editor = html("div", { class: "editor" }, html("div", { "aria-hidden": "true" }), field);
  return html("label", {}, html("b", {}, name), editor);
}

/**
 * Several columns replace whole reels. One column goes in at the cursor, unless it has a heading.
 * @param {ClipboardEvent} event
 * @param {HTMLElement} field
 * @param {number} reel
 */
function pasteReels(event, field, reel) {
  const rows = pastedRows(event);
  const hasHead = rows.length > 1 && rows[0].every((cell) => /^(reel|r) ?\d+$/i.test(cell));
  const width = Math.max(...rows.map((row) => row.length));
  if (width < 2 && !hasHead) return;
  event.preventDefault();
  if (reel + width > chosen().reels.length) {
    return showRefusal(field, `${width} columns do not fit from here. Copy only the strips.`);
  }
  const strip = (/** @type {number} */ x) => rows.slice(Number(hasHead)).map((row) => row[x]);
  paste(
    field,
    Array.from({ length: width }, (_, x) => [[...chosen().key, reel + x], strip(x).join(" ")]),
  );
}

chooser.addEventListener("change", () => {
  showRefusal();
  showStrips(sets);
});

byId("copy").addEventListener("click", async () => {
  const { reels } = chosen();
  const length = Math.max(...reels.map((reel) => reel.length));
  const rows = Array.from({ length }, (_, stop) => reels.map((reel) => reel[stop] ?? ""));
  const lines = [reels.map((_, reel) => `Reel ${reel + 1}`), ...rows].map((row) => row.join("\t"));
  try {
    await navigator.clipboard.writeText(lines.join("\n"));
  } catch {
    return complain("The browser did not allow copying. Allow this page the clipboard.");
  }
  byId("copied").textContent = "Copied";
  setTimeout(() => byId("copied").replaceChildren(), COPIED_MS);
});
