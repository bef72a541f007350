/**
 * How pages ask the background for things. background/requests.js lists every request.
 * The background keeps nothing about a tab, so a worker that was stopped has lost nothing.
 */

/** @typedef {typeof import("../background/requests.js").REQUESTS} Requests */

/** A fault whose message tells the user what happened and what to do. */
export class Failure extends Error {}

/** @param {unknown} error */
export function describe(error) {
  if (error instanceof Failure) return error.message;
  console.error(error);
  return `Smallprint hit an unexpected fault (${error instanceof Error ? error.message : error}). Reload the page and try again.`;
}

/**
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Parameters<Requests[Name]>[0]} [details]
 * @returns {Promise<Awaited<ReturnType<Requests[Name]>>>}
 */
export async function ask(name, details) {
  const send = async () => chrome.runtime.sendMessage({ name, details });
  // A worker that is stopped in mid-request drops the reply. Asking again starts a new one.
  const reply = await send()
    .catch(send)
    .catch(() => undefined);
  if (!reply) throw new Failure("Smallprint was updated or restarted. Reload the page and try again.");
  if (reply.failure) throw new Failure(reply.failure);
  return reply.value;
}
