// The browser's store of drafts. Each save is a new record, so that no tab can write over another's.

import { parse, type Work } from "./work.js";

/** Keys sort by time, and say enough for a menu, so that no text need be read to list them. */
export type Key = [time: number, unique: number, title: string, origin: "own" | "link"];

export interface Draft {
  /** One that has never been stored has none. */
  key?: Key;
  work: Work;
}

type Write = [draft: Draft | undefined, replaced: Key[]];

const STORE = "drafts";
const RESCUED = "seams-rescued-";
const TITLE_CHARS = 40;

export function keyFor({ text, path }: Work, origin: Key[3]): Key {
  const start = [...text.trimStart().slice(0, 2 * TITLE_CHARS).replace(/\s+/g, " ")].slice(0, TITLE_CHARS).join("");
  return [Date.now(), Math.random(), path.length > 1 ? path : start || "(no text)", origin];
}

function result<Value>(request: IDBRequest<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Where the browser refuses a store, there are no drafts, and each write fails. */
export class Drafts {
  #database: IDBDatabase | undefined;
  /** The last write, until it is known to be done. */
  #unsure: Write | undefined;

  async open(): Promise<void> {
    try {
      const request = indexedDB.open("seams");
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      this.#database = await result(request);
      await this.recover();
      for (const slot of ["seams-earlier", "seams-work"]) await this.#adopt(slot);
    } catch {
      // The first write tells the user.
    }
  }

  /** A page that closes may lose a write, so that is also left in local storage, which takes it at once. */
  rescue(): void {
    try {
      if (this.#database && this.#unsure) localStorage.setItem(`${RESCUED}${Math.random()}`, JSON.stringify(this.#unsure));
    } catch {
      // A text of megabytes does not fit, and must rely on the write.
    }
  }

  /** Does the writes that closing pages have left. */
  async recover(): Promise<void> {
    for (const [slot, kept] of Object.entries<string>(localStorage)) {
      if (slot.startsWith(RESCUED) && (await this.#commit(...(JSON.parse(kept) as Write)))) localStorage.removeItem(slot);
    }
  }

  /** Takes over what release 0.1 kept. */
  async #adopt(slot: string): Promise<void> {
    const kept = localStorage.getItem(slot);
    if (kept === null) return;
    const work = parse(JSON.parse(kept));
    if (await this.write({ key: keyFor(work, "own"), work }, [])) localStorage.removeItem(slot);
  }

  /** The newest first. */
  async keys(origin: Key[3]): Promise<Key[]> {
    const keys = this.#database ? ((await result(this.#reader(this.#database).getAllKeys())) as Key[]) : [];
    return keys.filter((key) => key[3] === origin).reverse();
  }

  async read(key: Key | undefined): Promise<Draft | undefined> {
    const kept: unknown = key && this.#database && (await result(this.#reader(this.#database).get(key)));
    return kept ? { key, work: parse(kept) } : undefined;
  }

  #reader(database: IDBDatabase): IDBObjectStore {
    return database.transaction(STORE).objectStore(STORE);
  }

  /** Stores one and deletes others, or does neither, and gives which. It starts at once, as a page that closes needs. */
  async write(draft: Draft | undefined, replaced: Key[]): Promise<boolean> {
    const write: Write = (this.#unsure = [draft, replaced]);
    const isDone = await this.#commit(...write);
    if (isDone && this.#unsure === write) this.#unsure = undefined;
    return isDone;
  }

  async #commit(draft: Draft | undefined, replaced: Key[]): Promise<boolean> {
    try {
      const transaction = (this.#database as IDBDatabase).transaction(STORE, "readwrite");
      if (draft) transaction.objectStore(STORE).put(draft.work, draft.key);
      for (const key of replaced) transaction.objectStore(STORE).delete(key);
      transaction.commit();
      return await new Promise((resolve) => {
        transaction.oncomplete = () => resolve(true);
        transaction.onabort = () => resolve(false);
      });
    } catch {
      return false;
    }
  }
}
