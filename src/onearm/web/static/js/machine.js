// What each control does, and when. Money is bet in one place, `#play`, and only from "ready".

import { Refusal } from "./api.js";
import { Dials, Slot } from "./betting.js";
import * as clock from "./clock.js";
import { byId, money } from "./dom.js";
import * as fittings from "./fittings.js";
import { drawLines, firstLines } from "./lines.js";
import { notice, showFarewell } from "./notice.js";
import { PayGlass, showReturn } from "./paytable.js";
import { Screen } from "./screen.js";
import * as seat from "./seat.js";
import { Show } from "./show.js";
import * as sounds from "./sounds.js";
import { hush } from "./synth.js";

/** @import {Bet, Visit} from "./types.js" */

const HANDLE_MS = 320; // until the handle trips the reels
const POLL_MS = 700;
const MOST_LINES_DRAWN = 50;

export class Machine {
  /** The round being shown, or the last one. */
  #round = Promise.resolve();
  /** The pay table being fetched, or the last one. */
  #quote = Promise.resolve();
  /** @type {Bet | null} */
  #quoted = null;
  #stakeCents = 0;
  #leaving = false;

  /**
   * @param {Visit} visit
   * @param {import("./tiles.js").Tiles} tiles
   */
  constructor({ game, guest, tally }, tiles) {
    this.guest = guest;
    this.game = game;
    this.tally = tally;
    this.glass = new PayGlass(game, tiles);
    this.show = new Show(game, new Screen(game, tiles), this.glass);
    this.chooser = game.pay_bars.length ? new Slot(game) : new Dials(game, seat.lastBet());
    fittings.setState("ready");
    fittings.meter("win", tally.last_win_cents);
    this.#betChanged();
    const unseen = seat.unseen();
    if (unseen) this.#begin(unseen);
  }

