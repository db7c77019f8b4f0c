// The choice of game: the latest few as tiles, and all of them in a list.

import { h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { redraw } from "../lib/live.js";
import { joined, tr } from "../lib/text.js";
import { commonChoices, lengthOf } from "../setup/common-choices.js";
import { botChoices, explain, offeredGames, opponentsFor, suggestedGames } from "../setup/games.js";
import { changeSetup, lastSetup } from "../setup/last-setup.js";
import { button, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { nameField } from "../ui/own-name.js";

/** @import { Catalogue } from "../lib/protocol.js" */
/** @import { OfferedGame } from "../setup/games.js" */

const TILES = 3;

export class GamePicker {
  #tiles = h("div");
  element = h(
    "fieldset",
    { class: "games radio-tiles" },
    h("legend", { class: "visually-hidden" }, tr("page.common.game")),
    this.#tiles,
  );
  #opponents = h("span");
  optionsButton = button(
    [this.#opponents, h("u", {}, tr("page.home.change"))],
    () => this.#openOptions(),
    {
      kind: "quiet options",
    },
  );
  #catalogue;
  #games;
  /** @type {{ table_sizes: number[] } | null} With the options, once the server has said. */
  #seating = null;
  /** The games on the tiles. They keep their places while the player tries one and another. */
  #shown;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#catalogue = catalogue;
    this.#games = offeredGames(catalogue);
    const own = this.#games.filter(({ preset }) => !preset);
    this.#shown = [
      ...new Set([
        ...this.#games.filter(({ preset }) => preset?.own_rules),
        ...this.#named(lastSetup().recent),
        ...own,
        ...this.#named(language.games),
        ...this.#games,
      ]),
    ].slice(0, TILES);
    this.#draw();
    this.#askAboutSeats();
  }

  /** The chosen game, as the keys of a rules file. */
  rules() {
    const { id, rules, preset } = this.#chosen();
    return { ...rules, ...(preset && { name: preset.settings.name }), ...lastSetup().options[id] };
  }

  explained() {
    return explain(this.rules());
  }

  /** Put the chosen game first the next time. */
  notePlayed() {
    const { id } = this.#chosen();
    changeSetup({ game: id, recent: [...new Set([id, ...lastSetup().recent])].slice(0, TILES) });
  }

  /** @param {string[]} ids */
  #named(ids) {
    return ids.flatMap((id) => this.#games.filter((game) => game.id === id));
  }

  #chosen() {
    const wanted = [lastSetup().game, ...suggestedGames(this.#catalogue)];
    return this.#named(wanted)[0] ?? this.#games[0];
  }

  /** @type {typeof changeSetup} */
  #change(changes) {
    changeSetup(changes);
    this.#seating = null;
    this.#draw();
    this.#askAboutSeats();
  }

  /** An option, such as partners, can change how many may play. */
  async #askAboutSeats() {
    const asked = JSON.stringify(this.rules());
    if (!lastSetup().options[this.#chosen().id]) return;
    const explained = await this.explained().catch(() => null);
    if (asked !== JSON.stringify(this.rules())) return;
    this.#seating = explained;
    this.#draw();
  }

  #draw() {
    const chosen = this.#chosen();
    const { opponents, level, options } = lastSetup();
    if (!this.#shown.includes(chosen)) this.#shown = [chosen, ...this.#shown].slice(0, TILES);
    redraw(this.#tiles, [this.#shown.map(({ id }) => id), options], () => [
      this.#shown.map((game) => this.#tile(game)),
      button([tr("page.home.all_count_games", { count: this.#games.length }), icon("next")], () =>
        this.#openList(),
      ),
    ]);
    for (const radio of this.#tiles.querySelectorAll("input"))
      radio.checked = radio.value === chosen.id;
    const name = this.#catalogue.bots.find((bot) => bot.level === level)?.name;
    const count = opponentsFor(
      this.#seating ?? chosen.preset ?? { table_sizes: [opponents + 1] },
      opponents,
    );
    this.#opponents.textContent = joined([
      tr("page.home.against_count_bots", { count }),
      name,
      Object.keys(options[chosen.id] ?? {}).length && tr("page.home.your_options"),
    ]);
  }

  /** @param {OfferedGame} game */
  #tile({ id, name, preset }) {
    const onchange = () => this.#change({ game: id });
    const facts = preset
      ? [preset.country, lengthOf({ ...preset.settings, ...lastSetup().options[id] })]
      : [tr("page.home.your_house_rules")];
    return h(
      "label",
      {},
      h("input", { type: "radio", name: "game", value: id, onchange }),
      h(
        "span",
        {},
        h("b", {}, name),
        facts.map((fact) => h("small", {}, fact)),
      ),
    );
  }

  #openList() {
    const rows = this.#games.map(({ id, name, preset }) => {
      const choose = () => {
        dialog.close();
        this.#change({ game: id });
      };
      const words = [
        h("b", {}, name),
        h("small", {}, preset ? preset.country : tr("page.home.your_house_rules")),
        preset && h("span", {}, preset.line),
      ];
      const isChosen = id === this.#chosen().id;
      return h("li", {}, button(words, choose, { kind: "quiet", "aria-current": isChosen }));
    });
    const dialog = openDialog(
      tr("page.home.choose_a_game"),
      h("ul", { class: "game-list plain-list" }, rows),
    );
  }

  async #openOptions() {
    const { id, name, rules, preset } = this.#chosen();
    const { settings, most_players } = preset ?? (await explain(rules));
    const { opponents, level } = lastSetup();
    const counts = Array.from({ length: most_players - 1 }, (_, index) => `${index + 1}`);
    const choices = h("div", { class: "stack" });
    const drawChoices = () => {
      const { options } = lastSetup();
      const change = (/** @type {object} */ more) => {
        this.#change({ options: { ...options, [id]: { ...options[id], ...more } } });
        drawChoices();
      };
      redraw(choices, options, () =>
        commonChoices({ ...settings, ...options[id] }, change, settings, preset?.switches),
      );
    };
    drawChoices();
    const dialog = openDialog(
      name,
      nameField(),
      h(
        "div",
        { class: "row even" },
        field(
          tr("page.home.bots"),
          select(
            counts.map((count) => [count, count]),
            String(Math.min(opponents, counts.length)),
            (count) => this.#change({ opponents: Number(count) }),
          ),
        ),
        field(
          tr("page.home.level"),
          select(botChoices(this.#catalogue), level, (level) => this.#change({ level })),
        ),
      ),
      choices,
      button(tr("page.common.done"), () => dialog.close(), { kind: "primary" }),
    );
  }
}
