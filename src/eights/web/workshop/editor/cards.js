// The ranks as cards to tap, and the sheet on which a rank or one card gets its points and effects.

import { cardChip, cardFace } from "../../cards/card.js";
import { JOKER, SUITS, cardName, rankOf } from "../../cards/notation.js";
import { arrange, fill, h, set } from "../../lib/dom.js";
import { redraw } from "../../lib/live.js";
import { capitalised, tr } from "../../lib/text.js";
import { button, segmented } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { panel } from "../../ui/page.js";
import { ALL_RANKS } from "./draft.js";
import { ranksIn, settingList, showProblem } from "./settings.js";

/** @import { Draft, Rules } from "./draft.js" */
/** @import { Subject } from "./settings.js" */

// A "name" is a key of the rules' cards: a rank such as "Q", or one card such as "QS".

/** @param {string} name */
const isRank = (name) => ALL_RANKS.includes(name);

/** @param {string} name */
const rankIn = (name) => (isRank(name) ? name : rankOf(name));

/**
 * @param {Draft} draft
 * @param {string} name
 */
const titleOf = ({ catalogue, description }, name) => {
  const ranks = description?.faces?.ranks ?? catalogue.ranks;
  return capitalised(isRank(name) ? ranks[name] : cardName(name, description));
};

/** @param {Draft} draft */
export function cardsPanel(draft) {
  const grid = h("div", { class: "card-grid" });
  const problems = h("div");
  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** @param {string} name */
  const tile = (name) => {
    const onclick = () => openCardSheet(draft, name);
    const element = tiles.get(name) ?? h("button", { type: "button", class: "tile", onclick });
    tiles.set(name, element);
    const { card, points, badge } = lookOf(draft, name);
    const { description } = draft;
    const hasPoints = description?.counts_points ?? true;
    redraw(element, [card, points, badge, hasPoints, description?.faces?.shown[card]], () => [
      set(cardFace(card, "", description), { "aria-hidden": true }),
      h("span", { class: "visually-hidden" }, `${titleOf(draft, name)},`),
      !isRank(name) && h("small", {}, tr("page.editor.only_this")),
      h("b", {}, badge),
      hasPoints && h("small", {}, pointsText(points)),
    ]);
    return set(element, {
      "data-single": !isRank(name),
      "data-changed": isChanged(draft, name),
      "data-conflict": conflictingName(draft) === name,
    });
  };
  draft.watch(() => {
    arrange(grid, namesIn(draft).map(tile));
    const name = conflictingName(draft);
    const text = `${name ? `${titleOf(draft, name)}: ` : ""}${draft.conflict?.reason}`;
    const idle = Object.entries(draft.description?.warnings ?? {})
      .filter(([key]) => key.startsWith("cards."))
      .map(([key, reason]) => {
        const [, name, own] = key.split(".");
        const setting = draft.catalogue.groups.card.controls.find(({ key }) => key === own);
        return `${titleOf(draft, name)}, “${setting?.label}”: ${reason}`;
      });
    if (name !== undefined) showProblem(problems, { kind: "error", text });
    else showProblem(problems, idle.length ? { kind: "warning", text: idle.join(" ") } : null);
  });
  const help = tr("page.editor.tap_card_give_rank");
  return panel(tr("page.editor.cards"), h("p", { class: "muted" }, help), grid, problems);
}

/**
 * Each rank of the deck, followed by those of its cards that have rules of their own.
 * A rank that the deck lacks stays while it is changed, so that the change can be undone.
 * @param {Draft} draft
 */
function namesIn(draft) {
  const inDeck = ranksIn(draft.rules);
  return ALL_RANKS.flatMap((rank) =>
    [rank, ...cardsOf(rank).filter((card) => card in draft.rules.cards)].filter(
      (name) => inDeck.includes(rank) || isChanged(draft, name),
    ),
  );
}

/** @param {string} rank */
function cardsOf(rank) {
  return rank === JOKER ? ["XR", "XB"] : SUITS.map((suit) => rank + suit);
}

/**
 * The card that stands for a name, with what the server says it does.
 * @param {Draft} draft
 * @param {string} name
 */
function lookOf({ rules, description }, name) {
  const cards = isRank(name) ? cardsOf(name) : [name];
  // The ranks take turns with the suits, to look like a deck.
  const preferred = cards[ALL_RANKS.indexOf(rankIn(name)) % cards.length];
  const plain = [preferred, ...cards].filter((card) => !(card in rules.cards));
  const card = plain.find((card) => description?.cards[card]) ?? plain[0] ?? preferred;
  const { badge = "", note = "" } = description?.cards[card] ?? {};
  return { card, badge, note, points: ruleOf(rules, name).points };
}

