// The symbol counts of a set of strips, and what one more of each is worth.

import { byId, html } from "../../static/js/dom.js";
import { ask, draft, inTurn, type } from "./draft.js";
import * as fields from "./fields.js";
import { Follower } from "./server.js";

/** @import {Strips} from "./server.js" */
/** @typedef {{symbol: string, reel: number, points: number | null, margin?: number}} Worth */

const SAMPLED =
  "This game is sampled, so it takes one symbol at a time: click one of its counts. " +
  "A ± is a 95% interval, and grey is within it.";

const follower = new Follower();
const wanted = /** @type {HTMLInputElement} */ (byId("worth"));
/** @type {Strips} */
let set;
/** @type {string[]} */
let symbols = [];
let isAsked = false; // for the worths of this set, as it now is
let isSampled = false;
let first = "";

/** @type {(of: Strips | undefined, reel: number, symbol: string) => number} */
const count = (of, reel, symbol) =>
  new Map(Object.entries(of?.counts[reel] ?? {})).get(symbol) ?? 0;

/**
 * @param {Strips} latest
 * @param {Strips | undefined} saved
 * @param {Element} [typedIn]
 */
export function showCounts(latest, saved, typedIn) {
  const isOtherSet = set && set.title !== latest.title;
  set = latest;
  // In the order of the game's looks, which is its designer's. One that was removed keeps its row.
  const found = [...set.counts, ...(saved?.counts ?? [])].flatMap(Object.keys).sort();
  const looks = draft.savedOutline?.faces ?? [];
  symbols = [
    ...new Set([...looks.map((x) => x.symbol).filter((x) => found.includes(x)), ...found]),
  ];

  const table = byId("counts");
  fields.shaped(table, [set.key, set.reels.length, symbols, looks], rows);
  for (const [index, field] of [...table.querySelectorAll("input")].entries()) {
    const [symbol, reel] = [
      symbols[Math.floor(index / set.reels.length)],
      index % set.reels.length,
    ];
    fields.showNumber(field, count(set, reel, symbol), count(saved, reel, symbol), typedIn);
  }
  for (const [reel, cell] of [...table.querySelectorAll("tr:last-child td")].entries()) {
    cell.textContent = String(Object.values(set.counts[reel]).reduce((a, b) => a + b));
  }
  if (!isOtherSet) return;
  dimWorths();
  findWorths();
}

function rows() {
  const { key, reels } = set;
  /** @type {(symbol: string, reel: number) => Node[]} */
  const cell = (symbol, reel) => {
    // A count is not taken at each key, for 1 on the way to 12 would throw stops away.
    const field = fields.numberField(`Count of ${symbol}, ${reel + 1}`, "change", () =>
      type(field, { changes: [[[...key, reel, symbol], field.value]] }),
    );
    field.addEventListener("focus", () => turnTo(symbol));
    return [field, html("small")];
  };
  return [
    fields.tableHead(["Reel", ...reels.map((_, reel) => String(reel + 1))]),
    ...symbols.map((symbol) =>
      fields.tableRow(
        html("span", fields.faceOf(symbol), symbol),
        reels.map((_, reel) => cell(symbol, reel)),
      ),
    ),
    fields.tableRow(
      "Total",
      reels.map(() => []),
    ),
  ];
}

/** Those of an older version stay, dimmed, until they are replaced. */
export function dimWorths() {
  follower.cancel();
  isAsked = false;
  for (const each of byId("counts").querySelectorAll("small")) each.classList.add("stale");
}

/** That of the symbol with the cursor comes first. In a sampled game, it is the only one. */
export function findWorths() {
  inTurn(async () => {
    if (isAsked || !wanted.checked) return;
    const [asked, order] = [set, symbols.toSorted((a, b) => +(b === first) - +(a === first))];
    const { job } = await ask("worths", { key: set.key, symbols: order });
    void follower.follow(job, ({ status, found, error }) => {
      for (const worth of found?.worths ?? []) showWorth(worth);
      isSampled = found?.is_sampled ?? isSampled;
      const notes = [
        "In points of return.",
        isSampled && SAMPLED,
        status === "working" && "Working…",
      ];
      byId("worth-note").textContent = error ?? notes.filter(Boolean).join(" ");
    });
    isAsked = true;
    if (!wanted.checked || set !== asked) dimWorths();
  });
}

/** @param {string} symbol */
function turnTo(symbol) {
  if (isSampled && symbol !== first) isAsked = false;
  first = symbol;
  if (isSampled) findWorths();
}

/** @param {Worth} worth */
function showWorth({ symbol, reel, points, margin = 0 }) {
  const row = byId("counts").children[symbols.indexOf(symbol) + 1];
  const place = row.querySelectorAll("small")[reel];
  if (!place) return;
  const text = points === null ? "n/a" : `${points > 0 ? "+" : ""}${points.toFixed(2)}`;
  place.textContent = margin ? `${text} ±${margin.toFixed(margin < 1 ? 2 : 1)}` : text;
  place.className = Math.abs(points ?? 0) > margin ? fields.direction(text) : "";
}

wanted.addEventListener("change", () => {
  byId("tallies").classList.toggle("with-worths", wanted.checked);
  dimWorths();
  findWorths();
});
