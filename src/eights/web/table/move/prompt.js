// The line above the hand: whose turn it is, and what to do next.

import { tr, withElements } from "../../lib/text.js";
import { playerName } from "../../ui/avatar.js";
import { questionText } from "./pickers.js";
import { followers } from "./selection.js";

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
    return [game.game_over ? tr("page.table.game_over") : tr("page.table.round_over"), ""];
  const theirTurn = withElements(tr("page.table.name_s_turn"), {
    name: playerName(game.players[game.turn]),
  });
  if (game.options) return [isShared ? theirTurn : tr("page.common.your_turn"), advice(turn)];
  if (turn.selection.length) return [tr("page.table.cut_in"), advice(turn)];
  return [theirTurn, absence(game, game.turn) || ownState(game)];
}

/** @param {Game} game */
function ownState({ seat, active, out }) {
  if (seat === null) return "";
  if (out.includes(seat)) return tr("page.table.you_went_out", { place: out.indexOf(seat) + 1 });
  return active.includes(seat) ? "" : tr("page.table.you_out_game");
}

/** @param {Turn} turn */
function advice({ game, selection, question }) {
  const { debt, playable } = game;
  if (question) return questionText(game, question);
  if (followers(game, selection).length) return tr("page.table.add_card_marked");
  if (selection.length) return tr("page.table.tap_again_or_play");
  if (game.halted)
    return playable.length ? tr("page.table.answer_or_miss") : tr("page.table.you_miss_your_turn");
  if (game.can_challenge) return tr("page.table.draw_or_challenge", { count: debt });
  if (debt && playable.length) return tr("page.table.you_owe_count_cards_answer", { count: debt });
  if (debt) return tr("page.table.you_owe_count_cards", { count: debt });
  if (playable.length)
    return game.can_pass
      ? tr("page.table.choose_card_or_pass")
      : tr("page.table.choose_raised_card");
  return game.can_draw
    ? tr("page.table.nothing_play_draw")
    : tr("page.table.nothing_play_you_pass");
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function absence({ table, wait }, seat) {
  const { presence, stand_in } = table?.seats[seat] ?? {};
  if (stand_in) return tr("page.common.bot_playing");
  if (!presence || presence === "present") return "";
  return wait?.deadline ? tr("page.table.away_bot") : tr("page.table.away");
}
