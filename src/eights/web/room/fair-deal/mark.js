// The small mark under a round's results, which says whether the deal passed its check.

import { h } from "../../lib/dom.js";
import { tr } from "../../lib/text.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { agreesWithPlay } from "./redeal.js";
import { noteFor } from "./salts.js";
import { fromHex, sha256, toHex } from "./sha256.js";

/** @import { State } from "../../lib/protocol.js" */
/** @import { Session } from "../session.js" */
/** @import { DealRules, Proof } from "./redeal.js" */

/**
 * Null for a round that has no proof, unless the server had promised one.
 * @param {Session} session
 * @param {State} state At the round's end.
 */
export async function dealMark(session, state) {
  const query = `game=${state.table.game}&round=${state.round}`;
  const answer = await session.request("GET", `proof?${query}`).catch(() => null);
  if (!answer) return null;
  const { proof, ...rules } = answer;
  if (!proof && !noteFor(state.table.id, state.table.game, state.round)) return null;
  const { outcome, finding } = judge(proof, rules, state);
  const label = {
    passed: tr("Deal checked"),
    partial: tr("Deal partly checked"),
    failed: tr("The deal failed its check"),
  }[outcome];
  return button(label, () => explain(label, finding, proof), {
    kind: `quiet deal-mark ${outcome}`,
    icon: outcome === "passed" ? "check" : outcome === "failed" ? "warning" : "minus",
  });
}

/**
 * @param {Proof | null} proof
 * @param {DealRules} rules
 * @param {State} state
 * @returns {{ outcome: "passed" | "partial" | "failed", finding: string }}
 */
function judge(proof, rules, state) {
  const { id, game, seats, you } = state.table;
  const note = noteFor(id, game, state.round);
  const start = state.log.findLastIndex(({ kind }) => kind === "dealt");
  /** @type {(outcome: "passed" | "partial" | "failed", finding: string) => any} */
  const result = (outcome, finding) => ({ outcome, finding });

  if (!proof || toHex(sha256(fromHex(proof.seed))) !== (note ?? proof).commitment)
    return result("failed", tr("The server did not reveal the secret that it had promised."));
  if (start < 0)
    return result(
      "partial",
      tr("This page missed the start of the round, so it could not compare the cards."),
    );
  if (
    proof.salts.length !== seats.length ||
    !agreesWithPlay(proof, rules, state, state.log.slice(start))
  )
    return result("failed", tr("The cards that were played are not those that the secret gives."));
  if (!note)
    return result(
      "partial",
      tr(
        "The cards agree with the secret, but this browser did not see the fingerprint before the deal.",
      ),
    );
  if (!you?.seats.some((seat) => proof.salts[seat] === note.salt))
    return result(
      "partial",
      tr(
        "The cards agree with the secret, but this browser's random number was not part of the shuffle.",
      ),
    );
  if (seats.some(({ bot }, seat) => bot && proof.salts[seat] !== null))
    return result(
      "partial",
      tr("The cards agree with the secret, but a seat that a bot now holds added a random number."),
    );
  return result("passed", tr("This page dealt the round again, and every card agrees."));
}

/**
 * @param {string} title
 * @param {string} finding
 * @param {Proof | null} proof
 */
function explain(title, finding, proof) {
  openDialog(
    title,
    h("p", {}, h("b", {}, finding)),
    h(
      "p",
      {},
      tr(
        "Before the deal, the server chose a secret and showed its fingerprint. Then each player's browser added a random number. Together they fixed the shuffle, so the server could not choose your cards. The secret is revealed when the round is over.",
      ),
    ),
    h(
      "p",
      {},
      tr("The server still knows every hand. This check cannot show that it kept them to itself."),
    ),
    proof &&
      h("dl", { class: "proof" }, [
        h("dt", {}, tr("Fingerprint")),
        h("dd", {}, h("code", {}, proof.commitment)),
        h("dt", {}, tr("Secret")),
        h("dd", {}, h("code", {}, proof.seed)),
      ]),
  );
}
