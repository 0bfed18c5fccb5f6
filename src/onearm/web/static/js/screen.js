// The window: its reels, and the marks that a win puts on them.

import { still, tween, wait } from "./clock.js";
import { byId } from "./dom.js";
import { sparkle } from "./effects.js";
import { Reel } from "./reel.js";
import * as sounds from "./sounds.js";

/** @import {Cell, Game, Judged, Mode, Spin} from "./types.js" */

const SUSPENSE_MS = 900;

export class Screen {
  /**
   * @param {Game} game
   * @param {import("./tiles.js").Tiles} tiles
   */
  constructor(game, tiles) {
    this.labels = new Map(game.symbols.map(({ name, label }) => [name, label]));
    this.reels = game.base.strips.map((strip, index) => {
      const reel = new Reel(game.rows, tiles);
      reel.rest(strip, index * 3 - 1);
      return reel;
    });
    byId("reels").replaceChildren(...this.reels.map((reel) => reel.element));
    byId("reels").ariaLabel = "The reels";
  }

  /**
   * Turns the reels, and stops them from left to right.
   * @param {Mode} mode
   * @param {Spin} spin
   * @param {boolean} brisk
   */
  async spin(mode, spin, brisk) {
    const count = this.reels.length;
    const gap = still() ? 60 : Math.min(count <= 3 ? 380 : 170, 900 / count + 80);
    const held = (/** @type {number} */ index) => !still() && spin.suspense && index === count - 1;
    let time = (still() ? 300 : brisk ? 600 : 900) - gap;
    const times = this.reels.map((_, index) => (time += gap + (held(index) ? SUSPENSE_MS : 0)));
    sounds.whir(time / 1000);
    await Promise.all(
      this.reels.map(async (reel, index) => {
        await reel.spin(mode.strips[index], spin.tops[index], times[index]);
        reel.element.classList.remove("teasing");
        sounds.thunk((index + 0.5) / count);
        if (held(index + 1)) {
          this.reels[index + 1].element.classList.add("teasing");
          sounds.suspense((gap + SUSPENSE_MS) / 1000);
        }
        await reel.bounce();
      }),
    );
  }

  /**
   * Lays each wild that has expanded over its reel.
   * @param {Judged} window
   */
  async expand({ shown, judged }) {
    const added = this.reels.flatMap((reel, index) =>
      reel.cells.flatMap((cell, row) => {
        if (shown[index][row] === judged[index][row]) return [];
        const face = reel.tiles(judged[index][row]);
        face.classList.add("overlay");
        cell.append(face);
        return [face];
      }),
    );
    if (!added.length) return;
    sounds.burst(0);
    await wait(600);
  }

  /** @param {Cell[]} cells  These are lit and the rest dimmed; with none, all are plain. */
  light(cells) {
    for (const cell of byId("reels").querySelectorAll(".won")) cell.classList.remove("won");
    for (const [reel, row] of cells) this.reels[reel].cells[row].classList.add("won");
    byId("reels").classList.toggle("judged", cells.length > 0);
  }

  /**
   * The winning symbols burst, and the rest fall into the next window.
   * @param {Cell[]} cells
   * @param {Judged} next
   */
  async cascade(cells, next) {
    const bursting = /** @type {HTMLElement[]} */ ([
      ...new Set(cells.map(([reel, row]) => this.reels[reel].cells[row])),
    ]);
    this.light([]);
    sparkle(bursting);
    await tween(260, (share) => {
      for (const { style } of bursting) {
        style.opacity = still() ? "0" : String(1 - share ** 2);
        style.scale = still() ? "1" : String(1 + 0.45 * share);
      }
    });
    await Promise.all(
      this.reels.map(async (reel, index) => {
        const gone = new Set(cells.filter(([at]) => at === index).map(([, row]) => row));
        await wait(index * 35);
        await reel.fall(next.shown[index], gone);
      }),
    );
    sounds.thunk(0.5);
  }

  /**
   * Puts a window into words, row by row, for those who cannot see it.
   * @param {Judged} window
   */
  describe({ shown }) {
    const rows = shown[0].map((_, row) => shown.map((column) => this.labels.get(column[row])));
    const text = rows.map((row) => row.join(", ")).join("; ");
    byId("reels").ariaLabel = `The reels show ${text}`;
    return text;
  }
}
