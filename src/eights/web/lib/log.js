/** @import { LogEntry } from "./protocol.js" */

/**
 * Whether an entry is a player's move, rather than part of the deal or the effect of a move.
 * @param {LogEntry} entry
 */
export function isMove({ kind, reason }) {
  return kind === "played" || kind === "passed" || reason === "turn" || reason === "debt";
}

/**
 * The log in lines: the cut, the deal, and each move with its effects.
 * @param {LogEntry[]} log
 */
export function byMove(log) {
  /** @type {string[]} */
  const lines = [];
  for (const entry of log) {
    const startsLine = isMove(entry) || entry.kind === "dealt" || !lines.length;
    lines.push(startsLine ? entry.text : `${lines.pop()} ${entry.text}`);
  }
  return lines;
}
