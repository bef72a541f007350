/** Chooses the links that lead to what the user is about to agree to. */

import { pageOf } from "../../shared/address.js";
import { ancestry, queryDeep } from "../tree.js";
import { tidy, wordsIn } from "./forms.js";
import { WORDS } from "./words.js";

/**
 * @typedef {object} Link
 * @property {string} name
 * @property {string} url Empty when a script, not an address, opens it.
 * @property {"terms" | "privacy"} kind
 */

const TERMS =
  /\bterms\b|conditions|agreement|\b(tos|tou|eula|agb|cg[uv])\b|\bt ?& ?cs?\b|bedingungen|términos|termos|termini|condici|regulamin|voorwaarden|услови|соглашени|規約|条款|协议|약관/i;
const PRIVACY =
  /privac|data (use |protection )?(policy|notice)|data protection|datenschutz|confidentialit|prywatno|конфиденциальн|プライバシー|隐私|개인정보/i;
const INDEX = /^(legal|policies)\b/i;
const NOT_A_DOCUMENT =
  /cookie(?!.*privacy)|choices|settings|preferences|do not sell|opt.?out|unsubscribe|glossary|search terms/i;
/** Its name may speak of working conditions, and its address may lie under the terms'. */
const STATEMENT = /^(?!.*\b(terms|privacy)\b).*(slavery|trafficking|forced labou?r)/i;
/** A name that says no more than which of the two it is, unlike "Gift card terms". */
const PLAIN =
  /^(our |the )?(general |website |user )?(terms( (of (use|service)|(and|&) conditions))?|conditions of use|user agreement|privacy( (policy|notice|statement))?)$/i;
const LINKS = "a, [role=link], button:not([type=submit])";

/**
 * @param {Element} anchor
 * @param {string} base
 * @returns {(Link & {anchor: Element})[]} Empty unless it names terms or a privacy policy.
 */
function legalLink(anchor, base) {
  const { name, url, path } = parts(anchor, base);
  if (name.length > 80 || STATEMENT.test(name) || (NOT_A_DOCUMENT.test(name) && !/privacy (and|&) cookie/i.test(name)))
    return [];
  const kindOf = (/** @type {string} */ words) =>
    TERMS.test(words) ? "terms" : PRIVACY.test(words) ? "privacy" : null;
  const kind = kindOf(name) ?? (path.length < 30 && !NOT_A_DOCUMENT.test(path) ? kindOf(path) : null);
  if (!kind) return [];
  const isNamed = kindOf(name) && name;
  return [
    {
      anchor,
      url,
      kind,
      name: isNamed ? name[0].toUpperCase() + name.slice(1) : kind === "terms" ? "Terms" : "Privacy policy",
    },
  ];
}

/**
 * @param {Element} anchor
 * @param {string} base
 */
