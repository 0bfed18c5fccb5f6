// One reel: a short tape of cells, fed from its strip at the top as it turns.

import { still, tween, wait } from "./clock.js";
import { html } from "./dom.js";

const ABOVE = 2; // cells out of sight above the window; one more is below it
const CELLS_A_SECOND = 19;
const SPIN_UP_MS = 300;
const BOUNCE_MS = 260;
const FALL_MS = 420;

/**
 * @param {number} value
 * @param {number} length
 */
const wrap = (value, length) => ((value % length) + length) % length;

export class Reel {
  #tape = html("div", { class: "tape" });
  element = html("div", { class: "reel" }, this.#tape);
  #top = 0;

  /**
   * @param {number} rows
   * @param {import("./tiles.js").Tiles} tiles
   */
  constructor(rows, tiles) {
    this.rows = rows;
    this.tiles = tiles;
  }

  /** The cells in the window, from the top. */
  get cells() {
    return [...this.#tape.children].slice(ABOVE, ABOVE + this.rows);
  }

  /** @param {string} symbol */
  #cell(symbol) {
    return html("div", { class: "cell" }, this.tiles(symbol));
  }

  /** @param {number} cells */
  #shift(cells) {
    this.#tape.style.transform = `translateY(calc(var(--cell) * ${cells.toFixed(4)}))`;
  }

  /**
   * @param {string[]} strip
   * @param {number} top  The stop on the top row.
   */
  rest(strip, top) {
    this.#top = top;
    const stops = Array.from({ length: ABOVE + this.rows + 1 }, (_, at) => top - ABOVE + at);
    this.#tape.replaceChildren(...stops.map((stop) => this.#cell(strip[wrap(stop, strip.length)])));
  }

  /**
   * Turns until `top` is on the top row. A short strip goes round a whole number of times; a long
   * one is spliced half way, at full speed.
   * @param {string[]} strip
   * @param {number} top
   * @param {number} ms
   */
  async spin(strip, top, ms) {
    if (still()) {
      await wait(ms);
      return this.rest(strip, top);
    }
    const from = this.#top;
    const usual = Math.max(Math.round((CELLS_A_SECOND * ms) / 1000), 2 * (this.rows + ABOVE + 1));
    const least = Math.round(usual * 0.75);
    const extra = wrap(from - top - least, strip.length);
    const distance = extra < usual * 0.75 ? least + extra : usual;
    const ramp = SPIN_UP_MS / ms;
    let fed = 0;
    await tween(ms, (share) => {
      const run = share < ramp ? share ** 2 / ramp / 2 : share - ramp / 2;
      const position = share < 1 ? (distance * run) / (1 - ramp / 2) : distance;
      while (fed < Math.floor(position)) {
        fed++;
        const stop = (fed < distance / 2 ? from : top + distance) - fed - ABOVE;
        this.#tape.lastElementChild?.remove();
        this.#tape.prepend(this.#cell(strip[wrap(stop, strip.length)]));
      }
      this.element.classList.toggle("turning", share > ramp / 2 && share < 1);
      this.#shift(position - fed);
    });
    this.#top = top;
  }

  async bounce() {
    if (still()) return;
    await tween(BOUNCE_MS, (t) => this.#shift(0.42 * Math.sin(2 * Math.PI * t) * (1 - t) ** 2));
  }

  /** @param {string[]} column */
  show(column) {
    for (const [row, cell] of this.cells.entries()) cell.replaceWith(this.#cell(column[row]));
  }

  /**
   * Shows the next column of a cascade, each symbol falling from where it was.
   * @param {string[]} column
   * @param {Set<number>} gone  The rows that burst.
   */
  async fall(column, gone) {
    this.show(column);
    if (still() || !gone.size) return;
    const kept = [...column.keys()].filter((row) => !gone.has(row));
    const drops = column.map((_, row) =>
      row < gone.size ? gone.size : row - kept[row - gone.size],
    );
    const cells = /** @type {HTMLElement[]} */ (this.cells);
    const draw = (/** @type {number} */ t) => {
      const height = t < 0.7 ? 1 - (t / 0.7) ** 2 : 0.06 * Math.sin((Math.PI * (1 - t)) / 0.3);
      for (const [row, cell] of cells.entries()) {
        cell.style.translate = `0 ${-100 * drops[row] * height}%`;
      }
    };
    draw(0);
    await tween(FALL_MS, draw);
  }
}
