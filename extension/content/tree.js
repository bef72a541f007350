/** Walks that see through open shadow roots. */

/**
 * The elements around a node as they are drawn, innermost first, starting with the node itself if it is one.
 * @param {Node} node
 */
export function ancestry(node) {
  const elements = [];
  /** @type {Node | null} */
  let at = node;
  while (at) {
    if (at instanceof Element) elements.push(at);
    at = at instanceof ShadowRoot ? at.host : (/** @type {Element} */ (at).assignedSlot ?? at.parentNode);
  }
  return elements;
}

/**
 * @param {string} selector
 * @param {Document | Element | ShadowRoot} root
 * @returns {HTMLElement[]}
 */
export function queryDeep(selector, root = document) {
  const found = [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector))];
  const hosts = [...root.querySelectorAll(":not(smallprint-banner)")].filter((element) => element.shadowRoot);
  return found.concat(hosts.flatMap((host) => queryDeep(selector, /** @type {ShadowRoot} */ (host.shadowRoot))));
}
