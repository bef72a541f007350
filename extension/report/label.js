/** The privacy label: for each kind of data, whether the documents say that it is collected, and by whom. */

import { button, element, fill, fold, icon } from "./elements.js";
import { citePractices } from "./outcome.js";
import { evidence, foldQuotes } from "./quotes.js";
import { caveat, unreadCaveat } from "./sections.js";

/** @import {Citation, LabelRow, Outcome, Practice, Report, Source, Stated} from "./types.js" */
/** @import {Actions} from "./view.js" */

const PARTIES = /** @type {const} */ ([
  ["first_party", "Collected by them"],
  ["third_party", "By third parties"],
]);
/** Where documents differ, the earlier one here wins: a promise in one does not undo a practice in another. */
const STATED = { yes: "Yes", no: "No", not_stated: "Not stated" };

/**
 * The practice whose evidence is open, by the label's first report, so that it outlives a redraw.
 * @type {WeakMap<Report, string>}
 */
const opened = new WeakMap();

/** @param {Source[]} sources */
function labelled(sources) {
  return sources.flatMap(({ report }) => (report?.privacy_label?.length ? report : []));
}

/** @param {Outcome} outcome */
export function hasLabel({ sources }) {
  return labelled(sources).length > 0;
}

/**
 * Has the next drawing of the label open at a quote.
 * @param {Outcome} outcome
 * @param {string} key
 * @returns {boolean} Whether that is a practice's key.
 */
export function openLabelAt({ sources }, key) {
  const [report] = labelled(sources);
  const cited = report && citePractices(sources).find((citation) => citation.key === key);
  if (cited) opened.set(report, cited.passage.practice);
  return Boolean(cited);
}

/**
 * @param {Outcome} outcome
 * @param {Actions} actions
 */
export function labelTab({ sources }, actions) {
  const reports = labelled(sources);
  const label = new Label(reports, citePractices(sources), actions);
  const rows = reports[0].privacy_label ?? [];
  const silent = rows.filter((row) => label.isSilentOn(row));
  const stated = rows.filter((row) => !silent.includes(row));
  const heading = element("h2", {}, `Not stated (${silent.length})`);
  return [
    element(
      "section",
      {},
      element("h2", {}, "What they say they collect"),
      unreadCaveat(sources, "They may collect more."),
      stated.length > 0 && label.table("Privacy label", stated),
      caveat("Choose a Yes or a No to see the words behind it. “Not stated” is not a no."),
    ),
    silent.length > 0 && fold({ key: "not-stated", class: "group" }, [heading], label.table("Not stated", silent)),
  ];
}

class Label {
  /** One for each cell that opens. @type {(() => void)[]} */
  #redraws = [];
  #cells;
  #cited;
  #report;
  #actions;

  /**
   * @param {Report[]} reports
   * @param {Citation<Practice>[]} cited
   * @param {Actions} actions
   */
  constructor(reports, cited, actions) {
    const rows = reports.flatMap(({ privacy_label = [] }) => privacy_label);
    const cells = rows.flatMap((row) => PARTIES.flatMap(([party]) => row[party] ?? []));
    this.#cells = Map.groupBy(cells, ({ practice }) => practice);
    this.#cited = cited.toSorted((a, b) => b.passage.confidence - a.passage.confidence);
    this.#report = reports[0];
    this.#actions = actions;
  }

  /** @param {LabelRow} row */
  isSilentOn(row) {
    return PARTIES.every(([party]) => !row[party] || this.#stated(row[party].practice) === "not_stated");
  }

  /**
   * @param {string} name
   * @param {LabelRow[]} rows
   */
  table(name, rows) {
    const headings = ["Kind of data", ...PARTIES.map(([, heading]) => heading)];
    const groups = [...Map.groupBy(rows, ({ group }) => group)].map(([group, members]) =>
      element(
        "tbody",
        {},
        element("tr", {}, element("th", { scope: "rowgroup", colspan: "3" }, group)),
        ...members.flatMap((row) => this.#row(row)),
      ),
    );
    const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
    const table = element("table", { class: "label", "aria-label": name }, element("thead", {}, head), ...groups);
    return element("div", { class: "card label-frame" }, table);
  }

  /**
   * @param {string} practice
   * @returns {Stated}
   */
  #stated(practice) {
    const said = this.#cells.get(practice)?.map(({ stated }) => stated) ?? [];
    return /** @type {Stated[]} */ (Object.keys(STATED)).find((stated) => said.includes(stated)) ?? "not_stated";
  }

  /**
   * @param {LabelRow} row
   * @returns {HTMLElement[]} The row, then a drawer for each of its stated cells.
   */
  #row(row) {
    const line = element("tr", {}, element("th", { scope: "row" }, row.data));
    const drawers = PARTIES.flatMap(([party, heading]) => {
      const practice = row[party]?.practice;
      if (!practice || this.#stated(practice) === "not_stated") {
        line.append(element("td", {}, practice ? STATED.not_stated : "Doesn't apply"));
        return [];
      }
      const { toggle, drawer } = this.#statedCell(practice, `${row.data}, ${heading.toLowerCase()}`);
      line.append(element("td", {}, toggle));
      return drawer;
    });
    return [line, ...drawers];
  }

  /**
   * @param {string} practice
   * @param {string} subject
   */
  #statedCell(practice, subject) {
    const stated = this.#stated(practice);
    const quotes = element("div", { class: "quotes" });
    const drawer = element(
      "tr",
      { class: "drawer", id: `drawer-${practice}` },
      element("td", { colspan: "3" }, quotes),
    );
    const attributes = {
      class: `stated ${stated}`,
      "data-key": `cell-${practice}`,
      "aria-label": `${STATED[stated]}: ${subject}`,
      "aria-controls": drawer.id,
    };
    const choose = () => {
      opened.set(this.#report, drawer.hidden ? practice : "");
      for (const redraw of this.#redraws) redraw();
      drawer.scrollIntoView({ block: "nearest" });
      toggle.scrollIntoView({ block: "nearest" });
    };
    const toggle = button(attributes, choose, STATED[stated], icon("chevron"));
    const redraw = () => {
      drawer.hidden = opened.get(this.#report) !== practice;
      toggle.setAttribute("aria-expanded", String(!drawer.hidden));
      if (!drawer.hidden && !quotes.hasChildNodes()) fill(quotes, ...this.#quotes(practice, stated === "yes"));
    };
    this.#redraws.push(redraw);
    redraw();
    return { toggle, drawer };
  }

  /**
   * The evidence, and after it any clause that says the opposite.
   * @param {string} practice
   * @param {boolean} performed
   */
  #quotes(practice, performed) {
    return [performed, !performed].flatMap((reading) => {
      const cited = this.#cited.filter(({ passage }) => passage.practice === practice && passage.performed === reading);
      if (!cited.length) return [];
      const quotes = cited.map((citation) => evidence(citation, this.#actions));
      const title = `${reading === performed ? "" : "But elsewhere: "}${cited[0].passage.title}`;
      return [element("h3", {}, title), ...foldQuotes(`${practice}-${reading}`, quotes)];
    });
  }
}
