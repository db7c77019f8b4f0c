// The first screen: choose a game and play it, or go back to a table.

import { cardFace } from "../cards/card.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { load } from "../lib/storage.js";
import { tr } from "../lib/text.js";
import { makeTable, playBots } from "../room/create.js";
import { loadCatalogue } from "../setup/games.js";
import { button, field, form, iconButton } from "../ui/controls.js";
import { openDeviceSettings } from "../ui/device-settings.js";
import { openDialog } from "../ui/dialog.js";
import { howToPlay } from "../ui/how-to-play.js";
import { icon } from "../ui/icons.js";
import { GamePicker } from "./game-picker.js";
import { openPassAndPlay } from "./pass-and-play.js";
import { yourTables } from "./your-tables.js";

/** @import { IconName } from "../ui/icons.js" */

/** @param {HTMLElement} root */
export async function mount(root) {
  const [catalogue] = await Promise.all([
    loadCatalogue(),
    loadStyles(new URL("home.css", import.meta.url)),
  ]);
  document.title = catalogue.name ?? "Eights";
  const picker = new GamePicker(catalogue);
  const rulesToPlay = () => {
    picker.notePlayed();
    return picker.rules();
  };
  const explainGame = async () => {
    const { name, how_to_play } = await picker.explained();
    openDialog(
      name,
      howToPlay(how_to_play),
      link("#/learn", "play", tr("page.home.learn_by_playing")),
    );
  };

  fill(
    root,
    h(
      "div",
      { class: "home felt" },
      h(
        "header",
        {},
        h(
          "div",
          { class: "logo", "aria-hidden": true },
          ["8C", "8D", "8S", "8H"].map((card, place) =>
            h("span", { "--place": place - 1.5 }, cardFace(card)),
          ),
        ),
        h(
          "div",
          {},
          h("h1", {}, "Eights"),
          h("p", {}, catalogue.name ?? tr("page.home.your_game_your_rules")),
        ),
        iconButton("sliders", tr("page.common.settings"), openDeviceSettings),
      ),
      picker.element,
      h(
        "div",
        { class: "ways-to-play" },
        button(tr("page.home.play_now"), () => playBots(rulesToPlay()), {
          kind: "primary large",
          icon: "play",
        }),
        picker.optionsButton,
        button(tr("page.common.make_a_table"), () => makeTable(rulesToPlay()), { icon: "people" }),
        button(
          tr("page.home.pass_and_play"),
          async () => openPassAndPlay(rulesToPlay(), await picker.explained()),
          { icon: "phone" },
        ),
        catalogue.pairing &&
          h(
            "a",
            { class: "button find", href: "#/find" },
            icon("search"),
            tr("page.common.find_a_game"),
          ),
        h("a", { class: "button", href: "#/puzzles" }, icon("hint"), tr("page.home.todays_puzzle")),
        h("a", { class: "button", href: "#/ladder" }, icon("crown"), tr("page.home.ladder")),
      ),
      yourTables(),
      joinByCode(),
      h(
        "nav",
        { "aria-label": tr("page.common.more") },
        button(tr("page.common.how_to_play"), explainGame, { kind: "quiet", icon: "book" }),
        link("#/profile", "scores", tr("page.common.your_profile")),
        link("#/learn", "hint", tr("page.home.learn_by_playing")),
        link("#/rules", "edit", tr("page.home.invent_house_rules")),
        link("#/review", "eye", tr("page.home.review_a_game")),
        load("owner-key", null) && link("#/owner", "crown", tr("page.common.your_server")),
        link("#/tournament", "people", tr("page.home.tournaments")),
      ),
    ),
  );
}

/**
 * @param {string} href
 * @param {IconName} name
 * @param {string} label
 */
function link(href, name, label) {
  return h("a", { class: "button quiet", href }, icon(name), label);
}

function joinByCode() {
  const TOURNAMENT_CODE_LENGTH = 5;
  const input = h("input", {
    maxlength: 12,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    placeholder: "ABC 123",
  });
  const join = async () => {
    const code = input.value.replace(/[^\p{L}\p{N}]/gu, "");
    if (!code) throw new Error(tr("page.home.type_code_host_reads"));
    const isTournament = code.length === TOURNAMENT_CODE_LENGTH;
    const route = isTournament ? "api/tournaments/codes" : "api/codes";
    const { table, tournament } = await request("GET", `${route}/${encodeURIComponent(code)}`);
    location.hash = table ? `#/t/${table}` : `#/tournament/${tournament}`;
  };
  return form(
    "join-by-code",
    field(tr("page.home.tables_code"), input),
    button(tr("page.home.join"), join, { type: "submit" }),
  );
}
