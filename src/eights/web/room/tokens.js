// This browser's token for each table it sits at. Every tab reads the same ones.

import { load, save } from "../lib/storage.js";

// As many as the server summarises at once.
const MOST_KEPT = 50;

/** @returns {{ table: string, token: string }[]} The latest first. */
export function allTokens() {
  return load("tokens", []);
}

/** @param {string} table */
export function tokenFor(table) {
  return allTokens().find((kept) => kept.table === table)?.token;
}

/** @param {{ table: string, token: string }} seat */
export function keepToken({ table, token }) {
  const others = allTokens().filter((kept) => kept.table !== table);
  save("tokens", [{ table, token }, ...others].slice(0, MOST_KEPT));
}

/** @param {string} table */
export function forgetTable(table) {
  save(
    "tokens",
    allTokens().filter((kept) => kept.table !== table),
  );
}
