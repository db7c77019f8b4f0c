/** @import { LogEntry } from "./protocol.js" */

const MOVES = ["played", "passed", "cut_in", "caught", "challenged"];

/**
 * Whether an entry is a player's move, rather than part of the deal or the effect of a move.
 * @param {LogEntry} entry
 */
export function isMove({ kind, reason }) {
  return MOVES.includes(kind) || reason === "turn" || reason === "debt";
}

/**
 * The log's sentences in groups: the cut, the deal, and each move with its effects.
 * @param {LogEntry[]} log
 */
export function byMove(log) {
  /** @type {string[][]} */
  const groups = [];
  for (const [place, entry] of log.entries()) {
    const isSameMove = ["cut_in", "challenged"].includes(log[place - 1]?.kind);
    if ((isMove(entry) && !isSameMove) || entry.kind === "dealt" || !place) groups.push([]);
    groups[groups.length - 1].push(entry.text);
  }
  return groups;
}
