/** One verdict's life in a tab: reading, judging again as settings change, and the badge, banner and highlights. */

import { citationOf, marksOf } from "../report/marks.js";
import { citeFindings, explain, failedOutcome, problemOf, readingsOf, statusOf } from "../report/outcome.js";
import { ReportView } from "../report/view.js";
import { pageOf } from "../shared/address.js";
import { ask, describe } from "../shared/protocol.js";
import { onStoredChange } from "../shared/settings.js";
import { showBanner } from "./banner.js";

/** @import {Citation, Finding, Outcome, Passage, Source} from "../report/types.js" */

/**
 * @typedef {object} Painter
 * @property {(marks: import("./highlights.js").Mark<Passage>[]) => void} paint
 * @property {(passage: Passage) => void} reveal
 * @property {() => void} clear
 *
 * @typedef {Source & {painter?: Painter, isConfidential?: boolean, blocks?: import("./blocks.js").Block[]}} PageSource
 *   A confidential source quotes text that the page's own scripts could not have read.
 * @typedef {{sources: PageSource[], note?: string, checked?: {url: string, title: string}}} Reading
 *   `checked` names a document that the user clicked on, which is remembered or compared with what was.
 */

export class Review {
  /** @type {Outcome | null} */
  #outcome = null;
  /** @type {Reading | null} */
  #reading = null;
  /** @type {{view: ReportView, life: AbortController, sealed: boolean} | null} */
  #shown = null;
  /** @type {Citation<Passage & {concern?: string}> | null} */
  #chosen = null;
  /** Dismissals that last only as long as this page. @type {Map<string, boolean>} */
  #privateDismissals = new Map();
  /** @type {{note: import("./memory.js").MemoryNote, life: AbortController} | null} */
  #memory = null;
  #life = new AbortController();
  #wantsPanel = false;
  /** Counts readings and judgements, so that a late answer cannot replace a newer one. */
  #turn = 0;
  #options;

