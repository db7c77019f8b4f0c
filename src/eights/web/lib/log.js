/** @import { LogEntry } from "./protocol.js" */

/**
 * Whether an entry is a player's move, rather than part of the deal or the effect of a move.
 * @param {LogEntry} entry
 */
export function isMove({ kind, reason }) {
  return kind === "played" || kind === "passed" || reason === "turn" || reason === "debt";
}

/**
 * The log's sentences in groups: the cut, the deal, and each move with its effects.
 * @param {LogEntry[]} log
 */
export function byMove(log) {
  /** @type {string[][]} */
  const groups = [];
  for (const entry of log) {
    if (isMove(entry) || entry.kind === "dealt" || !groups.length) groups.push([]);
    groups[groups.length - 1].push(entry.text);
  }
  return groups;
}
