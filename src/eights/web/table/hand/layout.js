// Where the cards of a hand go: the largest cards that fit, each with a strip a finger can hit.

const TOUCH_TARGET = 44;
const SMALLEST_CARD = 46;
const CARD_SHAPE = 7 / 5;
// The rank and suit take this much of a card's height, and must show above the next row.
const INDEX_SHARE = 0.52;
const WIDEST_STEP = 0.72;
// Cards shrink this far before they take a second row, and the ends of a fan lean out this far.
const SHRINK_FOR_ONE_ROW = 0.8;
const LEAN_MARGIN = 0.2;

/**
 * @typedef {object} HandLayout
 * @property {number} cardWidth
 * @property {number} lift How far a playable card rises: less where it would cover another row.
 * @property {number} height More than was offered only if the smallest cards need it.
 * @property {{ x: number, y: number, lean: number }[]} places `lean` runs from -1 to 1 in a fan.
 */

/**
 * @param {number} count
 * @param {{ width: number, height: number, cardWidth: number }} room
 * @returns {HandLayout}
 */
export function layOutHand(count, room) {
  const widestInOneRow = (room.width - (count - 1) * TOUCH_TARGET) / (1 + LEAN_MARGIN);
  if (widestInOneRow >= room.cardWidth * SHRINK_FOR_ONE_ROW) {
    const cardWidth = Math.max(SMALLEST_CARD, Math.floor(Math.min(room.cardWidth, widestInOneRow)));
    return inRows(count, room.width, cardWidth);
  }
  const widest = Math.floor(room.cardWidth * SHRINK_FOR_ONE_ROW);
  for (let cardWidth = widest; cardWidth > SMALLEST_CARD; cardWidth--) {
    const layout = inRows(count, room.width, cardWidth);
    if (layout.height <= room.height) return layout;
  }
  return inRows(count, room.width, SMALLEST_CARD);
}

/**
 * @param {number} count
 * @param {number} width
 * @param {number} cardWidth
 * @returns {HandLayout}
 */
function inRows(count, width, cardWidth) {
  const spare = Math.max(0, width - cardWidth);
  const rows = Math.max(1, Math.ceil(count / (1 + Math.floor(spare / TOUCH_TARGET))));
  const perRow = Math.ceil(count / rows);
  const step = Math.max(
    TOUCH_TARGET,
    Math.min(cardWidth * WIDEST_STEP, (spare - cardWidth * LEAN_MARGIN) / (perRow - 1 || 1)),
  );
  const rowStep = Math.max(TOUCH_TARGET, Math.round(cardWidth * CARD_SHAPE * INDEX_SHARE));
  const places = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / perRow);
    const fromMiddle = (index % perRow) - (Math.min(perRow, count - row * perRow) - 1) / 2;
    const lean = rows === 1 ? fromMiddle / Math.max(3, (perRow - 1) / 2) : 0;
    return { x: spare / 2 + fromMiddle * step, y: row * rowStep, lean };
  });
  const lift = cardWidth * (rows === 1 ? 0.13 : 0.08);
  return { cardWidth, lift, height: (rows - 1) * rowStep + cardWidth * CARD_SHAPE, places };
}
