// A balance report as a table and charts.

import { h } from "../../lib/dom.js";
import { locale, tr } from "../../lib/text.js";
import { percent } from "../parts.js";

/**
 * @typedef {{ value: number, low: number, high: number }} Interval
 * @typedef {{ edges: number[], shares: number[], preset_shares: number[] }} Histogram
 *
 * @typedef {object} Measures
 * @property {string} name
 * @property {Record<string, Interval>} figures
 * @property {Interval[]} positions
 * @property {number} largest_hand_seen
 * @property {number} rounds_played
 *
 * @typedef {Measures & { players: number, preset: Measures, histograms: Record<string, Histogram> }} Report
 * @typedef {(value: number) => string} Format
 */

/** @type {Format} */
const number = (value) =>
  value.toLocaleString(locale(), { maximumFractionDigits: value < 100 ? 1 : 0 });

/** @type {Format} */
const share = (value) => percent(value, 1);

/** @param {Report} report */
export function reportView(report) {
  const { preset, histograms } = report;
  const even = percent(1 / report.players);
  /** @type {[key: string, label: string, help: string, Format][]} */
  const figures = [
    ["moves_per_round", tr("page.editor.moves_in_round"), "", number],
    ["rounds_per_game", tr("page.editor.rounds_in_game"), "", number],
    ["blocked_share", tr("page.editor.blocked_rounds"), tr("page.editor.nobody_goes_out"), share],
    ["largest_hand", tr("page.editor.largest_hand"), tr("page.editor.in_usual_round"), number],
    ["skill", tr("page.editor.skill"), tr("page.editor.hard_bots_wins_against", { even }), share],
  ];
  const rows = figures.map(([key, label, help, format]) =>
    row(
      [label, h("small", {}, help)],
      [report, preset].map(({ figures }) => estimate(figures[key], format)),
    ),
  );
  const extremes = [report, preset].map((measures) => h("b", {}, measures.largest_hand_seen));
  rows.splice(-1, 0, row(tr("page.editor.largest_hand_all"), extremes));

  const longest = 1.1 * Math.max(...report.positions.map(({ high }) => high));
  const positions = report.positions.map((interval, place) => {
    const bar = h("span", {
      class: "share-bar",
      "--share": interval.value / longest,
      "--fair": 1 / report.players / longest,
    });
    const both = [interval, preset.positions[place]].map((each) => estimate(each, share));
    return row([place + 1, bar], both);
  });
  /**
   * @param {string} heading
   * @param {HTMLElement[]} rows
   */
  const table = (heading, rows) => {
    const headings = [heading, tr("page.editor.yours"), preset.name].map((text) =>
      h("th", { scope: "col" }, text),
    );
    return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  };
  return [
    table(tr("page.editor.on_average"), rows),
    h("h3", {}, tr("page.editor.who_wins_rounds")),
    table(tr("page.editor.turn_order"), positions),
    h("small", {}, tr("page.editor.line_marks_fair_share", { even })),
    histogram(tr("page.editor.length_round_in_moves"), histograms.moves_per_round, preset.name),
    histogram(tr("page.editor.length_game_in_rounds"), histograms.rounds_per_game, preset.name),
    h(
      "small",
      {},
      tr("page.editor.rounds_played_between_bots", { rounds: number(report.rounds_played) }),
    ),
  ];
}

/**
 * @param {import("../../lib/dom.js").Child} label
 * @param {import("../../lib/dom.js").Child[]} cells
 */
function row(label, cells) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, label),
    cells.map((cell) => h("td", {}, cell)),
  );
}

/**
 * @param {Interval} interval
 * @param {Format} format
 */
function estimate({ value, low, high }, format) {
  const range = `${format(low).replace(/\s?%/, "")}–${format(high)}`;
  return [h("b", {}, format(value)), h("small", {}, range)];
}

/**
 * @param {string} title
 * @param {Histogram} histogram
 * @param {string} presetName
 */
function histogram(title, { edges, shares, preset_shares: presetShares }, presetName) {
  const tallest = Math.max(...shares, ...presetShares);
  const every = Math.ceil(shares.length / 6);
  const words = shares.map((ours, bin) => {
    const [from, to] = [edges[bin], edges[bin + 1] - 1];
    const span = bin === shares.length - 1 ? `${from}+` : from === to ? from : `${from}–${to}`;
    return `${span}: ${percent(ours)}, ${presetName} ${percent(presetShares[bin])}`;
  });
  const bins = shares.map((ours, bin) =>
    h(
      "div",
      { title: words[bin] },
      h("span", { class: "ours", "--share": ours / tallest }),
      h("span", { class: "theirs", "--share": presetShares[bin] / tallest }),
      bin % every === 0 && h("small", {}, number(edges[bin])),
    ),
  );
  return h(
    "figure",
    { class: "histogram" },
    h("figcaption", {}, h("h3", {}, title)),
    h("div", { class: "bins", role: "img", "aria-label": words.join("; ") }, bins),
    h(
      "div",
      { class: "row" },
      h("span", { class: "ours" }),
      h("small", {}, tr("page.editor.yours")),
      h("span", { class: "theirs" }),
      h("small", {}, presetName),
    ),
  );
}
