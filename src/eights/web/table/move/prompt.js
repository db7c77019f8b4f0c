// The line above the hand: whose turn it is, and what to do next.

import { counted, isolated } from "../../lib/text.js";
import { playOf } from "./selection.js";

/** @import { Turn } from "./turn.js" */

/**
 * @param {Turn} turn
 * @returns {[headline: string, detail: string]}
 */
export function promptFor(turn) {
  const { game } = turn;
  if (game.turn === null) return [game.game_over ? "The game is over" : "The round is over", ""];
  if (game.options) return ["Your turn", advice(turn)];
  const isOut = game.seat !== null && !game.active.includes(game.seat);
  const isAway = game.table?.seats[game.turn].presence?.startsWith("a");
  const detail = isAway ? awayDetail(turn, game.turn) : isOut ? "You are out of this game" : "";
  return [`${isolated(game.players[game.turn])}'s turn`, detail];
}

/** @param {Turn} turn */
function advice({ game, selection, namingSuit }) {
  if (namingSuit) return "Name the suit to follow";
  if (playOf(game, selection)?.next.length) return "Add a card marked +, or Play";
  if (selection.length) return "Tap it again, or Play";
  if (game.debt)
    return `You owe ${counted(game.debt, "card")}${game.playable.length ? ": pass it on, or draw" : ""}`;
  if (game.playable.length)
    return game.can_pass ? "Choose a card, or pass" : "Choose a raised card";
  return game.can_draw ? "Nothing to play, so draw" : "Nothing to play, so you pass";
}

/**
 * @param {Turn} turn
 * @param {number} seat
 */
function awayDetail({ game: { table } }, seat) {
  if (table?.seats[seat].stand_in) return "A bot is playing for them";
  return table?.settings.stand_ins ? "Away. A bot will step in soon" : "Away. The table waits";
}
