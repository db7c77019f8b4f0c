// The rules being edited. The server says what they mean; every usable edit is kept at once.

import { JOKER, RANKS } from "../../cards/notation.js";
import { keepRules, keptRules, rulesEvents, unusedName } from "../../lib/house-rules.js";
import { request } from "../../lib/http.js";
import { load, save } from "../../lib/storage.js";
import { tr } from "../../lib/text.js";
import { toast } from "../../ui/notices.js";
import { API } from "../parts.js";

/** @import { RulesFile } from "../../lib/house-rules.js" */
/** @import { Section } from "../../ui/how-to-play.js" */

/**
 * @typedef {{ name: string, cards: Record<string, Record<string, any>>, [key: string]: any }} Rules
 *   Spelled out: every setting and rank, and for a single card only what differs from its rank.
 *
 * @typedef {object} Setting A key of a rules file, as the server declares it.
 * @property {string} key
 * @property {"number" | "switch" | "choice" | "text" | "ranks" | "cards"} kind
 * @property {string} label
 * @property {string | null} help
 * @property {[value: string, label: string][]} choices
 * @property {number} least
 * @property {number} most
 * @property {number} step
 * @property {boolean} rare
 *
 * @typedef {{ title: string, controls: Setting[] }} Group
 *
 * @typedef {object} Catalogue
 * @property {any} schema
 * @property {Record<string, Group>} groups
 * @property {Record<string, Rules>} presets
 * @property {Record<string, string>} ranks In the plural.
 * @property {Record<string, { title: string, country: string }>} games
 *
 * @typedef {object} Source
 * @property {string} preset
 * @property {Rules} rules
 * @property {string} [id] Set once they are kept.
 * @property {string} [kept] What was kept under that id when this tab last looked, as JSON.
 * @property {string} [copyOf] The name of the kept rules that these started from.
 * @property {boolean} [isEdited] An edit is waiting to be kept.
 *
 * @typedef {{ key: string | null, reason: string }} Conflict
 *
 * @typedef {object} Description
 * @property {string} name
 * @property {Rules} settings
 * @property {RulesFile} changes
 * @property {string} toml
 * @property {string} code
 * @property {Section[]} how_to_play
 * @property {import("../../lib/protocol.js").Rules["cards"]} cards
 * @property {import("../../lib/protocol.js").Faces} [faces]
 * @property {boolean} counts_points
 * @property {string | null} deal_warning
 * @property {Record<string, string>} warnings By key, such as "cards.J.answerable".
 */

export const ALL_RANKS = [...RANKS, JOKER];
const PAUSE_MS = 120;
const RETRY_MS = 3000;

/** Fires "change" after each edit, and again when the server has described it. */
export class Draft extends EventTarget {
  /** @type {Description | null} Of the last rules that had no conflict. */
  description = null;
  /** @type {Conflict | null} */
  conflict = null;
  /** @type {"server" | "storage" | null} What stops the last edit from being kept. */
  obstacle = null;
  #edits = 0;
  #timer = 0;

  /**
   * @param {Catalogue} catalogue
   * @param {AbortSignal} signal Ends the following of other tabs.
   */
  constructor(catalogue, signal) {
    super();
    this.catalogue = catalogue;
    const first = this.#preset(Object.keys(catalogue.presets)[0]);
    /** @type {Source} */
    this.source = load("draft", first);
    this.source.rules = withEveryKey(this.rules, this.base);
    const catchUp = () => this.catchUp().catch(() => {});
    addEventListener("storage", catchUp, { signal });
    rulesEvents.addEventListener("change", catchUp, { signal });
  }

  get rules() {
    return this.source.rules;
  }

  /** The preset that the rules are compared to. */
  get base() {
    return this.catalogue.presets[this.source.preset];
  }

  get kept() {
    return keptRules().find(({ id }) => id === this.source.id);
  }

