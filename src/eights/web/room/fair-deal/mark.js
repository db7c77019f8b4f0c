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
    passed: tr("page.fair_deal.deal_checked"),
    partial: tr("page.fair_deal.deal_partly_checked"),
    failed: tr("page.fair_deal.deal_failed_check"),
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
  /** @type {(seat: State["table"]["seats"][number], at: number) => boolean} */
  const wasBot = ({ bot, name }, at) => bot !== null && name === state.players[at];
  const start = state.log.findLastIndex(({ kind }) => kind === "dealt");
  /** @type {(outcome: "passed" | "partial" | "failed", finding: string) => any} */
  const result = (outcome, finding) => ({ outcome, finding });

  if (!proof || toHex(sha256(fromHex(proof.seed))) !== (note ?? proof).commitment)
    return result("failed", tr("page.fair_deal.server_did_not_reveal"));
  if (start < 0) return result("partial", tr("page.fair_deal.page_missed_start_round"));
  if (
    proof.salts.length !== seats.length ||
    !agreesWithPlay(proof, rules, state, state.log.slice(start))
  )
    return result("failed", tr("page.fair_deal.cards_were_played_not"));
  if (!note) return result("partial", tr("page.fair_deal.cards_agree_with_secret_but"));
  if (!you?.seats.some((seat) => proof.salts[seat] === note.salt))
    return result("partial", tr("page.fair_deal.cards_agree_with_secret_but_browsers"));
  if (seats.some((seat, at) => wasBot(seat, at) && proof.salts[at] !== null))
    return result("partial", tr("page.fair_deal.cards_agree_with_secret"));
  return result("passed", tr("page.fair_deal.page_dealt_round_again"));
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
    h("p", {}, tr("page.fair_deal.before_deal_server_chose")),
    h("p", {}, tr("page.fair_deal.server_still_knows_every")),
    proof &&
      h("dl", { class: "proof" }, [
        h("dt", {}, tr("page.fair_deal.fingerprint")),
        h("dd", {}, h("code", {}, proof.commitment)),
        h("dt", {}, tr("page.fair_deal.secret")),
        h("dd", {}, h("code", {}, proof.seed)),
      ]),
  );
}
