/** Builds DOM from values, so that no text is ever parsed as markup. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, value === true ? "" : value);
  }
  fill(node, ...children);
  return node;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {Record<string, string | boolean | undefined>} attributes
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  // The page around us can reach these buttons, and must not dismiss its own clauses.
  node.addEventListener("click", (event) => event.isTrusted && action());
  return node;
}

/**
 * @param {{key: string, class: string, open?: boolean}} attributes The key lets it stay open or shut when redrawn.
 * @param {Child[]} summary
 * @param {Child[]} content
 */
export function fold({ key, ...attributes }, summary, ...content) {
  const head = element("summary", { "data-key": `${key}-summary` }, ...summary, icon("chevron"));
  return element("details", { "data-key": key, ...attributes }, head, ...content);
}

/**
 * A message in which `commands` stand out.
 * @param {string} message
 */
export function withCommands(message) {
  return message.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));
}

const CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";
const ICONS = {
  working: "M12 3a9 9 0 1 0 9 9",
  good_to_go: `${CIRCLE}M8 12.5l2.8 2.8L16 9.5`,
  warning: "M12 3.5 2.5 20h19L12 3.5ZM12 10v4.5M12 17.2v.1",
  cannot_tell: `${CIRCLE}M9.5 9.7a2.5 2.5 0 1 1 3.6 2.2c-.7.4-1.1.9-1.1 1.7M12 16.8v.1`,
  statement: "M6 3h8l5 5v13H6V3ZM13.5 3v5.5H19M9.5 13h6M9.5 17h6",
  close: "M6 6l12 12M18 6 6 18",
  chevron: "M7 10l5 5 5-5",
  settings: "M4 8h9M17 8h3M4 16h3M11 16h9M15 5.5v5M9 13.5v5",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", ICONS[name]);
  return svg;
}
