// Pay lines: drawn over the reels, and numbered on lamps at each side when there are few.

import { byId, html, svg } from "./dom.js";

const MOST_TABS = 10;
const GLOWS = [
  "#ff4d4d",
  "#3fa9ff",
  "#39d97a",
  "#d678ff",
  "#ffc21f",
  "#2fe0d5",
  "#ff8a2b",
  "#ff6fb5",
  "#b4e02f",
  "#8f96ff",
];

/** @param {number} line  From 1. */
export const glowOf = (line) => GLOWS[(line - 1) % GLOWS.length];

/**
 * The lines that meet one side of the window on the same row as this one.
 * @param {number[][]} paths
 * @param {number[]} path
 * @param {number} end  0 for the left, -1 for the right.
 */
const neighbours = (paths, path, end) => paths.filter((other) => other.at(end) === path.at(end));

/**
 * Sets neighbours apart, in the order of their lamps, so that each can be followed. In rows.
 * @type {(...args: Parameters<typeof neighbours>) => number}
 */
function nudge(paths, path, end) {
  const same = neighbours(paths, path, end);
  return ((same.indexOf(path) - (same.length - 1) / 2) * 0.5) / same.length;
}

/**
 * @param {import("./types.js").Game} game
 * @returns {boolean} Whether the lines have lamps.
 */
export function buildLines({ base: { paths, strips }, rows }) {
  byId("lines").setAttribute("viewBox", `0 0 ${strips.length} ${rows}`);
  const crowded = (/** @type {number} */ end) =>
    paths.some((path) => neighbours(paths, path, end).length > 3);
  if (paths.length < 2 || paths.length > MOST_TABS || crowded(0) || crowded(-1)) return false;
  for (const [side, end] of /** @type {const} */ ([
    ["left", 0],
    ["right", -1],
  ])) {
    const slots = Array.from({ length: rows }, () => html("div"));
    paths.forEach((path, index) => {
      const line = index + 1;
      const lamp = html(
        "span",
        { class: "lamp", "data-line": line, "--glow": glowOf(line) },
        `${line}`,
      );
      slots[path.at(end) ?? 0].append(lamp);
    });
    byId(`tabs-${side}`).replaceChildren(...slots);
  }
  return true;
}

/**
 * @param {number[][]} paths
 * @param {number[]} lines  Those to show, from 1.
 * @param {boolean} traced  As winners.
 */
export function drawLines(paths, lines, traced = false) {
  const drawn = lines
    .filter((line) => paths[line - 1])
    .map((line) => {
      const path = paths[line - 1];
      const [left, right] = [0, -1].map((end) => nudge(paths, path, end));
      const point = (/** @type {number} */ x, /** @type {number} */ row) => [
        x,
        row + 0.5 + left + ((right - left) * x) / path.length,
      ];
      const middles = path.map((row, reel) => point(reel + 0.5, row));
      const points = [
        point(0, path[0]),
        ...middles,
        point(path.length, path[path.length - 1]),
      ].join(" ");
      return svg(
        "g",
        { class: traced ? "traced" : "", "data-line": line, "--glow": glowOf(line) },
        svg("polyline", { class: "edge", points }),
        svg("polyline", { points }),
      );
    });
  byId("lines").replaceChildren(...drawn);
}

/** @param {number} count  The first so many lines. */
export const firstLines = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** @param {number} count  How many lines are bet. */
export function lightTabs(count) {
  for (const lamp of document.querySelectorAll(".tabs .lamp")) {
    lamp.classList.toggle("lit", Number(lamp.getAttribute("data-line")) <= count);
  }
}
