// The studio's page: joins the draft to its views, and to the buttons and keys. Start here.

import { address } from "../../static/js/api.js";
import { byId, html } from "../../static/js/dom.js";
import * as brief from "./brief.js";
import { dimWorths, findWorths } from "./counts.js";
import * as editing from "./draft.js";
import { capital, isRefused, placeRefusal, shaped, showRefusal } from "./fields.js";
import { showNumbers } from "./numbers.js";
import * as odds from "./odds.js";
import * as review from "./review.js";
import { complain, wordsOf } from "./server.js";
import * as source from "./source.js";
import { showStrips } from "./strips.js";

const LOOK_MS = 700; // between looks at the disk

const { draft } = editing;
const jump = /** @type {HTMLSelectElement} */ (byId("jump"));
const bet = /** @type {HTMLSelectElement} */ (byId("bet"));
const tabs = [...document.querySelectorAll("nav button")];
let file = { name: "", is_bundled: false };

/** @param {string | null} name */
function showTab(name) {
  for (const tab of tabs) {
    const own = tab.getAttribute("data-tab") ?? "";
    tab.ariaCurrent = String(own === name);
    byId(own).hidden = own !== name;
  }
  source.paint();
  placeRefusal();
}

/** @type {(menu: HTMLSelectElement, none: string, names: string[], before: string) => void} */
function offer(menu, none, names, before) {
  const option = (/** @type {string} */ x) => new Option(before + x, x, false, x === menu.value);
  shaped(menu, names, () => [new Option(none, ""), ...names.map(option)]);
  menu.hidden = !names.length;
}

draft.onRefusal = showRefusal;

draft.onEdit = ({ outline, job, fault, keeps_work: keepsWork }, typedIn) => {
  showRefusal();
  source.showSource(fault);
  dimWorths();
  if (!keepsWork) review.discard();
  for (const id of ["strips", "numbers", "tuning", "play"]) byId(id).inert = Boolean(fault);
  if (fault && !byId("reels").firstChild) showTab("source"); // There is nothing else to show.
  if (fault) return odds.dim();

  odds.layOut(outline.figures);
  brief.offer(outline);
  odds.watch(job, (last) => {
    if (last.status === "done") findWorths();
    if (!last.fault) return;
    source.showSource(last.fault); // Only the slow work can tell that a feature never ends.
    if (typedIn && typedIn.id !== "text") showRefusal(typedIn, last.fault.error);
  });
  byId("name").textContent = outline.name;
  document.title = `${outline.name} · the studio`;
  showStrips(outline.strips, typedIn);
  showNumbers(outline.tables, typedIn);
  byId("doubts").replaceChildren(...outline.doubts.map((each) => html("p", {}, capital(each))));
  offer(jump, "From any spin", outline.features, "Jump to ");
  offer(bet, "Plain bet", outline.bet_modes, "Bet: ");
};

draft.onTurn = () => {
  const state = editing.isEdited() ? "Edited" : file.is_bundled ? "Bundled" : "Saved";
  if (byId("state").textContent !== state) byId("state").textContent = state;
  byId("state").className = state.toLowerCase();
  byId("file").textContent = file.name;
  byId("save").textContent = file.is_bundled ? "Download a copy" : "Save";
  byId("conflict").hidden = !draft.newer;
  byId("undo").toggleAttribute("disabled", !draft.past.length && !isRefused());
  byId("redo").toggleAttribute("disabled", !draft.future.length);
};

async function play() {
  const cabinet = window.open("", "onearm-play"); // A browser allows it only straight after a click.
  if (cabinet?.location.protocol === "about:") cabinet.document.body.append("Getting it ready…");
  await editing.inTurn(async () => {});
  try {
    const { page } = await editing.ask("play", { feature: jump.value || null });
    cabinet?.location.assign(new URL(page, location.href));
  } catch (error) {
    cabinet?.close();
    complain(wordsOf(error));
  }
}

async function download() {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ text: draft.text });
  const answer = await fetch(address("/studio/copy"), { method: "POST", headers, body });
  if (!answer.ok) return complain((await answer.json()).error);
  html("a", {
    href: URL.createObjectURL(await answer.blob()),
    download: `${file.name}.zip`,
  }).click();
}

function save() {
  const field = /** @type {HTMLElement} */ (document.activeElement);
  field.blur(); // A count is taken only on leaving its field.
  field.focus({ preventScroll: true });
  if (file.is_bundled) editing.inTurn(download);
  else editing.save();
}

async function followDisk() {
  await editing.look((latest) => {
    file = latest;
  });
  setTimeout(followDisk, LOOK_MS);
}

// What was refused is in no history, and is the first thing to go.
const undo = () =>
  isRefused() && byId("fault").hidden ? editing.refresh() : editing.travel("past");
const redo = () => editing.travel("future");
const fault = () => {
  showTab("source");
  source.goToFault();
};
const clicks = { undo, redo, play, save, fault, take: editing.takeNewer };
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.getAttribute("data-tab")));

bet.addEventListener("change", () => editing.chooseBet(bet.value || null));

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && isRefused()) editing.refresh();
  const keys = { s: save, y: redo, z: event.shiftKey ? redo : undo };
  const action = new Map(Object.entries(keys)).get(event.key.toLowerCase());
  if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (action !== save && byId("brief").contains(document.activeElement)) return;
  event.preventDefault();
  action();
});

window.addEventListener("beforeunload", (event) => editing.isEdited() && event.preventDefault());

showTab("strips");
void followDisk();
