// The line above the hand: whose turn it is, and what to do next.

import { tr, trn, withElements } from "../../lib/text.js";
import { playerName } from "../../ui/avatar.js";
import { playOf } from "./selection.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Game } from "../../lib/protocol.js" */
/** @import { Turn } from "./turn.js" */

/**
 * @param {Turn} turn
 * @param {boolean} isShared Whether several people use this device.
 * @returns {[headline: Child, detail: string]}
 */
export function promptFor(turn, isShared) {
  const { game } = turn;
  if (game.turn === null)
    return [game.game_over ? tr("The game is over") : tr("The round is over"), ""];
  const theirTurn = withElements(tr("{name}'s turn"), {
    name: playerName(game.players[game.turn]),
  });
  if (game.options) return [isShared ? theirTurn : tr("Your turn"), advice(turn)];
  const isOut = game.seat !== null && !game.active.includes(game.seat);
  return [theirTurn, absence(game, game.turn) || (isOut ? tr("You are out of this game") : "")];
}

/** @param {Turn} turn */
function advice({ game, selection, namingSuit }) {
  const { debt, playable } = game;
  if (namingSuit) return tr("Name the suit to follow");
  if (playOf(game, selection)?.next.length) return tr("Add a card marked +, or Play");
  if (selection.length) return tr("Tap it again, or Play");
  if (game.halted)
    return playable.length ? tr("Answer, or miss your turn") : tr("You miss your turn");
  if (debt && playable.length)
    return trn(
      "You owe {count} card: answer, or draw",
      "You owe {count} cards: answer, or draw",
      debt,
    );
  if (debt) return trn("You owe {count} card", "You owe {count} cards", debt);
  if (playable.length)
    return game.can_pass ? tr("Choose a card, or pass") : tr("Choose a raised card");
  return game.can_draw ? tr("Nothing to play, so draw") : tr("Nothing to play, so you pass");
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function absence({ table, wait }, seat) {
  const { presence, stand_in } = table?.seats[seat] ?? {};
  if (stand_in) return tr("A bot is playing");
  if (!presence || presence === "present") return "";
  return wait?.deadline ? tr("Away. A bot steps in when time is up") : tr("Away. The table waits");
}
