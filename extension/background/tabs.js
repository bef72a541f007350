/** Calls into a tab's modules. Injecting each call also reaches tabs that were open before Smallprint was installed. */

/**
 * @typedef {chrome.tabs.Tab & {id: number}} Tab
 * @typedef {typeof import("../content/page.js")} PageModule
 * @typedef {typeof import("../content/frame.js")} FrameModule
 */

const FRAME_PATIENCE_MS = 3000;

/**
 * @param {chrome.scripting.InjectionTarget} target
 * @param {string} module
 * @param {string} name
 * @param {unknown} argument
 */
function inject(target, module, name, argument) {
  return chrome.scripting.executeScript({
    target,
    injectImmediately: true,
    // Wrapped, because Chromium reports a call that threw in the same way as one that returned nothing.
    func: async (url, name, argument) => ({ value: await (await import(url))[name](argument) }),
    args: /** @type {[string, string, unknown]} */ ([chrome.runtime.getURL(module), name, argument ?? null]),
  });
}

/** @param {Awaited<ReturnType<typeof inject>>} injections */
function onlyValue([injection]) {
  if (!injection?.result) throw new Error("the page did not answer");
  return injection.result.value;
}

/**
 * @template {keyof PageModule} Name
 * @param {Tab} tab
 * @param {Name} name
 * @param {Parameters<PageModule[Name]>[0]} [argument]
 * @returns {Promise<Awaited<ReturnType<PageModule[Name]>>>}
 */
export async function callPage(tab, name, argument) {
  return onlyValue(await inject({ tabId: tab.id }, "content/page.js", name, argument));
}

/**
 * @param {{frameId: number, name: keyof FrameModule, argument: unknown}} call
 * @param {Tab} tab
 * @returns {Promise<unknown>}
 */
export async function callFrame({ frameId, name, argument }, tab) {
  return onlyValue(await inject({ tabId: tab.id, frameIds: [frameId] }, "content/frame.js", name, argument));
}

/**
 * Reads the frames inside the page. Those that do not answer are left out, and the page notices which.
 * @param {void} _
 * @param {Tab} tab
 */
export async function readFrames(_, tab) {
  // They are read one by one, so that a slow one does not hold back the rest.
  /** @type {Map<number, import("../content/frame.js").FrameText>} */
  const texts = new Map();
  const read = async (/** @type {{frameId: number}} */ { frameId }) => {
    const text = await callFrame({ frameId, name: "read", argument: null }, tab);
    texts.set(frameId, /** @type {import("../content/frame.js").FrameText} */ (text));
  };
  const all = chrome.scripting
    .executeScript({ target: { tabId: tab.id, allFrames: true }, injectImmediately: true, func: () => {} })
    .then((frames) => Promise.allSettled(frames.filter(({ frameId }) => frameId !== 0).map(read)));
  await Promise.race([all.catch(() => {}), new Promise((resolve) => setTimeout(resolve, FRAME_PATIENCE_MS))]);
  return [...texts].map(([frameId, text]) => ({ frameId, ...text }));
}
