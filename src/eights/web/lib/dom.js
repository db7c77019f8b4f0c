// Elements from plain values. Strings always become text nodes, so a name can never be markup.

import { tr } from "./text.js";

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {string | number | boolean | null | undefined} Value
 * @typedef {Record<string, Value | ((event: any) => unknown)>} Attributes
 *   `onclick` and the like are listeners, `--name` is a CSS variable, the rest are attributes.
 */

export const notLoaded = () => new Error(tr("page.common.part_page_did_not"));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * Set attributes. False and null remove one, except that ARIA states spell out true and false.
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replace an element's children, leaving out false, null and undefined.
 * @template {Element} Target
 * @param {Target} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * Like `fill`, but children that stay are never detached, so they keep the focus.
 * @param {Element} element
 * @param {Element[]} children
 */
export function arrange(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, index) => {
    if (element.children[index] !== child) element.insertBefore(child, element.children[index]);
  });
}

/**
 * Load a screen's style sheet, once. Await it before drawing, or the screen flashes unstyled.
 * @param {URL} url
 * @returns {Promise<unknown>}
 */
export function loadStyles(url) {
  const loading =
    styleSheets.get(url.href) ??
    new Promise((resolve, reject) => {
      const onerror = () => {
        styleSheets.delete(url.href);
        reject(notLoaded());
      };
      document.head.append(
        h("link", { rel: "stylesheet", href: url.href, onload: resolve, onerror }),
      );
    });
  styleSheets.set(url.href, loading);
  return loading;
}

/** @type {Map<string, Promise<unknown>>} */
const styleSheets = new Map();

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}
