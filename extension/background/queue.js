/** A queue for work of which only so much may run at once. */

/**
 * @param {number} places
 * @returns {<T>(work: () => Promise<T>) => Promise<T>} Runs the work in its turn.
 */
export function queue(places) {
  /** @type {((value?: unknown) => void)[]} */
  const waiting = [];
  return async (work) => {
    if (places-- <= 0) await new Promise((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      places++;
      waiting.shift()?.();
    }
  };
}
