// The deck of four colours. Each colour has a shape of its own, so it can be read without colour.

import { svg } from "../lib/dom.js";
import { SUITS } from "./notation.js";
import { RANK_PATHS } from "./shapes.js";

/** @typedef {[kind: string, number: number]} Face */

/** @type {Record<string, string>} Filled, 20 across, centred on the origin. */
export const COLOUR_SHAPES = {
  C: "M-1.5-10.3q1.5-2.4 3 0l9.6 16.8q1.2 2.5-1.5 2.5H-9.6q-2.7 0-1.5-2.5z",
  D: "M-6.5-8.5h13q2 0 2 2v13q0 2-2 2h-13q-2 0-2-2v-13q0-2 2-2z",
  H: "M0-9.5a9.5 9.5 0 1 0 .01 0z",
  S: "M-1.3-11.5q1.3-1.6 2.6 0l8.6 10.2q1 1.3 0 2.6L1.3 11.5q-1.3 1.6-2.6 0L-9.9 1.3q-1-1.3 0-2.6z",
};

/** @type {Record<string, string>} Stroked, about 20 across, centred on the origin. */
const SIGNS = {
  skip: "M-9.5 5C-8-11 6-11 8 3M2.5-.5L8.3 5l3.5-7M-.6 7h.1",
  reverse: "M-8-5H9M4.5-9.5L9-5 4.5-.5M8 5H-9M-4.5.5L-9 5l4.5 4.5",
  again: "M7-4A8 8 0 1 0 7.5 3M8.5-10v6.5H2",
  swap: "M-5 8V-9M-9.5-4.5L-5-9l4.5 4.5M5-8V9M.5 4.5L5 9l4.5-4.5",
  move: "M-8-3A8.5 8.5 0 0 1 7-5M8-10v6H2M8 3A8.5 8.5 0 0 1-7 5M-8 10V4h6",
  demand: "M0-10V3M0 9.5v.1",
};

/** @type {Record<string, string>} Like the ranks. */
const DIGITS = {
  ...RANK_PATHS,
  0: "M7 0C-1 0-1 20 7 20S15 0 7 0z",
  1: "M2.5 4.5L8 0v20",
  "+": "M3 10.5h10M8 5.5v10",
};
/** @type {Record<string, number>} Of the middle shape, so that it keeps clear of the corners. */
const SIZES = { C: 3.3, D: 2.65, H: 3, S: 3.3 };
const DIGIT_PITCH = 17;
const UPSIDE_DOWN = "rotate(180 50 70)";

/**
 * What is drawn on a card of 100 by 140.
 * @param {string | null} suit
 * @param {Face} face
 */
export function colourFace(suit, face) {
  const corner = () => [
    face[0] === "wild" ? allShapes(16, 20, 0.5) : sign(face, 16, 21, 0.92, 23),
    suit ? shape(suit, 15, 43, 0.62) : face[0] !== "wild" && allShapes(15, 44, 0.4),
  ];
  return [
    svg("rect", { class: "ground", x: 3, y: 3, width: 94, height: 134, rx: 6 }),
    rays(),
    suit ? middle(suit, face) : wildMiddle(face),
    corner(),
    svg("g", { transform: UPSIDE_DOWN }, corner()),
  ].flat();
}

/**
 * @param {string} suit
 * @param {Face} face
 */
function middle(suit, face) {
  // A triangle has its room low down.
  const [y, scale, room] = suit === "C" ? [81, 1.25, 31] : [70, 1.55, 38];
  const size = SIZES[suit];
  return [
    shape(suit, 50, suit === "C" ? 72 : 70, size + 0.5, "rim"),
    shape(suit, 50, suit === "C" ? 72 : 70, size, "plate"),
    face[0] === "wild" ? allShapes(50, y, 0.75) : sign(face, 50, y, scale, room, "large"),
  ];
}

/** @param {Face} face */
function wildMiddle(face) {
  const isPlain = face[0] === "wild";
  return [
    svg("circle", { class: "rim", cx: 50, cy: 70, r: 37 }),
    allShapes(50, 70, isPlain ? 1.3 : 1.45, isPlain ? 14 : 17),
    !isPlain && svg("circle", { class: "plate", cx: 50, cy: 70, r: 17 }),
    !isPlain && sign(face, 50, 70, 0.95, 24, "large"),
  ];
}

function rays() {
  const ray = (/** @type {number} */ at) => {
    const [x, y] = [Math.sin(at * (Math.PI / 14)), Math.cos(at * (Math.PI / 14))];
    const length = Math.min(43 / Math.abs(x), 63 / Math.abs(y));
    return `M50 70l${x * length} ${y * length}`;
  };
  return svg("path", { class: "rays", d: Array.from({ length: 28 }, (_, at) => ray(at)).join("") });
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function shape(suit, x, y, scale, paint = "mark") {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("path", { class: paint, d: COLOUR_SHAPES[suit], transform });
}

/**
 * The four shapes in a ring, each in its colour.
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function allShapes(x, y, scale, radius = 14) {
  const places = [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ];
  const shapes = SUITS.map((suit, at) =>
    shape(suit, places[at][0] * radius, places[at][1] * radius, 0.85, `tint colour-${suit}`),
  );
  return svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, shapes);
}

/**
 * A face's number or sign, made smaller if it would be wider than `room`.
 * @param {Face} face
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 * @param {number} room
 */
function sign(face, x, y, scale, room, paint = "") {
  const digits = face[0] in SIGNS ? [] : [...digitsOf(face)];
  const width = digits.length ? digits.length * DIGIT_PITCH - 3 : 20;
  const paths = digits.map((digit, at) =>
    svg("path", { d: DIGITS[digit], transform: `translate(${at * DIGIT_PITCH - width / 2} -10)` }),
  );
  const transform = `translate(${x} ${y}) scale(${Math.min(scale, room / width)})`;
  return svg(
    "g",
    { class: `sign ${paint}`, transform },
    digits.length ? paths : svg("path", { d: SIGNS[face[0]] }),
    // These two are told apart by a line beneath, since a card can lie either way up.
    ["6", "9"].includes(digits.join("")) && svg("path", { class: "under", d: "M-5 14.5h10" }),
  );
}

/** @param {Face} face */
function digitsOf([kind, number]) {
  return { number: "", all_draw: "++" }[kind]?.concat(String(number)) ?? `+${number}`;
}