/** @param {number | null} points */
function pointsText(points) {
  return points === null ? "" : tr("page.common.count_points", { count: points });
}

/**
 * @param {Rules} rules
 * @param {string} name
 */
function ruleOf(rules, name) {
  return { ...rules.cards[rankIn(name)], ...rules.cards[name] };
}

/**
 * @param {Draft} draft
 * @param {string} name
 */
function isChanged({ rules, base }, name) {
  return JSON.stringify(rules.cards[name]) !== JSON.stringify(base.cards[name]);
}

/**
 * The name in conflict: "" if the cards are as a whole, and undefined if they are not.
 * @param {Draft} draft
 */
function conflictingName({ conflict }) {
  const [section, name = ""] = conflict?.key?.split(".") ?? [];
  return section === "cards" ? name : undefined;
}

/**
 * @param {Draft} draft
 * @param {string} first The name to open on.
 */
function openCardSheet(draft, first) {
  const rank = rankIn(first);
  const names = [rank, ...cardsOf(rank)];
  const form = h("div", { class: "stack" });
  let showing = new AbortController();
  /** @param {string} name */
  const show = (name) => {
    showing.abort();
    showing = new AbortController();
    fill(form, cardForm(draft, name, showing.signal));
  };
  const choices = /** @type {[string, string][]} */ (
    names.map((name) => [name, tr("page.editor.all")])
  );
  const which = segmented(tr("page.editor.which_cards"), choices, first, show);
  for (const input of which.querySelectorAll("input"))
    if (!isRank(input.value)) input.nextElementSibling?.replaceChildren(cardChip(input.value, draft.description));
  show(first);
  const done = button(tr("page.common.done"), () => dialog.close(), { kind: "primary done" });
  const dialog = openDialog(titleOf(draft, rank), which, form, done);
  dialog.classList.add("card-sheet");
  dialog.addEventListener("close", () => showing.abort());
}

/**
 * @param {Draft} draft
 * @param {string} name
 * @param {AbortSignal} signal
 */
function cardForm(draft, name, signal) {
  const [face, note] = [h("span"), h("p", { role: "status" })];
  const usual = () => (isRank(name) ? draft.base : draft.rules).cards[rankIn(name)];
  const reset = button(
    tr("page.editor.reset"),
    () =>
      isChanged(draft, name) &&
      draft.edit(({ cards }) =>
        name in draft.base.cards
          ? (cards[name] = { ...draft.base.cards[name] })
          : delete cards[name],
      ),
  );
  const show = () => {
    const look = lookOf(draft, name);
    fill(face, cardFace(look.card, look.badge, draft.description));
    redraw(note, look.note, () => look.note || tr("page.editor.no_special_effect"));
    set(reset, { "aria-disabled": !isChanged(draft, name) });
  };
  draft.watch(show, signal);

  // A conflict between a card's effects belongs beside the one that was switched on last.
  let lastKey = ["skip", "again"].find((key) => ruleOf(draft.rules, name)[key]);
  /** @type {Subject} */
  const subject = {
    value: (key) => ruleOf(draft.rules, name)[key],
    usual: (key) => usual()[key],
    change(key, value) {
      if (!draft.conflict) lastKey = key;
      draft.edit(({ cards }) => {
        const rule = (cards[name] = { ...cards[name], [key]: value });
        // A single card goes back to following its rank wherever the two agree.
        if (!isRank(name) && String(value) === String(usual()[key])) delete rule[key];
        if (Object.keys(rule).length === 0) delete cards[name];
      });
    },
    problem(key) {
      const text = draft.description?.warnings[`cards.${name}.${key}`];
      if (!draft.conflict) return text ? { kind: "warning", text } : null;
      const [, culprit, ownKey = lastKey] = draft.conflict.key?.split(".") ?? [];
      if (key !== ownKey || (culprit && rankIn(culprit) !== rankIn(name))) return null;
      const about = culprit && culprit !== name ? `${titleOf(draft, culprit)}: ` : "";
      return { kind: "error", text: about + draft.conflict.reason };
    },
  };
  const heading = h("h3", {}, titleOf(draft, name));
  return [
    h("div", { class: "card-summary" }, face, h("div", {}, heading, note), reset),
    settingList(draft, draft.catalogue.groups.card, subject, signal),
  ];
}
