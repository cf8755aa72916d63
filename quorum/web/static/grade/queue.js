// A class's decisions, sent one at a time and in order. The tab keeps each until the service has it.

import { call, follow, randomId, Refused, runPath } from "../api.js";
import { keep, recall } from "../kept.js";

const RETRY_PAUSE = 3000; // milliseconds
const KEPT_AS = "grade.decisions";
const queues = new Map();

/**
 * An entry is `{key, decision, label}`, and `refusal` once the service has turned it down. An undo of an entry that
 * is not saved yet has that entry's key as `undoes`, and is given its step when it is.
 */
class Queue extends EventTarget {
  /** Why nothing can be sent just now. */
  trouble = "";
  #isSending = false;
  #whenSettled = new Map();

  constructor(id, entries = []) {
    super();
    Object.assign(this, { id, entries });
  }

  get unsent() {
    return this.entries.filter((each) => !each.refusal);
  }

  /** Gives the entry, once it has been saved or refused. */
  add(entry) {
    const key = randomId();
    this.entries.push({ ...entry, key });
    const settled = new Promise((done) => this.#whenSettled.set(key, done));
    this.#changed();
    this.send();
    return settled;
  }

  discard(entry) {
    this.entries = this.entries.filter((each) => each !== entry && each.undoes !== entry.key);
    if (!this.unsent.length) this.trouble = "";
    this.#changed();
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      while (this.unsent.length) await this.#settle(this.unsent[0]);
    } catch (error) {
      this.trouble = error.message;
      if (!(error instanceof Refused)) setTimeout(() => this.send(), RETRY_PAUSE);
      this.#changed();
    } finally {
      this.#isSending = false;
    }
  }

  async #settle(entry) {
    let book;
    try {
      book = await this.#sent(entry);
      const undo = this.entries.find((each) => each.undoes === entry.key);
      if (undo) undo.decision.step = book.log.at(-1).step;
      this.entries = this.entries.filter((each) => each !== entry);
    } catch (error) {
      if (!(error instanceof Refused) || error.cause === 401) throw error;
      entry.refusal = error.message;
      this.entries = this.entries.filter((each) => each.undoes !== entry.key); // it would undo an earlier decision
    }
    this.trouble = "";
    this.#changed(book);
    this.#whenSettled.get(entry.key)?.(entry);
  }

  /** The service acts once on a key, so an entry whose reply was lost can be sent again. */
  async #sent({ key, decision }) {
    const route = decision.action === "redraw" ? "decide" : "amend";
    const reply = await call(`${runPath(this.id)}/${route}`, { decision }, { headers: { "Idempotency-Key": key } });
    if (route === "amend" && reply.status !== "running") return reply;
    return follow(this.id, (detail) => this.dispatchEvent(new CustomEvent("progress", { detail })));
  }

  #changed(book) {
    keep(KEPT_AS, [...queues.values()].filter((each) => each.entries.length).map(({ id, entries }) => ({ id, entries })));
    this.dispatchEvent(new CustomEvent("change", { detail: book }));
  }
}

/** It goes on sending after the teacher has left the class's view. */
export function queueOf(id) {
  if (!queues.has(id)) queues.set(id, new Queue(id));
  return queues.get(id);
}

for (const { id, entries } of recall(KEPT_AS) ?? []) queues.set(id, new Queue(id, entries));
for (const queue of queues.values()) queue.send();
addEventListener("beforeunload", (event) => {
  if ([...queues.values()].some((each) => each.unsent.length)) event.preventDefault();
});
