/**
 * Applies a style sheet until the signal. An adopted sheet adds no node, and a page's CSP does not block it.
 * @param {Document | ShadowRoot} root
 * @param {CSSStyleSheet} sheet
 * @param {AbortSignal} signal
 */
export function adopt(root, sheet, signal) {
  root.adoptedStyleSheets.push(sheet);
  signal.addEventListener("abort", () => {
    const index = root.adoptedStyleSheets.indexOf(sheet);
    if (index >= 0) root.adoptedStyleSheets.splice(index, 1);
  });
}
