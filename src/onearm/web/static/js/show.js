// Shows a round that the server has already played and paid. Nothing here decides anything.

import { hurried, resume, tween, wait } from "./clock.js";
import { counted, money } from "./dom.js";
import { dropCoin, emptyTray, hideBanner, showBanner, tossCoin } from "./effects.js";
import * as fittings from "./fittings.js";
import { drawLines } from "./lines.js";
import * as sounds from "./sounds.js";

/** @import {Game, Judged, Mode, Play, Spin, Win} from "./types.js" */

const BIG_WIN = 15; // times the stake
const COIN_MS = 85;
const MOST_COINS = 110;
const MOST_WINS_NAMED = 5;

/** @param {Play} play */
const rarity = ({ capped, jackpot }) => (capped ? "Max win!" : jackpot ? "Jackpot!" : "");

export class Show {
  #countedCents = 0;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #encore;

  /**
   * @param {Game} game
   * @param {import("./screen.js").Screen} screen
   * @param {import("./paytable.js").PayGlass} glass
   */
  constructor(game, screen, glass) {
    this.game = game;
    this.screen = screen;
    this.glass = glass;
    this.#idle();
  }

  #idle() {
    fittings.showLadder(this.game.base.cascade, 0);
    if (this.game.free) fittings.showFreeSpins(null);
  }

  /** Takes the last round's marks off the machine. */
  clear() {
    clearInterval(this.#encore);
    this.#mark(this.game.base, []);
    this.glass.light([]);
  }

  /** @param {Play} play */
  async round(play) {
    const { base, free } = this.game;
    this.#countedCents = 0;
    emptyTray();
    fittings.showPurse(play.tally, play.win_cents);
    let awarded = 0;
    for (const [index, spin] of play.spins.entries()) {
      const last = index === play.spins.length - 1;
      if (index === 1) this.glass.turnTo(true);
      if (index) fittings.showFreeSpins(`Free spin ${index} of ${awarded}`);
      if (last || !hurried()) await this.#spin(play, spin, (index && free) || base);
      awarded += spin.free_spins;
      if (last) break;
      resume("spin");
      if (spin.free_spins) {
        sounds.flourish();
        showBanner(index ? "More spins!" : "Free spins!", counted(spin.free_spins, "free spin"));
        await wait(1700);
        hideBanner();
        resume("spin");
      }
    }
    await this.#finale(play);
  }

  /**
   * @param {Play} play
   * @param {Spin} spin
   * @param {Mode} mode
   */
  async #spin(play, spin, mode) {
    const isFree = spin !== play.spins[0];
    if (isFree) this.clear();
    fittings.setState("spinning");
    fittings.say(isFree ? `${money(this.#countedCents)} won so far` : "Good luck!");
    fittings.showLadder(mode.cascade, 0);
    await this.screen.spin(mode, spin, isFree);
    for (const [depth, window] of spin.windows.entries()) {
      await this.screen.expand(window);
      if (!window.wins.length) break;
      fittings.setState("paying");
      const next = spin.windows[depth + 1];
      const isWholeRound = play.spins.length === 1 && spin.windows.length === 1;
      await this.#wins(mode, window, isWholeRound);
      if (!isWholeRound) this.#count(window.won_cents);
      if (!next) break;
      sounds.burst(depth);
      drawLines([], []);
      await this.screen.cascade(
        window.wins.flatMap((win) => win.cells),
        next,
      );
      fittings.showLadder(mode.cascade, depth + 1);
    }
    if (isFree) await wait(350);
  }

  /**
   * @param {Mode} mode
   * @param {Win[]} wins
   */
  #mark(mode, wins) {
    this.screen.light(wins.flatMap((win) => win.cells));
    drawLines(mode.paths, [...new Set(wins.flatMap((win) => win.line ?? []))], true);
    if (!wins.length) return;
    this.glass.light(wins.map((win) => win.award));
    fittings.say(wins[0].text + (wins.length > 1 ? `, and ${wins.length - 1} more` : ""));
  }

  /**
   * @param {Mode} mode
   * @param {Judged} window
   * @param {boolean} payoutFollows
   */
  async #wins(mode, { wins }, payoutFollows) {
    this.#mark(mode, wins);
    sounds.bell(payoutFollows ? 2 : 1);
    await wait(payoutFollows ? 450 : 850);
  }

  /** @param {number} cents  Won so far in the round. */
  #count(cents) {
    this.#countedCents = cents;
    fittings.meter("win", cents);
  }

  /** @param {Play} play */
  async #finale(play) {
    const spin = play.spins[play.spins.length - 1];
    const window = spin.windows[spin.windows.length - 1];
    const mode = (play.spins.length > 1 && this.game.free) || this.game.base;
    if (play.win_cents) await this.#payOut(play);
    if (play.spins.length > 1) this.glass.turnTo(false);
    this.#idle();

    const wins = play.spins.length === 1 ? spin.windows.flatMap((each) => each.wins) : [];
    const free =
      play.spins.length > 1 ? ` with ${counted(play.spins.length - 1, "free spin")}` : "";
    const lead = rarity(play) && `${rarity(play)} `;
    const result = play.win_cents
      ? `${lead}You won ${money(play.win_cents)}${free}`
      : `No win${free}`;
    const named = wins.slice(0, MOST_WINS_NAMED).map((win) => win.text);
    const balance = `Balance ${money(play.tally.balance_cents)}.`;
    fittings.announce([this.screen.describe(window), ...named, result, balance].join(". "));
    fittings.say(result);
    if (!window.wins.length) return;
    // While the machine waits, it shows each win in turn, the largest first.
    let turn = 0;
    this.#encore = setInterval(() => {
      const win = window.wins[turn++ % (window.wins.length + 1)];
      this.#mark(mode, win ? [win] : window.wins);
      if (!win) fittings.say(result);
    }, 2200);
  }

  /**
   * Pays coin by coin: the larger the win, the longer the bell rings and the more coins fall.
   * @param {Play} play
   */
  async #payOut(play) {
    const times = play.win_cents / play.stake_cents;
    const big = rarity(play) || times >= BIG_WIN;
    const title = rarity(play) || (big ? "Big win!" : "Total win");
    const amount = big || play.spins.length > 1 ? showBanner(title) : null;
    const coins = Math.min(Math.ceil(times < 3 ? 5 * times : 6.5 * times ** 0.75), MOST_COINS);
    const from = this.#countedCents;
    fittings.setState("paying");
    if (rarity(play)) sounds.fanfare();
    else if (big) sounds.flourish();
    if (times > 1) sounds.bell(Math.min(Math.ceil(coins / 3), 30));
    let fallen = 0;
    await tween(coins * COIN_MS, (share) => {
      const due = Math.ceil(share * coins);
      if (due === fallen) return;
      fallen = due;
      const paid = Math.round(play.win_cents * (fallen / coins));
      this.#count(Math.max(from, paid));
      fittings.showPurse(play.tally, play.win_cents - paid);
      amount?.replaceChildren(money(paid));
      sounds.coinOut(fallen / Math.max(coins, 20));
      dropCoin();
      if (big) tossCoin();
    });
    if (amount) await wait(1100);
    hideBanner();
  }
}
