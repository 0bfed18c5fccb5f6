// Runs the tuner on the brief, and shows what it made, to accept or discard.

import { byId, counted, html } from "../../static/js/dom.js";
import * as brief from "./brief.js";
import { ask, inTurn, replaceText } from "./draft.js";
import { capital, direction, tableHead, tableRow } from "./fields.js";
import { Follower } from "./server.js";

/** @import {Row} from "./server.js" */

const SLOW_SECONDS = 20;
const QUICKER = "Wider tolerances, and no target for volatility, make it quicker.";

const form = /** @type {HTMLFormElement} */ (byId("brief"));
const follower = new Follower();
const help = html("div", { class: "help" });

export function discard() {
  follower.cancel();
  byId("review").replaceChildren();
}

/** @type {(label: string, action: () => void, look?: string) => Node} */
function button(label, action, look = "") {
  const made = html("button", { type: "button", class: look }, label);
  made.addEventListener("click", action);
  return made;
}

/** @type {(title: string, buttons: Node[], ...below: Node[]) => void} */
function show(title, buttons, ...below) {
  const top = html("div", { class: "tools" }, html("h2", {}, title), ...buttons);
  byId("review").replaceChildren(top, ...below);
  byId("review").scrollIntoView({ block: "nearest" });
}

/**
 * @param {{reached: boolean, reasons: string[], rows: Row[], note: string, text: string,
 *   changes: [string, string][]}} found
 */
function showResult({ reached, reasons, rows, note, changes, text }) {
  const figures = rows.map(({ label, was, text, change, target = "", verdict = "" }) =>
    tableRow(capital(label), [
      [was],
      [html("b", {}, text)],
      [html("small", { class: direction(change) }, change)],
      [target],
      [html("span", { class: verdict }, verdict)],
    ]),
  );
  const accept = button("Accept", () => replaceText(text), reached ? "main" : "");
  help.textContent = reached ? "" : "Trying what might help…";
  show(
    reached ? "Every target is met" : "A target was missed. This is the nearest",
    [...(changes.length ? [accept] : []), button("Discard", discard)],
    ...reasons.map((reason) => html("p", { class: "missed" }, reason)),
    help,
    html("table", {}, tableHead(["", "Now", "Tuned", "Change", "Target", ""]), ...figures),
    html("p", { class: "note" }, note),
    html("h2", {}, changes.length ? counted(changes.length, "change") : "Nothing was changed"),
    html("table", { class: "changes" }, ...changes.map(([key, how]) => tableRow(key, [[how]]))),
  );
}

/** @param {brief.Keywords[]} remedies */
function showRemedies(remedies) {
  const offers = remedies.map(brief.changesFor).map((changes) =>
    button(capital(changes.map(({ words }) => words).join(", ")), () => {
      for (const { make } of changes) make();
      form.requestSubmit();
    }),
  );
  help.replaceChildren(...(offers.length ? ["Tried, and it lands:", ...offers] : []));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(async () => {
    const { job } = await ask("tune", brief.read());
    const bar = html("progress", { "aria-label": "Tuning" });
    const [clock, began] = [html("p", { class: "note", "aria-hidden": "true" }), Date.now()];
    show("Tuning…", [button("Cancel", discard)], bar, clock);
    void follower.follow(job, ({ status, done, found, error }) => {
      if (done) bar.value = done;
      const seconds = Math.round((Date.now() - began) / 1000);
      clock.textContent = `${seconds} s. ${seconds > SLOW_SECONDS ? QUICKER : ""}`;
      if (found && bar.isConnected) showResult(found);
      if (found && status !== "working") showRemedies(found.remedies ?? []);
      else if (status === "cancelled") discard();
      else if (error) show("It cannot be tuned so", [], html("p", { class: "missed" }, error));
    });
  });
});
