/** Takes one document: by its address, as pasted text or as a file. A page can hold several. */

import { element, fill, withCommands } from "/extension/report/elements.js";
import { MAX_BYTES, TOO_LARGE } from "/extension/shared/limits.js";
import { Failure } from "/extension/shared/protocol.js";

/**
 * @typedef {object} Given
 * @property {string} name
 * @property {import("./daemon.js").Input} input
 */

const WAYS = { address: "Web address", text: "Paste text", file: "File" };
let made = 0;

export class DocumentInput {
  element;
  #id = `document-${++made}`;
  /** @type {keyof typeof WAYS} */
  #way = "address";
  /** @type {File[]} */
  #files = [];
  #fields = {
    address: element("input", { type: "url", placeholder: "https://example.com/terms", spellcheck: "false" }),
    // Some browsers check spelling by sending the text away.
    text: element("textarea", { rows: "9", spellcheck: "false" }),
    file: element("input", { type: "file", class: "unseen", accept: ".pdf,.html,.htm,.xhtml,.md,.markdown,.txt" }),
  };
  #fileName = element("span", { class: "file-name" });
  #problem = element("p", { class: "problem", id: `${this.#id}-problem`, role: "alert" });
  #panes = {
    address: this.#pane(
      "address",
      "The site sees a visit from this computer. For a page behind a sign-in, paste its text.",
      "Address of the terms or privacy policy",
    ),
    text: this.#pane("text", "Include the whole document: Smallprint reads only what is here.", "Text to check"),
    file: this.#pane(
      "file",
      "A PDF, web page, Markdown or text file of up to 20\u00a0MB.",
      element("span", {}, "Drop a file here, or ", element("span", { class: "browse" }, "choose one")),
      this.#fileName,
    ),
  };
  #onFile;

  /**
   * @param {string} name What a screen reader calls it.
   * @param {{onFile?: () => void, caption?: string}} [options] `onFile` is called when a file has been chosen or
   *   dropped. A caption is shown with the name, to tell several inputs apart.
   */
  constructor(name, { onFile, caption } = {}) {
    this.#onFile = onFile;
    const ways = /** @type {(keyof typeof WAYS)[]} */ (Object.keys(WAYS)).map((way) => {
      const radio = element("input", { type: "radio", class: "unseen", name: this.#id, value: way });
      radio.addEventListener("change", () => this.#show(way));
      return element("label", {}, radio, WAYS[way]);
    });
    this.element = element(
      "div",
      { class: "document-input", role: "group", "aria-label": name },
      caption && element("p", { class: "caption" }, element("strong", {}, name), " ", caption),
      element("div", { class: "ways", role: "radiogroup", "aria-label": "How to give it" }, ...ways),
      ...Object.values(this.#panes),
      this.#problem,
    );
    this.element.addEventListener("input", () => this.complain(""));
    const picker = this.#fields.file;
    picker.addEventListener("change", () => {
      const files = [...(picker.files ?? [])];
      // Otherwise choosing the same file again, after editing it, would go unnoticed.
      picker.value = "";
      if (files.length) this.#take(files);
    });
    this.acceptDrops(this.element);
    this.#show(this.#way);
  }

  /**
   * Throws a Failure if nothing usable has been given.
   * @returns {Promise<Given>}
   */
  async read() {
    if (this.#way === "address") return givenAddress(this.#fields.address.value.trim());
    return this.#way === "text" ? givenText(this.#fields.text.value) : givenFile(this.#files);
  }

  /** @param {string} message Empty to clear it. */
  complain(message) {
    fill(this.#problem, ...withCommands(message));
  }

  focus() {
    this.#fields[this.#way].focus();
  }

  /**
   * @param {HTMLElement} area Files dropped on it come here.
   * @param {() => boolean} isWanted When it is not, a drop does nothing: the browser would leave the page for the file.
   */
  acceptDrops(area, isWanted = () => true) {
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      area.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        if (!isWanted()) {
          event.dataTransfer.dropEffect = "none";
          return;
        }
        area.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.#take([...event.dataTransfer.files]);
      });
    }
  }

  /** @param {File[]} files */
  #take(files) {
    this.#files = files;
    this.#fileName.textContent = files.length > 1 ? `${files.length} files` : (files[0]?.name ?? "");
    this.#show("file");
    this.#onFile?.();
  }

  /** @param {keyof typeof WAYS} way */
  #show(way) {
    this.#way = way;
    for (const [name, pane] of Object.entries(this.#panes)) pane.hidden = name !== way;
    /** @type {HTMLInputElement} */ (this.element.querySelector(`.ways [value="${way}"]`)).checked = true;
    this.complain("");
  }

  /**
   * @param {keyof typeof WAYS} way
   * @param {string} hint
   * @param {(Node | string)[]} label
   */
  #pane(way, hint, ...label) {
    const field = this.#fields[way];
    field.id = `${this.#id}-${way}`;
    field.autocomplete = "off";
    field.setAttribute("aria-describedby", `${field.id}-hint ${this.#problem.id}`);
    return element(
      "div",
      { class: `pane by-${way}` },
      element("label", { for: field.id }, ...label),
      field,
      element("p", { class: "hint", id: `${field.id}-hint` }, hint),
    );
  }
}

/** @param {string} typed */
function givenAddress(typed) {
  if (!typed) throw new Failure("Enter the address of a terms or privacy page.");
  const url = URL.parse(/^[a-z]+:\/\//i.test(typed) ? typed : `https://${typed}`);
  // Chromium escapes the spaces in a host, where other browsers refuse them.
  if (!url || !/^https?:$/.test(url.protocol) || url.host.includes("%")) {
    throw new Failure("That is not a web address. It should look like https://example.com/terms.");
  }
  return { name: url.host + url.pathname.replace(/\/$/, ""), input: { url: url.href } };
}

/** @param {string} text */
function givenText(text) {
  if (!text.trim()) throw new Failure("Paste the text of the terms or privacy policy first.");
  return { name: "Pasted text", input: { text, source: "Pasted text" } };
}

/** @param {File[]} files */
async function givenFile([file, ...others]) {
  if (!file) throw new Failure("Choose a file first.");
  if (others.length) throw new Failure("Give one file at a time. For many at once, use `smallprint scan`.");
  if (file.size > MAX_BYTES) throw new Failure(`${file.name} was not read. ${TOO_LARGE}`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Failure(`${file.name} could not be opened. It may be a folder, or have changed since you chose it.`);
  });
  return { name: file.name, input: { file: new Uint8Array(bytes).toBase64(), name: file.name } };
}
