// The lobby's page: the bundled games for a guest, and the floor for its players.

import { call, Refusal } from "./api.js";
import { byId, fit, html, money } from "./dom.js";
import { attachForm } from "./forms.js";
import { notice } from "./notice.js";
import { showReport } from "./report.js";
import { loadTiles, toneOf } from "./tiles.js";

/** @import {Machine, Player, Poster} from "./types.js" */

const CHOSEN = "onearm player";

/** @type {Player} */
let chosen;

/**
 * A small cabinet, showing the game's best symbols.
 * @param {Poster} game
 * @param {string} name
 * @param {import("./dom.js").Attributes} link
 * @param {Node[]} details
 */
async function card(game, name, link, details) {
  const best = game.symbols.slice(0, 3);
  const tiles = await loadTiles(best);
  const faces = [1, 0, 2].map((rank) => html("span", {}, tiles((best[rank] ?? best[0]).name)));
  const glimpse = html("div", { class: "glimpse", "aria-hidden": "true" }, ...faces);
  if (game.backdrop) {
    glimpse.classList.add("backdrop");
    glimpse.style.backgroundImage = `url("${game.backdrop}")`;
  }
  const title = html("h3", { class: "gilt" });
  fit(title, name);
  const attributes = { class: "card", "--tone": toneOf(game), ...link };
  return html(
    "li",
    {},
    html("a", attributes, title, glimpse, html("div", { class: "fine" }, ...details)),
  );
}

async function showGames() {
  /** @type {[string, Poster][]} */
  const games = Object.entries(await call("GET", "/games"));
  const cards = games.map(([key, game]) =>
    card(game, game.name, { href: `/play?game=${key}` }, [html("p", {}, game.summary)]),
  );
  byId("games").replaceChildren(...(await Promise.all(cards)));
  byId("machine-game").append(...games.map(([key, game]) => new Option(game.name, key)));
}

/** @param {Player} player */
function choose(player) {
  chosen = player;
  sessionStorage.setItem(CHOSEN, String(player.id));
  byId("funds-for").textContent = `For ${player.name}`;
  for (const link of byId("machines").querySelectorAll("a")) {
    link.href = `/play?player=${player.id}&machine=${link.dataset.machine}`;
  }
}

async function showFloor() {
  /** @type {[Player[], Machine[]]} */
  const [players, machines] = await Promise.all([
    call("GET", "/players"),
    call("GET", "/machines"),
  ]);
  const cards = machines.map((machine) =>
    card(machine.game, machine.name, { "data-machine": machine.id }, [
      html("p", {}, `Return ${machine.returns}`),
      html("p", {}, `Hopper ${money(machine.hopper_cents)}`),
    ]),
  );
  byId("machines").replaceChildren(...(await Promise.all(cards)));
  const warnings = machines.flatMap((machine) => machine.warnings);
  byId("warnings").replaceChildren(...warnings.map((text) => html("li", {}, `Warning: ${text}`)));
  choose(players.find(({ id }) => String(id) === sessionStorage.getItem(CHOSEN)) ?? players[0]);
  const choices = players.map((player) => {
    const radio = html("input", { type: "radio", name: "player" });
    radio.checked = player === chosen;
    radio.onchange = () => choose(player);
    return html(
      "label",
      {},
      radio,
      html("span", {}, player.name),
      html("b", {}, money(player.balance_cents)),
    );
  });
  byId("players").replaceChildren(...choices);
  showReport(await call("GET", "/report"));
}

/** @param {unknown} error */
function trouble(error) {
  if (!(error instanceof Refusal)) throw error;
  notice("The lobby is closed", [error.message], { "Try again": () => location.reload() });
}

const refresh = () => showFloor().catch(trouble);

attachForm("new-player", refresh, async (fields) => choose(await call("POST", "/players", fields)));
attachForm("new-funds", refresh, (fields) => call("POST", `/players/${chosen.id}/funds`, fields));
attachForm("new-machine", refresh, ({ game, name, hopper, ...odds }) =>
  call("POST", "/machines", { name: name || null, hopper, ...(game ? { game } : { odds }) }),
);
byId("machine-game").onchange = () => {
  const odds = /** @type {HTMLFieldSetElement} */ (byId("odds"));
  odds.hidden = odds.disabled = Boolean(
    /** @type {HTMLSelectElement} */ (byId("machine-game")).value,
  );
};

showGames().catch(trouble);
// Balances change at the machines and in `onearm floor`, so they are read again on each return.
addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
