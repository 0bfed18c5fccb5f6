// The figures and the chart of wins. Those of an older version stay, dimmed, until replaced.

import { byId, html } from "../../static/js/dom.js";
import { capital, direction, shaped, tableHead, tableRow } from "./fields.js";
import { Follower } from "./server.js";

/** @import {Figure, News, Row} from "./server.js" */
/** @typedef {{label: string, chance: number, text: string, was: number | null}} Bin */

const SLOW_MS = 4000;
const WAITING = "Still working: the first large game on a computer waits once for a compile.";

const follower = new Follower();

/** Wherever on the page a figure is shown. */
const places = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-name]")]);

/** @param {string} name */
export const placeFor = (name) => html("span", { "data-name": name, class: "stale" }, "…");

/** @param {Figure[]} figures */
export function layOut(figures) {
  shaped(byId("figures"), figures, () => {
    const lines = figures
      .filter(({ name }) => !name.includes("."))
      .map(({ name, label }) => html("p", {}, capital(label), placeFor(name)));
    const rows = figures
      .flatMap(({ name }) => name.match(/(?<=^rate\.).*/) ?? [])
      .map((name) => tableRow(name, [[placeFor(`rate.${name}`)], [placeFor(`share.${name}`)]]));
    const head = tableHead(["Feature", "Odds", "Share of the return"]);
    return rows.length ? [...lines, html("table", {}, head, ...rows)] : lines;
  });
}

export function dim() {
  follower.drop();
  byId("odds").ariaBusy = "false";
  for (const each of [...places(), byId("method"), byId("chart")]) each.classList.add("stale");
}

/**
 * @param {string} job
 * @param {(last: News) => void} onEnd
 */
export function watch(job, onEnd) {
  dim();
  byId("odds").ariaBusy = "true";
  const began = Date.now();
  void follower.follow(job, (news) => {
    const { status, done, found, error } = news;
    byId("odds").ariaBusy = String(status === "working");
    byId("progress").setAttribute("value", String(done ?? 0));
    if (found) showFigures(found);
    if (found?.chart) showChart(found.chart);
    if (error) say(news.fault ? "The game has a fault." : error);
    else if (!found?.is_whole && Date.now() - began > SLOW_MS)
      say(`${found?.note ?? ""} ${WAITING}`);
    if (status !== "working") onEnd(news);
  });
}

/** @param {string} words */
function say(words) {
  byId("method").textContent = words;
  byId("method").classList.remove("stale");
}

/** @param {{rows: Row[], note: string, is_whole: boolean}} found */
function showFigures({ rows, note, is_whole: isWhole }) {
  for (const place of places()) {
    const row = rows.find(({ name }) => name === place.dataset.name);
    if (!row && !isWhole) continue;
    const { text = "not known", change = "", was = "" } = row ?? {};
    const [value, margin = ""] = text.split(/(?= ±)/);
    const moved = html("small", { class: `change ${direction(change)}` }, change);
    place.replaceChildren(html("span", {}, html("b", {}, value), html("small", {}, margin)), moved);
    place.title = change && `Saved: ${was}`;
    place.classList.remove("stale");
  }
  say(note);
}

/** @param {{method: string, bins: Bin[]}} chart */
function showChart({ method, bins }) {
  const most = Math.max(...bins.flatMap(({ chance, was }) => [chance, was ?? 0]));
  const length = (/** @type {number} */ chance) => `${100 * Math.sqrt(chance / most)}%`;
  const cells = bins.flatMap(({ label, chance, text, was }) => {
    const mark = was === null ? undefined : { "--was": length(was) };
    const bar = html("span", { class: "bar", "--now": length(chance), ...mark });
    return chance || was ? [html("span", {}, label), bar, html("span", {}, text)] : [];
  });
  byId("chart").replaceChildren(...cells);
  byId("chart").classList.remove("stale");
  const marks = bins.some(({ was }) => was !== null) ? ", the saved in white" : "";
  byId("chart-note").textContent = bins.length
    ? `${method}, on a square-root scale${marks}`
    : method;
}
