/** A puzzle's formatted text as elements. All of it is untrusted. */

import { html } from "./dom.js";

/** @typedef {import("#schema/text").SpanJson} Span */
/** @typedef {import("#schema/text").RichTextJson} RichText */

/** @type {Map<unknown, keyof HTMLElementTagNameMap>} */
const TAGS = new Map([
  ["STYLE_BOLD", "b"],
  ["STYLE_ITALIC", "i"],
  ["STYLE_UNDERLINE", "u"],
  ["STYLE_STRIKE", "s"],
  ["STYLE_SUBSCRIPT", "sub"],
  ["STYLE_SUPERSCRIPT", "sup"],
  ["STYLE_CODE", "code"],
]);

/**
 * @param {string} [color]
 * @returns {string} Empty for anything but a plain colour.
 */
export function safeColor(color = "") {
  const isPlain = /^(#[\da-f]+|[a-z]+|(rgb|hsl)a?\([\d.,%/ ]+\))$/i.test(color);
  return isPlain && CSS.supports("color", color) ? color : "";
}

/**
 * The colour of text. Without one for a dark page, it is lightened there.
 * @param {import("#schema/text").ColorJson} [color]
 */
export function inkColor(color) {
  const [light, dark] = [safeColor(color?.light), safeColor(color?.dark)];
  if (!light && !dark) return "";
  return `light-dark(${light || "currentColor"}, ${dark || `color-mix(in srgb, ${light} 40%, white)`})`;
}

/**
 * @param {string} [url]
 * @returns {string} Empty unless following it is sure to run no script.
 */
export function safeLink(url) {
  try {
    const { protocol, href } = new URL(url ?? "", document.baseURI);
    return url && ["http:", "https:", "mailto:"].includes(protocol) ? href : "";
  } catch {
    return "";
  }
}

/**
 * A picture from elsewhere tells its host who is solving, so the page must ask for those.
 * @param {string | undefined} url
 * @param {boolean} remoteImages
 */
export function safeImage(url = "", remoteImages) {
  if (/^data:image\/(png|jpe?g|gif|webp)[;,]/i.test(url)) return url;
  return remoteImages && safeLink(url).startsWith("http") ? safeLink(url) : "";
}

/** @type {(href: string, ...children: (Node | string)[]) => HTMLElement} */
function link(href, ...children) {
  if (!href) return html("span", {}, ...children);
  return html("a", { href, target: "_blank", rel: "noopener noreferrer nofollow" }, ...children);
}

/** @type {(span: Span, remoteImages: boolean) => HTMLElement} */
function picture({ url, text, extensions = {} }, remoteImages) {
  const src = safeImage(url, remoteImages);
  if (!src) return link(safeLink(url), `[${text || "picture"}]`);
  const width = Number.parseInt(extensions["xd:size"], 10) || undefined;
  const layout = extensions["xd:block"] ? "block" : undefined;
  return html("img", { src, alt: text ?? "", width, class: layout, referrerpolicy: "no-referrer" });
}

/** @type {(span: Span, remoteImages: boolean) => Node | string} */
function nodeFor(span, remoteImages) {
  if (span.style === "STYLE_IMAGE") return picture(span, remoteImages);
  const classes = span.extensions?.["exolve:class"];
  const text = String(span.text ?? "");
  if (!span.style && !span.children && !classes) return text;
  const children = [text, ...(span.children ?? []).map((child) => nodeFor(child, remoteImages))];
  if (span.style === "STYLE_LINK") return link(safeLink(span.url), ...children);
  // The setter's class names go in a data attribute, where they cannot pick up our own styles.
  const node = html(TAGS.get(span.style) ?? "span", { "data-classes": classes }, ...children);
  if (span.style === "STYLE_COLOR") node.style.color = inkColor(span.color);
  if (span.style === "STYLE_SMALL_CAPS") node.style.fontVariant = "small-caps";
  if (span.style === "STYLE_DEFINITION") node.className = "definition";
  return node;
}

/** @type {(text: RichText | undefined, remoteImages: boolean) => HTMLElement} */
export function richText(text, remoteImages) {
  const node = html("span", { class: "rich", dir: "auto" });
  for (const span of text?.spans ?? []) node.append(nodeFor(span, remoteImages));
  return node;
}

/** @type {(text: RichText | undefined) => string} */
export function plainText(text) {
  const spans = text?.spans ?? [];
  return spans.map((span) => (span.text ?? "") + plainText({ spans: span.children })).join("");
}
