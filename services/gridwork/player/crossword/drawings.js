/** A setter's own cell shapes and decorations, rebuilt from an allow-list of SVG. */

import { svg } from "../dom.js";
import { safeColor } from "../rich-text.js";

const ELEMENTS = new Set("circle ellipse g line path polygon polyline rect text tspan".split(" "));
const PAINTS = new Set(["fill", "stroke", "color"]);
const MEASURES = new Set(
  `x y x1 y1 x2 y2 cx cy r rx ry dx dy width height points d transform opacity fill-opacity
  stroke-opacity stroke-width stroke-dasharray stroke-linecap stroke-linejoin font-size font-weight
  font-style text-anchor dominant-baseline`.split(/\s+/),
);
const TOKEN = /<(\/?)(\w+)([^<>]*)>|([^<>]+)/g;
const MAX_LENGTH = 10_000;

/** @type {(node: SVGElement, name: string, value: string) => void} */
function setIfSafe(node, name, value) {
  if (name === "style") {
    for (const declaration of value.split(";")) {
      const [property, given = ""] = declaration.split(":").map((part) => part.trim());
      if (property !== "style") setIfSafe(node, property, given);
    }
  } else if (PAINTS.has(name) && (value === "none" || safeColor(value))) {
    // Black is ink, which is light on a dark page.
    node.setAttribute(name, /^(black|#0{3}|#0{6})$/.test(value) ? "currentColor" : value);
  } else if (MEASURES.has(name) && /^[\w\s.,%()+-]*$/.test(value) && !/url/i.test(value)) {
    node.setAttribute(name, value);
  }
}

/** @param {string} markup */
function drawing(markup) {
  const group = svg("g");
  /** @type {Element} */
  let parent = group;
  for (const [, closing, tag, rest, text] of markup.slice(0, MAX_LENGTH).matchAll(TOKEN)) {
    if (text) {
      if (parent.matches("text, tspan")) parent.append(text);
    } else if (ELEMENTS.has(tag) && closing) {
      if (parent !== group && parent.tagName === tag) parent = parent.parentElement ?? group;
    } else if (ELEMENTS.has(tag)) {
      const node = svg(/** @type {"g"} */ (tag));
      for (const [, name, , value] of rest.matchAll(/\s([\w-]+)=(["'])(.*?)\2/g)) {
        setIfSafe(node, name, value);
      }
      parent.append(node);
      if (node.matches("g, text, tspan") && !rest.endsWith("/")) parent = node;
    }
  }
  return group;
}

/** @param {import("./settings.js").Settings} settings */
export function setterDrawings(settings) {
  const [decorators, shapes] = ["cell-decorator", "shaped-cell"].map((s) => settings.sections(s));
  return {
    /** @param {import("./model.js").Cell} cell */
    decorationsOf({ extensions = {} }) {
      return (extensions["exolve:decorators"]?.split(",", 20) ?? []).map((use) => {
        const [number, ...values] = use.split(":");
        const markup = decorators[Number(number) - 1] ?? "";
        return drawing(markup.replace(/\$(\d)/g, (_, at) => ["$", ...values][at] ?? ""));
      });
    },
    /** @param {import("./model.js").Cell} cell */
    shapeOf({ extensions = {} }) {
      const markup = shapes[Number.parseInt(extensions["exolve:shape"], 10) - 1];
      if (!markup) return undefined;
      const [x, y] = markup.split(/\s+/, 2).map((number) => Number(number) || 0);
      return { face: drawing(markup), label: { x, y } };
    },
  };
}
