// A player's visit to one machine, kept in the tab's storage so that a reload carries on with it.

import { call, Refusal } from "./api.js";

/** @import {Bet, PayTable, Play, Return, Tally, Visit} from "./types.js" */
/** @typedef {Bet & {request_id: string}} Wager */

const KEY = `onearm ${location.search}`;

/** @type {{id?: string, bet?: Bet, unseen?: Wager}} */
const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");

/** @param {typeof kept} change */
function keep(change) {
  sessionStorage.setItem(KEY, JSON.stringify(Object.assign(kept, change)));
}

/** @param {Bet} bet */
const query = ({ lines, coins }) => `?lines=${lines}&coins=${coins}`;

/** @returns {Promise<Visit>} */
export async function sit() {
  const asked = new URLSearchParams(location.search);
  if (kept.id) {
    try {
      // A round that was cut short belongs to the game as it was, so the file is not read again.
      if (kept.unseen) return await call("GET", `/visits/${kept.id}`);
      return await call("POST", `/visits/${kept.id}/reload`);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
    }
  }
  /** @type {Visit} */
  const visit = await call("POST", "/visits", Object.fromEntries(asked));
  // The floor's ledger outlives the server; a guest's does not.
  keep({ id: visit.id, unseen: visit.guest ? undefined : kept.unseen });
  return visit;
}

/** The wager of a round that this tab has not seen to its end, if there is one. */
export const unseen = () => kept.unseen;
export const lastBet = () => kept.bet;

/** A page that is being reloaded is hidden first, which ends its round without anyone seeing it. */
export function markSeen() {
  kept.unseen = undefined;
  if (!document.hidden) keep({});
}

document.addEventListener("visibilitychange", () => document.hidden || keep({}));

/**
 * Bets, or asks again for the unseen round: the same request id never moves money twice.
 * @param {Bet} bet
 * @returns {Promise<Play>}
 */
export async function play({ lines, coins }) {
  const wager = kept.unseen ?? { lines, coins, request_id: crypto.randomUUID() };
  keep({ bet: { lines, coins }, unseen: wager });
  try {
    return await call("POST", `/visits/${kept.id}/plays`, wager);
  } catch (error) {
    if (error instanceof Refusal && error.certain && error.status !== 404) markSeen();
    throw error;
  }
}

/** @type {(bet: Bet) => Promise<PayTable>} */
export const payTable = (bet) => call("GET", `/visits/${kept.id}/pay-table${query(bet)}`);

/** @type {(bet: Bet) => Promise<Return>} */
export const trueReturn = (bet) => call("GET", `/visits/${kept.id}/return${query(bet)}`);

/** @type {() => Promise<Tally>} */
export const tally = async () => (await call("GET", `/visits/${kept.id}`)).tally;

export const forget = () => keep({ id: undefined, unseen: undefined });

/** @param {Bet} bet */
export const sheetAddress = (bet) => `/api/visits/${kept.id}/sheet${query(bet)}`;

/** @returns {Promise<{tally: Tally, server_stops: boolean}>} */
export async function leave() {
  const farewell = await call("DELETE", `/visits/${kept.id}`);
  forget();
  return farewell;
}