  /** @param {string} preset */
  startFrom(preset) {
    return this.open(this.#preset(preset));
  }

  /**
   * @param {RulesFile} rules
   * @param {{ id?: string, copyOf?: string }} [origin] With an id, edits replace those kept rules.
   */
  async openKeys(rules, origin = {}) {
    const opened = await request("POST", `${API}/rules/open`, { body: { rules } });
    await this.open({ ...opened, ...origin, kept: JSON.stringify(rules) });
  }

  /** @param {Source} source */
  async open(source) {
    if (this.source.isEdited) await this.describe();
    this.source = source;
    this.#changed();
    await this.describe();
  }

  /** Take in what another tab or device has made of these rules, unless an edit is waiting. */
  async catchUp() {
    const [kept, edits] = [this.kept, this.#edits];
    if (!kept || this.source.isEdited || !this.#isStale()) return;
    const opened = await request("POST", `${API}/rules/open`, { body: { rules: kept.rules } });
    if (edits === this.#edits)
      await this.open({ ...opened, id: kept.id, kept: JSON.stringify(kept.rules) });
  }

  /** @param {(rules: Rules) => void} change */
  edit(change) {
    const { id, copyOf } = this.source;
    if (!id && this.rules.name === this.base.name)
      this.rules.name = unusedName(tr("page.common.house_rules"));
    else if (!id && this.rules.name === copyOf) this.rules.name = unusedName(copyOf);
    change(this.rules);
    this.source.isEdited = true;
    this.#changed();
    this.#describeIn(PAUSE_MS);
  }

  /** The description of the rules as they stand now. A conflict is thrown. */
  async usable() {
    const answer = await this.describe();
    if (answer.conflict)
      throw new Error(tr("page.editor.first_settle_conflict_reason", answer.conflict));
    return /** @type {Description} */ (answer);
  }

  async describe() {
    clearTimeout(this.#timer);
    const edits = this.#edits;
    const { preset, rules } = this.source;
    const answer = await request("POST", `${API}/rules/describe`, {
      body: { preset, rules },
    }).catch((error) => {
      if (this.source.isEdited) {
        this.obstacle = "server";
        this.#publish();
        this.#describeIn(RETRY_MS);
      }
      throw error;
    });
    if (edits !== this.#edits) return answer;
    if (this.obstacle === "server") this.obstacle = null;
    this.conflict = answer.conflict ?? null;
    if (!this.conflict) {
      this.description = answer;
      if (this.source.isEdited) this.#keep(answer.changes);
    }
    this.#publish();
    return answer;
  }

  /**
   * Call `show` now and after every change.
   * @param {() => void} show
   * @param {AbortSignal} [signal]
   */
  watch(show, signal) {
    show();
    this.addEventListener("change", show, { signal });
  }

  /** @param {RulesFile} changes */
  #keep(changes) {
    const isForked = this.#isStale();
    const { id, rules, isLasting } = keepRules(changes, isForked ? undefined : this.source.id);
    Object.assign(this.source, { id, kept: JSON.stringify(rules), isEdited: false });
    this.obstacle = isLasting ? null : "storage";
    if (!isForked) return;
    const name = (this.rules.name = rules.name ?? "");
    toast(tr("page.editor.another_tab_changed_rules", { name }));
  }

  #isStale() {
    return this.kept !== undefined && JSON.stringify(this.kept.rules) !== this.source.kept;
  }

  /** @param {number} delay */
  #describeIn(delay) {
    clearTimeout(this.#timer);
    // A failure shows as `obstacle`, and is tried again.
    this.#timer = setTimeout(() => this.describe().catch(() => {}), delay);
  }

  #changed() {
    clearTimeout(this.#timer);
    this.#edits++;
    this.#publish();
  }

  #publish() {
    save("draft", this.source);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} preset */
  #preset(preset) {
    return { preset, rules: structuredClone(this.catalogue.presets[preset]) };
  }
}

/**
 * A draft that an earlier release stored lacks the later keys.
 * @param {Rules} rules
 * @param {Rules} base
 * @returns {Rules}
 */
function withEveryKey(rules, base) {
  const cards = { ...rules.cards };
  for (const rank of ALL_RANKS) cards[rank] = { ...base.cards[rank], ...cards[rank] };
  return { ...structuredClone(base), ...rules, cards };
}
