/** Reads the documents that a page links to. */

import { pageOf } from "../shared/address.js";
import { Failure, describe } from "../shared/protocol.js";
import { keep, recall } from "./cache.js";
import { health, scan } from "./daemon.js";
import { digest } from "./digest.js";
import { Budget, download } from "./download.js";
import { callPage } from "./tabs.js";

/** @import {Source} from "../report/types.js" */
/** @import {Link} from "../content/signup/links.js" */
/** @import {Download} from "./download.js" */

/** @type {Record<string, string>} */
const SUFFIXES = {
  "text/html": "html",
  "application/xhtml+xml": "html",
  "application/pdf": "pdf",
  "text/plain": "txt",
  "text/markdown": "md",
};

/**
 * The daemon reads a file by its name and its own declarations. Only a charset in the header has to be applied here.
 * @param {Download} download
 * @returns {{input: import("./daemon.js").Input, isFile: boolean}}
 */
function prepare({ url, type, bytes }) {
  const suffix = SUFFIXES[type.split(";")[0].trim().toLowerCase()];
  const charset = /charset="?([\w-]+)/i.exec(type)?.[1];
  const isFile = suffix !== "html";
  if (!isFile && charset) return { input: { html: new TextDecoder(charset).decode(bytes) }, isFile };
  const name = suffix ? `document.${suffix}` : new URL(url).pathname.split("/").pop() || "document";
  return { input: { file: bytes.toBase64(), name }, isFile };
}

/**
 * @param {Link[]} links
 * @param {import("./tabs.js").Tab} tab
 * @returns {Promise<Source[]>}
 */
export async function readLinked(links, tab) {
  // Nothing is fetched while there is no daemon to read it.
  const { model } = await health();
  const pageHost = new URL(tab.url ?? "about:blank").hostname;
  const budget = new Budget();
  const seen = new Set(links.map(({ url }) => pageOf(url)));

  /** @type {(link: Link, followHub: boolean) => Promise<Source[]>} */
  const read = async (link, followHub) => {
    try {
      const file = await download(link.url, pageHost, budget);
      const { input, isFile } = prepare(file);
      const key = await digest(file.url, input, model);
      const cached = await recall(key);
      const report = cached ?? (await scan(input));
      if (!cached && !tab.incognito) await keep(key, report);
      const source = { name: link.name, url: file.url, isFile, report };
      if (!report.is_hub || !followHub || isFile) return [source];

      const html = "html" in input ? input.html : new TextDecoder().decode(file.bytes);
      const listed = await callPage(tab, "linksInHub", { html, url: file.url, kind: link.kind });
      const onward = listed.filter(({ url }) => !seen.has(pageOf(url)) && seen.add(pageOf(url)));
      const followed = await Promise.all(onward.map((next) => read(next, false)));
      return [...(listed.some(({ kind }) => kind === link.kind) ? [] : [source]), ...followed.flat()];
    } catch (error) {
      return [{ name: link.name, url: link.url, problem: describe(error) }];
    }
  };
  const sources = (await Promise.all(links.map((link) => read(link, true)))).flat();
  // Two links can be redirected to one document. Hubs that only point at each other leave none at all.
  const distinct = Map.groupBy(sources, ({ url = "" }) => pageOf(url));
  if (!distinct.size)
    throw new Failure("This page's links lead only to lists of links. Open the terms and click the icon there.");
  return [...distinct.values()].map(([first]) => first);
}

/**
 * Reads one document for the viewer, with its text.
 * @param {{url: string, pageHost: string}} address
 */
export async function readAddress({ url, pageHost }) {
  await health();
  const file = await download(url, pageHost, new Budget()).catch((error) => {
    throw new Failure(
      `Smallprint could not fetch this document. ${describe(error)} Download it, then choose the file below.`,
    );
  });
  return scan({ ...prepare(file).input, clauses: true });
}
