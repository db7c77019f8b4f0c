// Suits, ranks and where the pips go, on a card of 100 by 140.

/** @type {Record<string, string>} Filled, 20 across, centred on the origin. */
export const SUIT_PATHS = {
  C: "M0-10a4.7 4.7 0 0 1 3.7 7.6A4.7 4.7 0 1 1 1 4C1.2 7 2 8.8 3.8 10h-7.6C-2 8.8-1.2 7-1 4A4.7 4.7 0 1 1-3.7-2.4 4.7 4.7 0 0 1 0-10z",
  D: "M0-10.5Q3.6-4.6 8.4 0 3.6 4.6 0 10.5-3.6 4.6-8.4 0-3.6-4.6 0-10.5z",
  H: "M0 10C-2.6 5.4-9.6 1.4-9.6-4.2c0-6.2 8-7.4 9.6-1.2 1.6-6.2 9.6-5 9.6 1.2C9.6 1.4 2.6 5.4 0 10z",
  S: "M0-10.4C2.6-6 9.2-2.6 9.2 2.4c0 4.8-6 5.8-8.3 2C1.1 7 2 8.8 3.8 10h-7.6C-2 8.8-1.1 7-.9 4.4c-2.3 3.8-8.3 2.8-8.3-2C-9.2-2.6-2.6-6 0-10.4z",
};

/** @type {Record<string, string>} Stroked, 14 by 20, so that no font decides how a card looks. */
export const RANK_PATHS = {
  A: "M0 20L7 0l7 20M2.6 14h8.8",
  2: "M1.2 5.2C1.6-1.6 13-1.8 12.8 5.4 12.7 10 4 14 1 20h12.4",
  3: "M1.6.2h10.6L6 8c9.5-.8 9.4 12 .8 12-3 0-5-1.4-5.8-3.4",
  4: "M10.4 20V0L.2 14.4H14",
  5: "M12 .2H3L2 9.4C6 6 13.2 7.4 13.2 13.6 13.2 21 3.4 21.8 1 16.8",
  6: "M11.4.8C5-1.8 1 4 1 13c0 9.4 12.2 9.2 12.2.6C13.2 6 2.6 5.8 1.1 12.6",
  7: "M1 .2h12.2C9 6 6.4 12 5.6 20",
  8: "M7 9C0 9 0 0 7 0s7 9 0 9c-8.4 0-8.4 11 0 11S15.4 9 7 9z",
  9: "M2.6 19.2C9 21.8 13 16 13 7 13-2.4.8-2.2.8 6.4c0 7.6 10.6 7.8 12.1 1",
  10: "M-2.4 2.2L.2 0v20M11 0C4.4 0 4.4 20 11 20s6.6-20 0-20z",
  J: "M5.5.2H11.5V14C11.5 22 1.6 21.8 1.4 15",
  Q: "M7 0c-9 0-9 19.4 0 19.4S16 0 7 0zM8 14l6 7",
  K: "M1.6 0v20M12.6 0l-11 12.4M5.8 8l7.6 12",
  // The indices of other languages.
  B: "M1.6 9.4H7c7 0 7-9.2 0-9.2H1.6v19.6h6c7.6 0 7.6-10.4 0-10.4",
  D: "M1.6.2v19.6H5c11.5 0 11.5-19.6 0-19.6z",
  E: "M12.5.2H2v19.6h10.5M2 9.7h9",
  H: "M1.5 0v20M12.5 0v20M1.5 10h11",
  Kn: "M-2.6 0v20M5.4 0l-8 12M.4 8l5.4 12M10.4 20V9.5M10.4 13c1-5 7-5 7 0v7",
  R: "M1.6 20V.2H7c7.6 0 7.6 10.6 0 10.6H1.6M7.5 11l5.5 9",
  V: "M0 0l7 20 7-20",
};

/** The joker's sign, drawn like a suit. */
export const STAR_PATH =
  "M0-10.5L2.9-3.6l7.4.6-5.6 4.9 1.7 7.3L0 5.3l-6.4 3.9 1.7-7.3L-10.3-3l7.4-.6z";

const [LEFT, MIDDLE, RIGHT] = [37, 50, 63];

/** @param {number[]} rows */
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);

/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
export const PIPS = {
  2: singles(26, 114),
  3: singles(26, 70, 114),
  4: pairs(26, 114),
  5: [...pairs(26, 114), ...singles(70)],
  6: pairs(26, 70, 114),
  7: [...pairs(26, 70, 114), ...singles(48)],
  8: [...pairs(26, 70, 114), ...singles(48, 92)],
  9: [...pairs(26, 55, 85, 114), ...singles(70)],
  10: [...pairs(26, 55, 85, 114), ...singles(40.5, 99.5)],
};
