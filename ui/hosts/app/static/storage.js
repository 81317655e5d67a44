// The visitor's work in this browser's IndexedDB: entries (JSON values) and files (blobs).
// If the browser refuses, changes are held in memory, and last as long as the page does.

const VERSION = 1;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("learnlab", VERSION);
  request.onupgradeneeded = () => {
    for (const shelf of ["entries", "files"]) request.result.createObjectStore(shelf);
  };
  return outcome(request);
}

export class Storage {
  refused = false;
  unsaved = { entries: new Map(), files: new Map() };
  database = open();

  /** Runs `work(entries, files)` as one transaction. A refusal gives undefined. */
  async transact(mode, work) {
    try {
      const transaction = (await this.database).transaction(["entries", "files"], mode);
      const result = work(transaction.objectStore("entries"), transaction.objectStore("files"));
      return (await Promise.all([result, outcome(transaction)]))[0];
    } catch {
      this.refused = true;
      return undefined;
    }
  }

  async entries() {
    const both = (shelf) => Promise.all([outcome(shelf.getAllKeys()), outcome(shelf.getAll())]);
    const [keys, values] = (await this.transact("readonly", both)) ?? [[], []];
    return Object.fromEntries([...keys.map((key, i) => [key, values[i]]), ...this.unsaved.entries]);
  }

  async file(key) {
    if (this.unsaved.files.has(key)) return this.unsaved.files.get(key);
    return this.transact("readonly", (_, files) => outcome(files.get(key)));
  }

  /** A value of null removes the entry, and its file if it has one. */
  async write(key, value, file) {
    const saved = await this.transact("readwrite", (entries, files) => {
      if (value === null) for (const shelf of [entries, files]) shelf.delete(key);
      else entries.put(value, key);
      if (file) files.put(file, key);
      return true;
    });
    if (saved || value === null) this.unsaved.files.delete(key);
    else if (file) this.unsaved.files.set(key, file);
    if (saved) this.unsaved.entries.delete(key);
    else this.unsaved.entries.set(key, value);
  }

  clear() {
    return this.transact("readwrite", (...shelves) => shelves.forEach((shelf) => shelf.clear()));
  }
}
