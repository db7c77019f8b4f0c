// Before each deal the page notes the server's commitment, and only then sends its own salt.

import { load, save } from "../../lib/storage.js";

/** @import { Session } from "../session.js" */
/** @typedef {{ deal: string, commitment: string, salt: string }} Note */

const MOST_KEPT = 100;

/** @returns {Note[]} */
const notes = () => load("deals", []);

/**
 * What this browser noted before a round was dealt.
 * @param {string} table
 * @param {number} game
 * @param {number} round
 */
export function noteFor(table, game, round) {
  return notes().find(({ deal }) => deal === [table, game, round].join());
}

export class Salts {
  /** @type {{ commitment: string, sending: Promise<unknown> } | null} */
  #last = null;

  /**
   * Call it after every change. It settles once the next deal has this browser's salt, or cannot.
   * @param {Session} session
   */
  async send(session) {
    const { next_commitment: commitment, you } = session.state.table;
    if (!commitment || session.trouble) return;
    const { salt } = noteNextDeal(session, commitment);
    if (!session.ownSeats.length || you?.salt) return;
    if (this.#last?.commitment !== commitment) {
      // A deal goes ahead without the salt, and its mark says so.
      const sending = session.act("salt", { salt, commitment }).catch((error) => {
        if (error.status === 0) this.#last = null;
      });
      this.#last = { commitment, sending };
    }
    await this.#last?.sending;
  }
}

/**
 * The first commitment seen for a deal is the one that counts, whatever the server says later.
 * @param {Session} session
 * @param {string} commitment
 */
function noteNextDeal({ id, state }, commitment) {
  const { stage, game, you } = state.table;
  const nextRound = stage === "lobby" ? undefined : noteFor(id, game, state.round + 1);
  const [nextGame, round] = {
    lobby: [game, 1],
    playing: [game, state.round + 1],
    finished: [game + 1, 1],
  }[stage];
  const known = noteFor(id, nextGame, round);
  if (known) return known;
  // During the last round nobody knew that the next deal would start a new game.
  const note = {
    ...(nextRound ?? { commitment, salt: you?.salt ?? randomSalt() }),
    deal: [id, nextGame, round].join(),
  };
  save("deals", [note, ...notes()].slice(0, MOST_KEPT));
  return note;
}

function randomSalt() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(36)).join("");
}
