/** Work of which only the newest counts, so that a late answer cannot replace a newer one. */
export class Latest {
  #current = new AbortController();

  /** Aborts the work before, and gives the signal for the next. */
  begin() {
    this.cancel();
    this.#current = new AbortController();
    return this.#current.signal;
  }

  cancel() {
    this.#current.abort();
  }
}
