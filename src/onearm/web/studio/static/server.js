// The studio's calls to its server, the shapes of its answers, and following the work they start.

import { address, call, refusal } from "../../static/js/api.js";
import { byId } from "../../static/js/dom.js";

/**
 * @typedef {(string | number)[]} Key  A path into the game file.
 * @typedef {{error: string, line: number | null}} Fault
 * @typedef {{status: string, done: number, found: any, error?: string, fault?: Fault}} News
 * @typedef {{key: Key, title: string, spreadsheet: string | null, reels: string[][],
 *   counts: Record<string, number>[]}} Strips
 * @typedef {{key: Key, label: string, value: number}} Cell
 * @typedef {{name: string, cells: (Cell | null)[]}} TableRow
 * @typedef {{title: string, note: string, columns: string[], rows: TableRow[]}} Table
 * @typedef {{symbol: string, image: string | null, color: string | null}} Face
 * @typedef {{name: string, label: string, is_odds: boolean}} Figure
 * @typedef {{name: string, label: string, text: string, was: string, change: string,
 *   target?: string, verdict?: string}} Row  A figure's value, in words.
 * @typedef {{name: string, features: string[], bet_modes: string[], bet_mode: string | null,
 *   figures: Figure[], faces: Face[], strips: Strips[], tables: Table[], doubts: string[]}} Outline
 */

const NO_ANSWER = "The server does not answer. Run onearm studio again, on this port.";

const tab = crypto.randomUUID();

/** @type {(path: string, body: object) => Promise<any>} */
export async function post(path, body) {
  const answer = await call("POST", `/studio/${path}`, { tab, ...body });
  if (byId("trouble").textContent === NO_ANSWER) complain("");
  return answer;
}

/** @param {unknown} error */
export function wordsOf(error) {
  const { status, message } = refusal(error);
  return status ? message : NO_ANSWER;
}

/** @param {string} words  None clears it. */
export function complain(words) {
  byId("trouble").textContent = words;
  byId("trouble").hidden = !words;
}

/** Follows one job at a time. Whatever an older one goes on to say is dropped. */
export class Follower {
  #job = "";

  constructor() {
    window.addEventListener("pagehide", () => this.cancel());
  }

  /**
   * @param {string} job
   * @param {(news: News) => void} hear
   */
  async follow(job, hear) {
    this.#job = job;
    for (let news = { status: "working", count: 0 }; news.status === "working"; ) {
      const latest = await call("GET", `/studio/jobs/${job}?seen=${news.count}`).catch((error) => ({
        status: "lost",
        error: wordsOf(error),
      }));
      if (this.#job !== job) return;
      news = latest;
      // Leaving the page breaks off this call first, and the work must not go on without it.
      if (news.status === "lost") this.cancel();
      else if (news.status !== "working") this.drop();
      hear(latest);
    }
  }

  cancel() {
    const evenIfClosing = { method: "DELETE", keepalive: true };
    if (this.#job) fetch(address(`/studio/jobs/${this.#job}`), evenIfClosing).catch(() => {});
    this.drop();
  }

  /** For a job that the server has cancelled itself. */
  drop() {
    this.#job = "";
  }
}
