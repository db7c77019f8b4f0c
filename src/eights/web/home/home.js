// The first screen: choose a game and play it, or go back to a table.

import { cardFace } from "../cards/card.js";
import { fill, h, loadStyles } from "../lib/dom.js";
import { request } from "../lib/http.js";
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
  document.title = "Eights";
  const [catalogue] = await Promise.all([
    loadCatalogue(),
    loadStyles(new URL("home.css", import.meta.url)),
  ]);
  const picker = new GamePicker(catalogue);
  const rulesToPlay = () => {
    picker.notePlayed();
    return picker.rules();
  };
  const explainGame = async () => {
    const { name, how_to_play } = await picker.explained();
    openDialog(name, howToPlay(how_to_play), link("#/learn", "play", tr("Learn by playing")));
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
        h("div", {}, h("h1", {}, "Eights"), h("p", {}, tr("Your game, your rules. No accounts."))),
        iconButton("sliders", tr("Settings"), openDeviceSettings),
      ),
      picker.element,
      h(
        "div",
        { class: "ways-to-play" },
        button(tr("Play now"), () => playBots(rulesToPlay()), {
          kind: "primary large",
          icon: "play",
        }),
        picker.optionsButton,
        button(tr("Make a table"), () => makeTable(rulesToPlay()), { icon: "people" }),
        button(
          tr("Pass and play"),
          async () => openPassAndPlay(rulesToPlay(), await picker.explained()),
          { icon: "phone" },
        ),
        catalogue.pairing &&
          h("a", { class: "button find", href: "#/find" }, icon("search"), tr("Find a game")),
      ),
      yourTables(),
      joinByCode(),
      h(
        "nav",
        { "aria-label": tr("More") },
        button(tr("How to play"), explainGame, { kind: "quiet", icon: "book" }),
        link("#/profile", "scores", tr("Your profile")),
        link("#/learn", "hint", tr("Learn by playing")),
        link("#/rules", "edit", tr("Invent house rules")),
        link("#/review", "eye", tr("Review a game")),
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
  const input = h("input", {
    maxlength: 12,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    placeholder: "ABC 123",
  });
  const join = async () => {
    const code = input.value.replace(/[^\p{L}\p{N}]/gu, "");
    if (!code) throw new Error(tr("Type the code that the host reads out."));
    const { table } = await request("GET", `api/codes/${encodeURIComponent(code)}`);
    location.hash = `#/t/${table}`;
  };
  return form(
    "join-by-code",
    field(tr("Have a table's code?"), input),
    button(tr("Join"), join, { type: "submit" }),
  );
}
