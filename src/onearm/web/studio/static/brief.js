// The form of targets, freedoms and locks, to and from the keywords of `onearm.tune`.

import { byId, counted, html } from "../../static/js/dom.js";
import { capital, shaped, tableHead, tableRow } from "./fields.js";
import { placeFor } from "./odds.js";

/** @import {Figure, Key, Outline} from "./server.js" */
/** @typedef {Record<string, any>} Keywords */

const USUAL_RETURN = "96";
const LISTS = ["change", "lock_reels", "lock_symbols", "relax"];

const form = /** @type {HTMLFormElement} */ (byId("brief"));
/** @type {Figure[]} */
let figures = [];
/** @type {Map<string, HTMLInputElement>} What is typed outlasts a change to the form's shape. */
const inputs = new Map();

/** @type {(id: string, attributes: Record<string, string | number>) => HTMLInputElement} */
function input(id, attributes) {
  const made = inputs.get(id) ?? html("input", attributes);
  inputs.set(id, made);
  return made;
}

/** @param {Figure} figure  Whether its tolerance is a share of the target, and not in points. */
const isRelative = ({ name, is_odds: isOdds }) => isOdds || name === "sd";
const tidy = (/** @type {number} */ value) => Number(value.toPrecision(13));

/** @param {Outline} outline */
export function offer(outline) {
  figures = outline.figures;
  const head = tableHead(["", "Now", "Target", "Within"]);
  shaped(byId("targets"), figures, () => [head, ...figures.map(targetRow)]);

  const { strips, bet_modes: modes, bet_mode: mode } = outline;
  const sets = [...new Set(strips.map(({ key }) => setName(key)))];
  const reels = strips[0].reels.map((_, reel) => String(reel + 1));
  boxes("lock_reels", sets.length > 1 ? [...reels, ...sets] : reels);
  boxes("lock_symbols", [...new Set(strips.flatMap((x) => x.counts.flatMap(Object.keys)))].sort());
  byId("bet-freedoms").hidden = !modes.length;
  byId("bet-freedoms").toggleAttribute("disabled", !modes.length);
  byId("own-bet").hidden = !mode;
}

/** @param {Key} key  A set of strips is locked by the name of its feature or bet. */
const setName = ([top, name]) =>
  ({ features: String(name), bets: String(name), free: "free" })[top] ?? "base";

/** @param {Figure} figure */
function targetRow(figure) {
  const { name, label, is_odds: isOdds } = figure;
  const number = { type: "number", step: "any", min: isOdds ? 1 : 0 };
  const needed = name === "rtp" ? { required: "", value: USUAL_RETURN } : undefined;
  const target = input(name, { ...number, ...needed, name, "aria-label": `Target ${label}` });
  const within = input(`±${name}`, { ...number, min: 0, "aria-label": `Tolerance of ${label}` });
  within.placeholder = "usual";
  const unit = (/** @type {string} */ text) => html("small", { class: "unit" }, text);
  return tableRow(capital(label), [
    [placeFor(name)],
    [unit(isOdds ? "1 in" : ""), target, unit(isRelative(figure) ? "" : "%")],
    [within, unit(isRelative(figure) ? "%" : "points")],
  ]);
}

/** @type {(name: string, values: string[]) => void} */
function boxes(name, values) {
  const box = (/** @type {string} */ value) =>
    html("label", {}, input(`${name} ${value}`, { type: "checkbox", name, value }), value);
  shaped(byId(name), values, () => values.map(box));
}

/** @type {(figure: Figure) => [string, string | undefined]} Its keyword, and any feature's name. */
function keywordOf({ name }) {
  const [, kind, feature] = /^(rate|share)\.(.*)/.exec(name) ?? [];
  return [kind ? `feature_${kind}s` : name, feature];
}

export function read() {
  const data = new FormData(form);
  /** @type {Keywords} */
  const brief = {
    ...Object.fromEntries(LISTS.map((name) => [name, data.getAll(name)])),
    pay_grid: Number(data.get("pay_grid")) || null,
    seed: Number(data.get("seed")),
    match_bets: data.has("match_bets"),
    tolerances: {},
  };
  for (const figure of figures) {
    const { name } = figure;
    const [typed, within] = [name, `±${name}`].map((id) => inputs.get(id)?.value);
    if (!typed) continue;
    const value = figure.is_odds ? 1 / +typed : tidy(+typed / (name === "sd" ? 1 : 100));
    const [keyword, feature] = keywordOf(figure);
    brief[keyword] = feature ? { ...brief[keyword], [feature]: value } : value;
    if (within) brief.tolerances[name] = tidy((+within / 100) * (isRelative(figure) ? value : 1));
  }
  return brief;
}

/**
 * What these keywords would change in the form: each change in words, and a way to make it.
 * @param {Keywords} remedy
 * @returns {{words: string, make: () => void}[]}
 */
export function changesFor(remedy) {
  const ticks = [...form.querySelectorAll("input")]
    .filter((box) => LISTS.includes(box.name) && box.name in remedy)
    .filter((box) => box.checked !== remedy[box.name].includes(box.value))
    .map((box) => {
      const verb = { change: "let it change", relax: "relax the rule" }[box.name] ?? "unlock";
      const checked = !box.checked;
      return { words: `${verb} ${box.value}`, make: () => Object.assign(box, { checked }) };
    });
  const targets = figures.flatMap((figure) => {
    const [keyword, feature] = keywordOf(figure);
    const asked = feature ? remedy[keyword]?.[feature] : remedy[keyword];
    const field = inputs.get(figure.name);
    if (!asked || !field) return [];
    const value = tidy(figure.is_odds ? 1 / asked : asked * (figure.name === "sd" ? 1 : 100));
    const shown = figure.is_odds ? `1 in ${value}` : `${value}${isRelative(figure) ? "" : "%"}`;
    const make = () => Object.assign(field, { value });
    return value === +field.value ? [] : [{ words: `aim the ${figure.label} at ${shown}`, make }];
  });
  if (!remedy.tolerance) return [...ticks, ...targets];
  const value = tidy(remedy.tolerance * 100);
  const make = () => Object.assign(inputs.get("±rtp") ?? {}, { value });
  return [...ticks, ...targets, { words: `allow the return ±${counted(value, "point")}`, make }];
}