  /** Whether a bet can be made. If wins are being paid instead, a press hurries them along. */
  #takesBets() {
    if (fittings.state() === "paying") this.skip("spin");
    return fittings.state() === "ready" && !this.#leaving;
  }

  /** @param {"spin" | "round"} extent */
  skip(extent) {
    if (fittings.state() === "ready") return;
    hush();
    clock.skip(extent);
  }

  /** @param {number} count  As many as the slot takes, at most. */
  async insert(count) {
    const { chooser } = this;
    if (!this.#takesBets()) return;
    if (chooser instanceof Dials) {
      if (count > 1) {
        chooser.turn("lines", Infinity);
        chooser.turn("coins", Infinity);
        this.#betChanged();
      }
      return this.pull();
    }
    if (chooser.centsWith(count) > this.tally.balance_cents) {
      await this.readBalance();
      if (!this.#takesBets()) return;
    }
    const before = chooser.coinsIn;
    const inserted = chooser.insert(count, this.tally.balance_cents);
    for (let coin = 0; coin < inserted; coin++) sounds.coinIn(before + coin, coin * 0.06);
    if (inserted) this.#betChanged();
    if (chooser.full || (count > 1 && chooser.coinsIn)) this.pull();
    else if (!inserted) this.#lackOfMoney();
  }

  /**
   * @param {keyof Bet} dial
   * @param {number} steps
   */
  turn(dial, steps) {
    if (!(this.chooser instanceof Dials) || !this.#takesBets()) return;
    this.chooser.turn(dial, steps);
    sounds.click();
    this.#betChanged();
    const lines = firstLines(this.chooser.bet.lines).slice(-MOST_LINES_DRAWN);
    if (dial === "lines") drawLines(this.game.base.paths, lines);
  }

  pull() {
    if (!this.#takesBets()) return;
    if (this.chooser instanceof Slot && !this.chooser.coinsIn) fittings.beckon(this.chooser.prompt);
    else this.#begin(this.chooser.bet);
  }

  /** A floor player's money also moves in the lobby, in the menu and at other machines. */
  async readBalance() {
    if (this.guest) return;
    const known = this.tally;
    const tally = await seat.tally().catch(() => known);
    if (this.tally !== known || tally.balance_cents === known.balance_cents) return;
    this.tally = tally;
    if (fittings.state() !== "ready") return;
    const { chooser } = this;
    if (chooser instanceof Slot && chooser.heldCents > tally.balance_cents) chooser.empty();
    this.#betChanged();
  }

  /** @param {Bet} bet */
  #begin(bet) {
    this.#round = this.#play(bet);
  }

  /** @param {Bet} bet */
  async #play(bet) {
    fittings.setState("spinning");
    try {
      await this.#quote;
      const isShort = () => !seat.unseen() && this.#stakeCents > this.tally.balance_cents;
      if (isShort()) await this.readBalance();
      if (isShort()) {
        this.#ready();
        return this.#lackOfMoney();
      }
      this.show.clear();
      this.chooser.show();
      fittings.swingHandle();
      sounds.handle();
      const [play] = await Promise.all([seat.play(bet), clock.wait(HANDLE_MS)]);
      fittings.meter("stake", play.stake_cents);
      this.tally = play.tally;
      await this.show.round(play);
      seat.markSeen();
      this.#ready();
    } catch (error) {
      this.#trouble(error, bet);
    } finally {
      clock.resume("round");
    }
  }

  #ready() {
    fittings.setState("ready");
    if (this.chooser instanceof Slot) {
      this.chooser.empty();
      fittings.meter("stake", 0);
    }
    fittings.showPurse(this.tally);
  }

  /**
   * @param {unknown} error
   * @param {Bet} bet
   */
  #trouble(error, bet) {
    if (!(error instanceof Refusal)) throw error;
    fittings.setState("closed");
    const retry = () => this.#begin(bet);
    const reload = () => location.reload();
    if (error.certain) notice("That play was refused", [error.message], { "Carry on": reload });
    else
      notice("Out of order", [error.message, "Trying again never bets twice."], {
        "Try again": retry,
      });
  }

  #lackOfMoney() {
    const isBroke = this.tally.balance_cents < this.game.least_stake_cents;
    const fix = isBroke && !this.guest ? ". Add funds in the lobby" : "";
    const text = `Not enough money: you have ${money(this.tally.balance_cents)}${fix}`;
    sounds.refusal();
    this.show.clear();
    this.chooser.show();
    fittings.say(text);
    fittings.announce(text);
    if (!isBroke || !this.guest) return;
    const startAgain = () => {
      seat.forget();
      location.reload();
    };
    const choices = { "Cash out": () => this.leave(), "Start again": startAgain };
    notice("You have run out of money", ["It was only play money."], choices);
  }

  #betChanged() {
    const { chooser } = this;
    const held = chooser instanceof Slot ? chooser.heldCents : 0;
    this.show.clear();
    chooser.show();
    fittings.showPurse(this.tally, held);
    fittings.say(chooser.prompt);
    if (chooser instanceof Slot) {
      fittings.meter("stake", held);
      fittings.announce(chooser.prompt);
    }
    this.#quote = this.#fetchGlass(chooser.bet);
  }

  /** @param {Bet} bet */
  async #fetchGlass(bet) {
    this.#quoted = bet;
    this.#stakeCents = 0;
    const table = await seat.payTable(bet).catch(() => null); // The next play reports a lost server.
    if (!table || bet !== this.#quoted) return;
    this.#stakeCents = table.stake_cents;
    if (this.chooser instanceof Dials) fittings.meter("stake", table.stake_cents);
    this.glass.show(table);
    byId("sheet").setAttribute("href", seat.sheetAddress(bet));
    void this.#fetchReturn(bet);
  }

  /** @param {Bet} bet */
  async #fetchReturn(bet) {
    if (bet !== this.#quoted || this.#leaving) return;
    const figure = await seat.trueReturn(bet).catch(() => null);
    if (!figure || bet !== this.#quoted) return;
    showReturn(figure);
    if (figure.status === "working") setTimeout(() => this.#fetchReturn(bet), POLL_MS);
  }

  async leave() {
    if (this.#leaving) return;
    this.#leaving = true;
    this.skip("round");
    await this.#round;
    this.#leaving = fittings.state() !== "closed"; // A failed play has its own notice to answer.
    if (!this.#leaving) return;
    const unplayed = this.chooser instanceof Slot ? this.chooser.coinsIn : 0;
    if (unplayed) sounds.coinOut(0);
    this.show.clear();
    this.#ready();
    fittings.setState("closed");
    fittings.say("Thank you for playing");
    const farewell = await seat.leave().catch(() => ({ tally: this.tally, server_stops: true }));
    showFarewell(farewell.tally, unplayed, farewell.server_stops);
  }
}
