// Line icons on a grid of 24.

import { svg } from "../lib/dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  pause: "M8 5v14M16 5v14",
  upload: "M12 15V4M7 8l5-5 5 5M5 20h14",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  menu: "M4 7h16M4 12h16M4 17h16",
  play: "M8 5l11 7-11 7z",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  book: "M12 7C10 5 6 5 3 5v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
  scores: "M5 20v-8M12 20V4M19 20V9",
  log: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  smile: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8 14c2 3 6 3 8 0M9 9.5v.1M15 9.5v.1",
  sliders: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4v6M9 14v6",
  people: "M6 8a3 3 0 1 0 6 0 3 3 0 1 0-6 0M3 20c0-7 12-7 12 0M16 5c3 1 3 5 0 6M18 15c2 1 3 3 3 5",
  phone: "M7 3h10v18H7zM11 17.5h2",
  keyboard: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
  bot: "M5 9h14v10H5zM12 9V5M12 4.5v.1M9.5 13v1M14.5 13v1M2 13v2M22 13v2",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9.5 12a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5L21 21",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M19 12H9",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
}