function parts(anchor, base) {
  const href = anchor.getAttribute("href")?.trim() ?? "";
  const url = /^(#?|javascript:.*)$/is.test(href) ? null : URL.parse(href, base);
  const name = tidy(wordsIn(anchor, 100) || (anchor.getAttribute("aria-label") ?? "")).replace(
    /[\s.,*]*(\(?opens in.*)?$/i,
    "",
  );
  const path =
    url?.pathname
      .split("/")
      .findLast(Boolean)
      ?.replace(/[\W_]+/g, " ") ?? "";
  return { name, url: url && url.protocol !== "mailto:" ? url.href : "", path };
}

/**
 * The sentence or label that a link stands in.
 * @param {Element} anchor
 */
function sentenceOf(anchor) {
  let sentence = "";
  for (const box of ancestry(anchor).slice(1, 5)) {
    const words = wordsIn(box, 700);
    if (words.length > 600) break;
    sentence = words;
    if (box.matches("p, label, li, td, footer, nav") || WORDS.consent.test(words)) break;
  }
  return sentence;
}

/**
 * A CAPTCHA's notice links to its maker's terms, which are not this site's.
 * @param {{url: string, anchor: Element}} link
 */
function belongsToCaptcha({ url, anchor }) {
  const maker = /(?:^|\.)(google|hcaptcha|cloudflare)\.com$/.exec(URL.parse(url)?.hostname ?? "");
  return (
    maker !== null &&
    !location.hostname.endsWith(`${maker[1]}.com`) &&
    /captcha|turnstile|google/i.test(sentenceOf(anchor))
  );
}

/**
 * The likeliest link of a kind among many: one with an address, a plain name, and as far down the page as may be.
 * @template {Link} L
 * @param {L[]} links
 * @param {Link["kind"]} kind
 */
function best(links, kind) {
  const rank = (/** @type {Link} */ { url, name }) => 2 * Number(url !== "") + Number(PLAIN.test(name));
  return links
    .filter((link) => link.kind === kind)
    .sort((a, b) => rank(a) - rank(b))
    .slice(-1);
}

/**
 * Every document that the consent sentence names, and for a kind that it does not name, the footer's.
 * @param {Element} form
 * @returns {(Link & {anchor: Element})[]}
 */
export function signUpLinks(form) {
  const anchors = queryDeep(LINKS);
  const legal = anchors
    .flatMap((anchor) => legalLink(anchor, document.baseURI))
    .filter((link) => !belongsToCaptcha(link));
  const consenting = legal.filter(({ anchor }) => anchor.checkVisibility() && WORDS.consent.test(sentenceOf(anchor)));
  // Of several consent sentences, such as a cookie banner's, the one nearest to the form counts.
  const holds = (/** @type {Element} */ box) => consenting.filter(({ anchor }) => ancestry(anchor).includes(box));
  const chosen =
    ancestry(form)
      .map(holds)
      .find((links) => links.length) ?? [];
  const isUsable = (/** @type {Link["kind"]} */ kind) => chosen.some((link) => link.kind === kind && link.url);
  const inForm = legal.filter(({ anchor, url }) => url && form.contains(anchor));
  for (const kind of /** @type {const} */ (["terms", "privacy"])) {
    if (isUsable(kind)) continue;
    const [other] = [...best(inForm, kind), ...best(legal, kind)];
    const scripted = chosen.findIndex((link) => link.kind === kind);
    if (other && scripted < 0) chosen.push(other);
    else if (other?.url) chosen[scripted] = other;
  }
  if (!chosen.some(({ kind }) => kind === "terms")) {
    const index = anchors
      .map((anchor) => ({ anchor, ...parts(anchor, document.baseURI) }))
      .findLast(({ name, url }) => url && INDEX.test(name) && !STATEMENT.test(name));
    if (index) chosen.push({ ...index, kind: "terms" });
  }
  const addressOf = (/** @type {Link} */ { url, name }) => (!url ? name : isOnThisPage(url) ? url : pageOf(url));
  return [...Map.groupBy(chosen, addressOf).values()]
    .map(([first]) => first)
    .sort((a, b) => b.kind.localeCompare(a.kind));
}

/** @param {string} url */
export function isOnThisPage(url) {
  return url.includes("#") && pageOf(url) === pageOf(location.href);
}

/**
 * Where a page that only lists documents leads. A hub that stood for the terms may also list the privacy policy.
 * @param {Document} hub
 * @param {string} address
 * @param {Link["kind"]} kind
 * @returns {Link[]}
 */
export function hubLinks(hub, address, kind) {
  const base = URL.parse(hub.querySelector("base[href]")?.getAttribute("href") ?? "", address)?.href ?? address;
  const links = [...hub.querySelectorAll("a[href]")]
    .flatMap((anchor) => legalLink(anchor, base))
    .filter(({ url }) => url && pageOf(url) !== pageOf(address));
  const listed = links.filter(({ anchor }) => !anchor.closest("footer, [role=contentinfo]")).reverse();
  const kinds = /** @type {Link["kind"][]} */ (kind === "terms" ? ["terms", "privacy"] : [kind]);
  return kinds
    .flatMap((wanted) => [...best(listed, wanted), ...best(links, wanted)].slice(0, 1))
    .map(({ name, url, kind }) => ({ name, url, kind }));
}
