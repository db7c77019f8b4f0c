// The choice of game and of opponents, which is remembered for next time.

import { h } from "../lib/dom.js";
import { redraw } from "../lib/live.js";
import { capitalised, counted } from "../lib/text.js";
import { commonChoices, lengthOf } from "../setup/common-choices.js";
import { botChoices, explain, offeredGames } from "../setup/games.js";
import { changeSetup, lastSetup } from "../setup/last-setup.js";
import { button, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameField } from "../ui/own-name.js";

/** @import { Catalogue, Rules } from "../lib/protocol.js" */

export class GamePicker {
  #tiles = h("div");
  element = h(
    "fieldset",
    { class: "games radio-tiles" },
    h("legend", { class: "visually-hidden" }, "Game"),
    this.#tiles,
  );
  #opponents = h("span");
  optionsButton = button([this.#opponents, h("u", {}, "Change")], () => this.#openOptions(), {
    kind: "quiet options",
  });
  #catalogue;
  #games;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#catalogue = catalogue;
    this.#games = offeredGames(catalogue);
    this.#draw();
  }

  /** The chosen game, as the keys of a rules file. */
  rules() {
    const { name, rules } = this.#chosen();
    return { ...rules, name, ...this.#changes() };
  }

  explained() {
    return explain(this.rules());
  }

  #chosen() {
    return this.#games.find(({ id }) => id === lastSetup().game) ?? this.#games[0];
  }

  #changes() {
    const { game, changes } = lastSetup();
    return game === this.#chosen().id ? changes : {};
  }

  #draw() {
    const chosen = this.#chosen();
    const changes = this.#changes();
    redraw(this.#tiles, changes, () =>
      this.#games.map(({ id, name, preset }) => {
        const onchange = () => {
          changeSetup({ game: id, changes: {} });
          this.#draw();
        };
        const settings = { ...preset?.settings, ...(id === chosen.id && changes) };
        return h(
          "label",
          {},
          h("input", {
            type: "radio",
            name: "game",
            value: id,
            checked: id === chosen.id,
            onchange,
          }),
          h(
            "span",
            {},
            h("b", {}, name),
            h("small", {}, preset ? gist(preset, settings) : "Your house rules"),
          ),
        );
      }),
    );
    const { opponents, level } = lastSetup();
    const levelName = this.#catalogue.bots.find((bot) => bot.level === level)?.name;
    const count = Math.min(opponents, chosen.preset?.settings.max_players - 1 || opponents);
    const changed = Object.keys(changes).length ? ", your options" : "";
    this.#opponents.textContent = `Against ${counted(count, `${levelName} bot`)}${changed}`;
  }

  async #openOptions() {
    const { name, settings } = await this.explained();
    const { opponents, level } = lastSetup();
    const counts = Array.from({ length: settings.max_players - 1 }, (_, index) =>
      String(index + 1),
    );
    const choices = h("div", { class: "stack" });
    /** @type {typeof changeSetup} */
    const change = (changes) => {
      changeSetup(changes);
      this.#draw();
    };
    const drawChoices = () =>
      redraw(choices, this.#changes(), () =>
        commonChoices({ ...settings, ...this.#changes() }, (more) => {
          change({ game: this.#chosen().id, changes: { ...this.#changes(), ...more } });
          drawChoices();
        }),
      );
    drawChoices();
    const dialog = openDialog(
      name,
      nameField(),
      h(
        "div",
        { class: "row even" },
        field(
          "Bots",
          select(
            counts.map((count) => [count, count]),
            String(Math.min(opponents, counts.length)),
            (count) => change({ opponents: Number(count) }),
          ),
        ),
        field(
          "Level",
          select(botChoices(this.#catalogue), level, (level) => change({ level })),
        ),
      ),
      choices,
      button("Done", () => dialog.close(), { kind: "primary" }),
    );
  }
}

/**
 * What sets a game apart, in a few words.
 * @param {Rules} rules
 * @param {Rules["settings"]} settings
 */
function gist({ cards }, settings) {
  const badges = [...new Set(Object.values(cards).map(({ badge }) => badge))].filter(Boolean);
  const traits = settings.stacking
    ? "Stacks"
    : capitalised(badges.filter((badge) => badge !== "wild").join(", ")) || "Wild cards";
  return [traits, h("br"), lengthOf(settings)];
}