  /**
   * @param {object} options
   * @param {() => Promise<Reading>} options.read
   * @param {() => void} [options.onClose] Without it the banner cannot be closed.
   * @param {string} [options.site] Whose terms these are, when not this page's.
   * @param {boolean} [options.isPrivate]
   */
  constructor(options) {
    this.#options = { site: location.hostname, isPrivate: chrome.extension.inIncognitoContext, ...options };
    onStoredChange(() => this.#judge(), this.#life.signal);
  }

  get isShown() {
    return this.#shown !== null;
  }

  /** Whether it ended without so much as a list of documents, as when the daemon is down. */
  get hasFailed() {
    return this.#outcome?.sources.length === 0;
  }

  /** Whether something went unread that another try might reach. */
  get isIncomplete() {
    return this.hasFailed || Boolean(this.#outcome?.sources.some(problemOf));
  }

  async start() {
    const turn = ++this.#turn;
    this.#clearPaint();
    this.#reading = this.#chosen = null;
    this.#privateDismissals.clear();
    this.#endMemory();
    this.#settle(null);
    try {
      const reading = await this.#options.read();
      if (turn !== this.#turn) return;
      for (const source of reading.sources) {
        source.withClauses ??= () => ask("scan", { text: source.report?.text ?? "", clauses: true });
      }
      this.#reading = reading;
      await this.#judge();
      // After the verdict, which a comparison must not hold up.
      if (reading.checked && !this.#options.isPrivate) await this.#startMemory(reading);
    } catch (error) {
      if (turn === this.#turn) this.#settle(failedOutcome(describe(error)));
    }
  }

  /** @param {boolean} withPanel */
  show(withPanel) {
    this.#wantsPanel = withPanel;
    this.#mount(this.#isConfidential());
    this.#draw();
  }

  hide() {
    this.#shown?.life.abort();
    this.#shown = this.#chosen = null;
    this.#clearPaint();
  }

  end() {
    this.#turn++;
    this.hide();
    this.#life.abort();
    this.#endMemory();
    // The change of settings that ended this review may still reach its listener, which must not bring it back.
    this.#reading = null;
    ask("setBadge", { status: null }).catch(() => {});
  }

  /**
   * Selects the row of a highlight that was clicked.
   * @param {string} key
   */
  select(key) {
    this.#chosen = this.#outcome && citationOf(this.#outcome, key);
    this.#shown?.view.select(key);
    this.#paint();
  }

  /**
   * Goes to a clause that was found in another copy of this document.
   * @param {import("../background/opening.js").Target} target
   */
  async goTo(target) {
    const [source] = this.#outcome?.sources ?? [];
    if (!source?.report) return;
    const citation = await (await import("./target.js")).citeTarget(target, source);
    if (!citation) return;
    await this.#shown?.view.select(citation.key);
    // After the panel has made room for itself, which reflows the page.
    requestAnimationFrame(() => setTimeout(() => this.#choose(citation)));
  }

  showBadge() {
    const outcome = this.#outcome;
    const status = statusOf(outcome);
    const detail = [outcome && explain(outcome), this.#memory?.note.alert].filter(Boolean).join("\n");
    // The banner says so itself when the extension has gone.
    ask("setBadge", { status, detail, page: pageOf(location.href) }).catch(() => {});
  }

  /** @param {Reading} reading */
  async #startMemory(reading) {
    const { MemoryNote, checkOf } = await import("./memory.js");
    const check = reading === this.#reading && checkOf(reading);
    if (!check) return;
    const life = new AbortController();
    this.#memory = { note: new MemoryNote(check, () => this.showBadge(), life.signal), life };
    this.#placeMemory();
  }

  #placeMemory() {
    if (this.#memory) this.#shown?.view.remark(this.#memory.note.element);
  }

  #endMemory() {
    this.#memory?.life.abort();
    this.#memory = null;
  }

  #isConfidential() {
    return Boolean(this.#reading?.sources.some((source) => source.isConfidential));
  }

  /** @param {boolean} sealed */
  #mount(sealed) {
    this.#shown?.life.abort();
    const view = new ReportView({
      choose: (citation) => this.#choose(citation),
      dismiss: (citation, isWrong) => this.#dismiss(citation, isWrong),
      explain: (quote, label, lead_in) => ask("explain", { quote, label, lead_in }),
      open: (source) => this.#open(source),
      retry: () => this.start(),
      settings: () => ask("openSettings"),
      close: this.#options.onClose,
    });
    const life = new AbortController();
    this.#shown = { view, life, sealed };
    view.setPanel(this.#wantsPanel);
    this.#placeMemory();
    const focused = document.activeElement;
    life.signal.addEventListener("abort", () => {
      if (view.element.matches(":focus-within") && focused instanceof HTMLElement)
        focused.focus({ preventScroll: true });
    });
    showBanner(view, sealed, life.signal).then(() => view.focus());
  }

  async #judge() {
    if (!this.#reading) return;
    const turn = ++this.#turn;
    const outcome = await this.#outcomeOf(this.#reading).catch((error) => failedOutcome(describe(error)));
    if (turn === this.#turn) this.#settle(outcome);
  }

  /**
   * @param {Reading} reading
   * @returns {Promise<Outcome>}
   */
  async #outcomeOf({ sources, note }) {
    const findings = citeFindings(sources);
    const remembered = await ask(
      "recallDismissals",
      findings.map((finding) => this.#claimOf(finding)),
    );
    const dismissed = new Set(
      findings.filter(({ key }, i) => this.#privateDismissals.get(key) ?? remembered[i]).map(({ key }) => key),
    );
    return { sources, note, dismissed, judgement: await ask("judge", readingsOf(sources, dismissed)) };
  }

  /** @param {Outcome | null} outcome */
  #settle(outcome) {
    this.#outcome = outcome;
    if (this.#shown && !this.#shown.sealed && this.#isConfidential()) this.#mount(true);
    this.#draw();
    this.showBadge();
  }

  #draw() {
    this.#shown?.view.show(this.#outcome);
    this.#paint();
  }

  #paint() {
    if (!this.#shown) return;
    for (const source of this.#reading?.sources ?? []) {
      source.painter?.paint(this.#outcome ? marksOf(this.#outcome, this.#chosen, source) : []);
    }
  }

  #clearPaint() {
    for (const { painter } of this.#reading?.sources ?? []) painter?.clear();
  }

  /** @param {Citation<Passage & {concern?: string, practice?: string}>} citation */
  #choose(citation) {
    const { key, source, passage } = citation;
    this.#chosen = citation;
    this.#shown?.view.mark(key);
    this.#paint();
    if (source.url) this.#open(source, { quote: passage.quote, concern: passage.concern, practice: passage.practice });
    else /** @type {PageSource} */ (source).painter?.reveal(passage);
  }

  /**
   * @param {Source} source
   * @param {import("../background/opening.js").Target} [target]
   */
  #open({ name, url, isFile }, target) {
    if (url) ask("openSource", { name, url, isFile, target });
  }

  /**
   * @param {Citation<Finding>} finding
   * @param {boolean} isWrong
   */
  async #dismiss(finding, isWrong) {
    this.#chosen = null;
    // Storing it makes every open tab judge again, this one included.
    if (!this.#options.isPrivate) return ask("rememberDismissal", { claim: this.#claimOf(finding), isWrong });
    this.#privateDismissals.set(finding.key, isWrong);
    await this.#judge();
  }

  /** @param {Citation<Finding>} finding */
  #claimOf({ source, passage: { concern, lead_in, quote } }) {
    return { site: source.url ? new URL(source.url).hostname : this.#options.site, concern, lead_in, quote };
  }
}
