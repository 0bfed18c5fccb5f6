// The one dialog: errors, and the result of a visit.

import { counted, html, money } from "./dom.js";

const dialog = document.body.appendChild(html("dialog", { id: "notice", class: "panel" }));

/**
 * @param {string} title
 * @param {(Node | string)[]} paragraphs
 * @param {Record<string, () => void>} choices  The notice stays until one is taken.
 */
export function notice(title, paragraphs, choices) {
  const buttons = Object.entries(choices).map(([label, act]) => {
    const button = html("button", { class: "key" }, label);
    button.onclick = () => {
      dialog.onclose = null;
      dialog.close();
      act();
    };
    return button;
  });
  dialog.ariaLabel = title;
  dialog.replaceChildren(
    html("h2", {}, title),
    ...paragraphs.map((each) => html("p", {}, each)),
    ...buttons,
  );
  dialog.onclose = () => dialog.open || dialog.showModal();
  if (!dialog.open) dialog.showModal();
}

/**
 * @param {import("./types.js").Tally} tally
 * @param {number} unplayed
 * @param {boolean} serverStops
 */
export function showFarewell(tally, unplayed, serverStops) {
  const { net_cents: net, plays, staked_cents: staked, won_cents: won } = tally;
  const paragraphs = [
    html("strong", { class: "gilt" }, money(net)),
    `${counted(plays, "play")}: ${money(staked)} bet and ${money(won)} won.`,
    `You leave with ${money(tally.balance_cents)}.`,
  ];
  if (unplayed) paragraphs.push(`${counted(unplayed, "unplayed coin")} handed back.`);
  if (serverStops) paragraphs.push("The cabinet has closed. You can close this tab.");
  const choices = { Lobby: () => location.assign("/lobby"), "Play again": () => location.reload() };
  const title =
    net > 0 ? "You came out ahead" : net < 0 ? "The house came out ahead" : "You broke even";
  notice(title, paragraphs, serverStops ? {} : choices);
}
