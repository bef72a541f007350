/**
 * What makes two addresses the same page. A fragment counts only when an app uses it as a route.
 * @param {string} address
 */
export function pageOf(address) {
  const url = new URL(address);
  if (!/^#!?\//.test(url.hash)) url.hash = "";
  return url.href;
}

const TRACKING =
  /^((utm|mtm|pk|hsa)_.*|(g|d|fb|ms|tt|tw|y)cl[k]?id|[gw]braid|gad_.*|gclsrc|srsltid|_ga|_gl|igshid|mc_[ce]id|mkt_tok|_hs(enc|mi)|__hs(tc|sc|fp)|li_fat_id|ref_(src|url)?)$/i;
const CREDENTIAL = /^((access|id|auth)_token|(j|php)?sess(ion)?_?id|x-(amz|goog)-.*)$/i;

/**
 * The address that a document is remembered under: the same however the user came to it. Null if it is not on the web.
 * @param {string} address
 */
export function documentAddress(address) {
  if (!/^https?:$/.test(URL.parse(address)?.protocol ?? "")) return null;
  const url = new URL(pageOf(address));
  url.username = url.password = "";
  url.pathname = url.pathname.replace(/;jsessionid=[^/]*/i, "");
  const query = new URLSearchParams(
    [...url.searchParams].filter(([name]) => !TRACKING.test(name) && !CREDENTIAL.test(name)),
  );
  query.sort();
  url.search = query.toString();
  return url.href;
}
