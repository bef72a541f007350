/** A report beside its highlighted document, with the threshold and a way to save it. */

import { localPainter } from "/extension/content/painter.js";
import { button, element } from "/extension/report/elements.js";
import { citationOf, marksOf } from "/extension/report/marks.js";
import { failedOutcome } from "/extension/report/outcome.js";
import { ThresholdSlider } from "/extension/report/slider.js";
import { showText } from "/extension/report/text.js";
import { ReportView, loadPanel } from "/extension/report/view.js";
import { Failure, describe } from "/extension/shared/protocol.js";
import { explain, judge, reportFile, scan } from "./daemon.js";
import { Latest } from "./latest.js";
import { resultHeader, save } from "./result.js";

/** @import {Citation, Outcome, Report, Source} from "/extension/report/types.js" */
/** @import {Given} from "./document-input.js" */

/** Null for the default. It holds from one document to the next. @type {number | null} */
let threshold = null;

// The panel is always open here, and would shift the layout if it came later.
loadPanel();

export class ReportScreen {
  element;
  #life = new AbortController();
  #judging = new Latest();
  #article = element("article", { class: "card text", dir: "auto" });
  #problem = element("p", { class: "problem", role: "alert" });
  #slider = new ThresholdSlider((chosen) => {
    threshold = chosen;
    this.#judge();
  });
  /** @type {Outcome | null} */
  #outcome = null;
  /** @type {Citation | null} */
  #chosen = null;
  /** @type {Promise<Report> | null} */
  #sorting = null;
  /** @type {Source & {report: Report}} */
  #source;
  #view;
  #painter;

  /**
   * @param {Given} given
   * @param {Report} report At the default threshold.
   * @param {{leave: () => void, retry: () => void}} actions
   */
  constructor(given, report, { leave, retry }) {
    const hasVerdict = report.verdict !== "cannot_tell";
    const canSave = hasVerdict || Boolean(report.statement);
    // The topics tab asks again whenever it is redrawn, as at each step of the slider.
    const withClauses = () => (this.#sorting ??= this.#withClauses(given).finally(() => (this.#sorting = null)));
    this.#source = { name: given.name, report, withClauses };
    this.#painter = localPainter(showText(this.#article, report.text), (key) => this.#select(key), this.#article);
    this.#view = new ReportView({
      choose: (citation) => this.#choose(citation),
      explain,
      retry: hasVerdict ? () => this.#judge() : "url" in given.input ? retry : undefined,
    });
    this.#slider.markDefault(report.threshold);
    this.#slider.show(threshold);
    const scroller = { class: "document", tabindex: "0", "aria-label": "The text that was read", hidden: !report.text };
    this.#view.bar.after(element("div", { class: "threshold", hidden: !hasVerdict }, this.#slider.element));
    const back = button({ class: "action primary back" }, () => this.#backToPanel(), "Back to the findings");
    this.#view.element.append(element("section", scroller, this.#article, back));
    this.#view.setPanel(true);
    this.element = element(
      "main",
      { id: "result" },
      resultHeader(
        given.name,
        button({ class: "action" }, leave, "Check another"),
        canSave && button({ class: "action primary" }, () => this.#save(), "Save report"),
      ),
      this.#problem,
      this.#view.element,
    );
  }

  /** @param {Element} parent */
  open(parent) {
    // Text can be highlighted only once it is in the page.
    parent.append(this.element);
    const { report } = this.#source;
    const isJudged = threshold === null || report.verdict === "cannot_tell";
    this.#show(isJudged ? { sources: [this.#source], judgement: report, dismissed: new Set() } : null);
    if (!isJudged) this.#judge();
    this.#view.focus();
  }

  end() {
    this.#life.abort();
    this.#judging.cancel();
    this.#painter.clear();
    this.element.remove();
  }

  async #judge() {
    const signal = this.#judging.begin();
    const sources = [this.#source];
    try {
      this.#show({ sources, judgement: await judge(sources, threshold, signal), dismissed: new Set() });
    } catch (error) {
      // The verdict on show was for another threshold.
      if (!signal.aborted) this.#show(failedOutcome(describe(error)));
    }
  }

  /** @param {Outcome | null} outcome */
  #show(outcome) {
    this.#outcome = outcome;
    this.#view.show(outcome);
    this.#paint();
  }

  #paint() {
    this.#painter.paint(this.#outcome ? marksOf(this.#outcome, this.#chosen, this.#source) : []);
  }

  /** @param {Citation} citation */
  #choose(citation) {
    this.#chosen = citation;
    this.#view.mark(citation.key);
    this.#paint();
    this.#painter.reveal(citation.passage);
  }

  /** @param {string} key Of the highlight that was clicked. */
  #select(key) {
    this.#chosen = this.#outcome && citationOf(this.#outcome, key);
    this.#view.select(key);
    this.#paint();
  }

  #backToPanel() {
    const { panel, bar } = this.#view;
    const quote = /** @type {HTMLElement | null} */ (panel.querySelector("[aria-current]"));
    const target = quote?.checkVisibility() ? quote : bar;
    target.scrollIntoView({ block: "center" });
    target.focus();
  }

  /** @param {Given} given */
  async #withClauses({ input }) {
    const again = await scan({ ...input, clauses: true }, this.#life.signal);
    if (again.text === this.#source.report.text) return again;
    throw new Failure("The site now sends other text than was read. To sort it by topic, paste the text instead.");
  }

  #save() {
    const { signal } = this.#life;
    const { name, report } = this.#source;
    const make = async () => {
      const judgement = report.statement ? {} : await judge([this.#source], threshold, signal);
      return reportFile({ ...report, ...judgement, clauses: [] }, signal);
    };
    return save(make, { name, what: "report", problem: this.#problem, signal });
  }
}
