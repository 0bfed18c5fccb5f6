// The file's text, with its lines numbered and coloured, and any fault marked at its line.

import { byId, html } from "../../static/js/dom.js";
import { draft, isAhead, type } from "./draft.js";

/** @import {Fault} from "./server.js" */

const field = /** @type {HTMLTextAreaElement} */ (byId("text"));
/** @type {Fault | undefined} */
let fault;

/** @param {Fault} [latest] */
export function showSource(latest) {
  fault = latest;
  if (!isAhead(field) && field.value !== draft.text) field.value = draft.text;
  byId("fault").hidden = !fault;
  byId("fault").textContent = fault?.error ?? "";
  paint();
}

export function paint() {
  if (byId("source").hidden) return;
  const lines = field.value.split("\n").map((line, index) => {
    const code = /^(?:[^#"']|"[^"]*"?|'[^']*'?)*/.exec(line)?.[0] ?? "";
    const kind = /^\[.*\]\s*$/.test(code) ? "section" : "";
    const made = html("div", { class: kind }, code, html("i", {}, line.slice(code.length)));
    if (index + 1 === fault?.line)
      made.dataset.error = fault.error.replace(/^.*?line \d+.*?: /, "");
    return made;
  });
  byId("lines").replaceChildren(...lines);
}

export function goToFault() {
  if (!fault?.line) return;
  const lines = field.value.split("\n").slice(0, fault.line);
  const end = lines.join("\n").length;
  field.focus({ preventScroll: true });
  field.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
  document.querySelector("[data-error]")?.scrollIntoView({ block: "center" });
}

field.addEventListener("input", () => {
  paint();
  type(field, { text: field.value });
});
