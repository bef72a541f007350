// The only code that runs on every page. It loads the sign-up detector when a page might hold such a form.
// A classic script cannot import without paying for it, so this one stands alone.
(() => {
  const ACCOUNT =
    /sign.?up|regist|inscri|cadastr|регистр|注册|登録|가입|create.{0,20}account|\bjoin\b|get.?started|free trial|(continue|sign in) with/i;
  const CONSENT = /(agree|accept)[^]{0,80}(terms|conditions|privacy|agreement)/i;
  const ONLY_MAIL = /newsletter|subscri|mailing list|inbox/i;
  const PROVIDER = /^\s*(continue|sign.?(up|in)|log.?in|register|join) (with|using|via)\b/i;
  const FIELDS =
    "input:is([type=email], [type=tel], [name*=mail i], [name*=user i], [id*=mail i], [placeholder*=mail i], [autocomplete=username]):not([type=hidden])";
  // Looks are paid for from an allowance, so that a page that never stops changing costs a fraction of a core.
  const ALLOWANCE = { most: 25, overdraft: -100, perMillisecond: 1 / 400 };
  const PAUSE_MS = 250;

  /** @typedef {typeof import("./signup/watch.js")} Detector */
  /** @type {Detector | undefined} */
  let detector;
  /** @type {AbortController | undefined} */
  let watching;
  let timer = 0;
  let allowance = ALLOWANCE.most;
  let paidUntil = 0;
  let hasForm = false;
  const inputs = document.getElementsByTagName("input");
  let inputsSeen = 0;
  // One change is all we need to hear of, so it listens only between a look and the next change.
  const observer = new MutationObserver(() => lookSoon());

  const isShown = (/** @type {Element} */ element) =>
    element.checkVisibility({ visibilityProperty: true }) || !document.body?.checkVisibility();

  /** @param {Element} field */
  function invitesSignUp(field) {
    const form = field.closest("form");
    const wordsIn = (/** @type {Element} */ box) => (box.textContent ?? "").slice(0, 10_000).replace(/\s+/g, " ");
    let box = form ?? field;
    while (box.parentElement && wordsIn(box).length < 120) box = box.parentElement;
    const submit = box.querySelector("input[type=submit]")?.getAttribute("value");
    const text = `${wordsIn(box)} ${submit} ${form?.getAttribute("action")}`;
    return (
      (CONSENT.test(text) || ACCOUNT.test(text)) && (!ONLY_MAIL.test(text) || /account/i.test(text)) && isShown(field)
    );
  }

  function mightHoldSignUp() {
    const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
    // A field with the focus is the only sign that we get of a form inside a shadow root.
    if (document.activeElement?.shadowRoot?.activeElement?.matches("input")) return true;
    if (ACCOUNT.test(`${location.pathname} ${location.hash} ${document.title}`)) return true;
    if (all("input[type=password]").some(isShown) || all(FIELDS).slice(0, 20).some(invitesSignUp)) return true;
    const providers = all("button, [role=button], a:is([href*=auth], [href*=sso], [class*=btn], [class*=button])");
    return providers.some((button) => PROVIDER.test(button.textContent ?? "") && isShown(button));
  }

  /**
   * @template T
   * @param {() => T} work
   */
  function paid(work) {
    const started = performance.now();
    const result = work();
    allowance -= performance.now() - started;
    return result;
  }

  async function look() {
    timer = 0;
    if (document.hidden) return;
    const now = performance.now();
    allowance = Math.min(allowance + (now - paidUntil) * ALLOWANCE.perMillisecond, ALLOWANCE.most);
    paidUntil = now;
    // A new field is worth a debt: it is how a form arrives on a busy page.
    if (allowance < (inputs.length === inputsSeen ? 0 : ALLOWANCE.overdraft)) return lookSoon();
    inputsSeen = inputs.length;
    observer.observe(document, {
      subtree: true,
      childList: true,
      attributeFilter: ["class", "style", "hidden", "open"],
    });
    if (!hasForm && !paid(mightHoldSignUp)) return;
    const loaded = (detector ??= /** @type {Detector} */ (
      await import(chrome.runtime.getURL("content/signup/watch.js"))
    ));
    if (watching) hasForm = paid(loaded.look);
  }

  function lookSoon() {
    observer.disconnect();
    timer ||= window.setTimeout(look, PAUSE_MS);
  }

  /** What the user does is rare, and is what opens a dialog, so it clears any debt. */
  function hurry() {
    allowance = ALLOWANCE.most;
    lookSoon();
  }

  /** @param {unknown} stored As shared/settings.js writes it. */
  function apply(stored) {
    const { autoBadge = true, quietSites = [] } = /** @type {Partial<import("../shared/settings.js").Settings>} */ (
      stored ?? {}
    );
    const wanted = autoBadge && !quietSites.some((site) => `.${location.hostname}`.endsWith(`.${site}`));
    if (wanted === Boolean(watching)) return;
    if (!wanted) {
      watching?.abort();
      watching = undefined;
      observer.disconnect();
      clearTimeout(timer);
      return detector?.stop();
    }
    watching = new AbortController();
    const options = { capture: true, passive: true, signal: watching.signal };
    for (const type of ["click", "focusin", "visibilitychange"])
      addEventListener(type, (event) => event.isTrusted && hurry(), options);
    navigation.addEventListener("currententrychange", lookSoon, options);
    look();
  }

  chrome.storage.local.get("settings").then(({ settings }) => apply(settings));
  chrome.storage.local.onChanged.addListener(({ settings }) => settings && apply(settings.newValue));
})();
