/**
 * What makes two addresses the same page. A fragment counts only when an app uses it as a route.
 * @param {string} address
 */
export function pageOf(address) {
  const url = new URL(address);
  if (!/^#!?\//.test(url.hash)) url.hash = "";
  return url.href;
}
