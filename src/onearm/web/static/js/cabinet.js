// The cabinet's page: takes a seat, dresses the machine for its game, and wires the controls.

import { Refusal } from "./api.js";
import { listen, showKeys } from "./controls.js";
import { byId } from "./dom.js";
import { dress } from "./fittings.js";
import { Machine } from "./machine.js";
import { notice } from "./notice.js";
import { sit } from "./seat.js";
import { click } from "./sounds.js";
import { isMuted, toggleMute } from "./synth.js";
import { loadTiles } from "./tiles.js";

function showSound() {
  byId("sound").ariaPressed = String(!isMuted());
}

async function open() {
  const visit = await sit();
  const [tiles] = await Promise.all([loadTiles(visit.game.symbols), dress(visit)]);
  const machine = new Machine(visit, tiles);
  showKeys(visit.game);
  showSound();
  addEventListener("focus", () => machine.readBalance());
  listen({
    coin: () => machine.insert(1),
    max: () => machine.insert(Infinity),
    pull: () => machine.pull(),
    skip: () => machine.skip("round"),
    leave: () => machine.leave(),
    fewerLines: () => machine.turn("lines", -1),
    moreLines: () => machine.turn("lines", 1),
    fewerCoins: () => machine.turn("coins", -1),
    moreCoins: () => machine.turn("coins", 1),
    sound() {
      toggleMute();
      showSound();
      click();
    },
  });
}

open().catch((error) => {
  if (!(error instanceof Refusal)) throw error;
  notice("This machine cannot start", [error.message], { "Try again": () => location.reload() });
});
