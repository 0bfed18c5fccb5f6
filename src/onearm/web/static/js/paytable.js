// The pay table's glass, and the true return beside it.

import { byId, html } from "./dom.js";

/** @import {Entry, Game, PayTable, Return} from "./types.js" */

const MOST_FACES = 4; // in one term

export class PayGlass {
  /** @type {PayTable | null} */
  #table = null;
  #free = false;
  /** @type {string[]} */
  #lit = [];

  /**
   * @param {Game} game
   * @param {import("./tiles.js").Tiles} tiles
   */
  constructor(game, tiles) {
    this.wilds = game.symbols.filter(({ role }) => role === "wild");
    this.tiles = tiles;
    byId("base-mode").onclick = () => this.turnTo(false);
    byId("free-mode").onclick = () => this.turnTo(true);
  }

  /** @param {PayTable} table */
  show(table) {
    this.#table = table;
    byId("modes").hidden = !table.free;
    byId("credit-note").textContent = table.unit;
    byId("notes").replaceChildren(...table.notes.map((note) => html("li", {}, note)));
    this.turnTo(this.#free);
  }

  /** @param {boolean} free  Whether to show the table of the free spins. */
  turnTo(free) {
    this.#free = free;
    byId("base-mode").ariaPressed = String(!free);
    byId("free-mode").ariaPressed = String(free);
    const entries = (free && this.#table?.free) || this.#table?.base || [];
    const items = entries.flatMap((entry, index) => {
      const heading = html("li", { class: "heading" }, html("h3", {}, entry.heading));
      const fresh = entry.heading !== entries[index - 1]?.heading;
      return fresh ? [heading, this.#entry(entry)] : [this.#entry(entry)];
    });
    const wilds = this.wilds.map(({ name }) =>
      html(
        "li",
        { class: "entry wild" },
        html("span", { class: "term" }, this.tiles(name)),
        "Wild",
      ),
    );
    byId("awards").replaceChildren(...items, ...wilds);
    this.light(this.#lit);
  }

  /** @param {Entry} entry */
  #entry({ kind, name, terms, prizes }) {
    const faces = terms.map((symbols) =>
      symbols.length
        ? html(
            "span",
            { class: symbols.length > 1 ? "term several" : "term" },
            ...symbols.slice(0, MOST_FACES).map(this.tiles),
          )
        : html("span", { class: "term any" }, "any"),
    );
    const rows = prizes.map(({ award, when, pays }) =>
      html(
        "div",
        { class: "prize", "data-award": award },
        html("span", {}, when),
        html("b", {}, pays),
      ),
    );
    const wide = kind === "pattern" || prizes.some(({ when, pays }) => (when + pays).length > 12);
    return html(
      "li",
      { class: `entry ${kind}${wide ? " wide" : ""}`, title: name },
      html("span", { class: "terms", role: "img", "aria-label": name }, ...faces),
      html("div", { class: "prizes" }, ...rows),
    );
  }

  /** @param {string[]} awards */
  light(awards) {
    this.#lit = awards;
    const list = byId("awards");
    for (const prize of list.querySelectorAll(".prize")) {
      prize.classList.toggle("lit", awards.includes(prize.getAttribute("data-award") ?? ""));
    }
    // Only the list scrolls: on a phone, the page must stay on the reels.
    const entry = /** @type {HTMLElement | null} */ (list.querySelector(".entry:has(.lit)"));
    if (!entry) return;
    const lowest = entry.offsetTop + entry.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), entry.offsetTop);
  }
}

/** @param {Return} figure */
export function showReturn({ text, note }) {
  byId("return").textContent = text;
  byId("return-note").textContent = note;
}
