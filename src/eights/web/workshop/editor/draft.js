// The rules being edited. The server says what they mean; every usable edit is kept at once.

import { keepRules, keptRules } from "../../lib/house-rules.js";
import { request } from "../../lib/http.js";
import { load, save } from "../../lib/storage.js";
import { reportError } from "../../ui/notices.js";
import { API } from "../parts.js";

/** @import { RulesFile } from "../../lib/house-rules.js" */
/** @import { Section } from "../../ui/how-to-play.js" */

/**
 * @typedef {{ name: string, cards: Record<string, Record<string, any>>, [key: string]: any }} Rules
 *   Spelled out: every setting and rank, and for a single card only what differs from its rank.
 * @typedef {{ schema: any, presets: Record<string, Rules> }} Catalogue
 * @typedef {{ preset: string, rules: Rules, id?: string, isEdited?: boolean }} Source
 *   `id` is set once they are kept, and `isEdited` while an edit waits to be.
 * @typedef {{ key: string | null, reason: string }} Conflict
 *
 * @typedef {object} Description
 * @property {string} name
 * @property {Rules} settings
 * @property {RulesFile} changes
 * @property {string} toml
 * @property {string} code
 * @property {Section[]} how_to_play
 * @property {Record<string, { points: number, badge: string, note: string }>} cards
 * @property {string | null} deal_warning
 */

const PAUSE_MS = 120;

/** Fires "change" after each edit, and again when the server has described it. */
export class Draft extends EventTarget {
  /** @type {Description | null} Of the last rules that had no conflict. */
  description = null;
  /** @type {Conflict | null} */
  conflict = null;
  #edits = 0;
  #timer = 0;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    super();
    this.catalogue = catalogue;
    /** @type {Source} */
    this.source = load("draft", this.#preset(Object.keys(catalogue.presets)[0]));
  }

  get rules() {
    return this.source.rules;
  }

  /** The preset that the rules are compared to. */
  get base() {
    return this.catalogue.presets[this.source.preset];
  }

  get isKept() {
    return keptRules().some(({ id }) => id === this.source.id);
  }

  /** @param {string} preset */
  startFrom(preset) {
    return this.open(this.#preset(preset));
  }

  /**
   * @param {RulesFile} rules
   * @param {string} [id]
   */
  async openKeys(rules, id) {
    await this.open({ ...(await request("POST", `${API}/rules/open`, { body: { rules } })), id });
  }

  /** @param {Source} source */
  async open(source) {
    if (this.source.isEdited) await this.describe();
    this.source = source;
    this.#changed();
    await this.describe();
  }

  /** @param {(rules: Rules) => void} change */
  edit(change) {
    if (!this.source.id && this.rules.name === this.base.name) this.rules.name = unusedName();
    change(this.rules);
    this.source.isEdited = true;
    this.#changed();
    this.#timer = setTimeout(() => this.describe().catch(reportError), PAUSE_MS);
  }

  /** The description of the rules as they stand now. A conflict is thrown. */
  async usable() {
    const answer = await this.describe();
    if (answer.conflict) throw new Error(`First settle this conflict: ${answer.conflict.reason}`);
    return /** @type {Description} */ (answer);
  }

  async describe() {
    clearTimeout(this.#timer);
    const edits = this.#edits;
    const answer = await request("POST", `${API}/rules/describe`, { body: this.source });
    if (edits !== this.#edits) return answer;
    this.conflict = answer.conflict ?? null;
    if (!this.conflict) {
      this.description = answer;
      if (this.source.isEdited) this.source.id = keepRules(answer.changes, this.source.id);
      this.source.isEdited = false;
    }
    this.#publish();
    return answer;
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

  /**
   * Call `show` now and after every change.
   * @param {() => void} show
   * @param {AbortSignal} [signal]
   */
  watch(show, signal) {
    show();
    this.addEventListener("change", show, { signal });
  }

  /** @param {string} preset */
  #preset(preset) {
    return { preset, rules: structuredClone(this.catalogue.presets[preset]) };
  }
}

function unusedName() {
  const taken = new Set(keptRules().map(({ rules }) => rules.name));
  let name = "House rules";
  for (let number = 2; taken.has(name); number++) name = `House rules ${number}`;
  return name;
}
