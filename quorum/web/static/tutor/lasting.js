// What the browser keeps after its tab is closed. It is only the secrets that reopen things, and their titles.

const LONGEST_LIST = 100;

/** Entries by `id`, the latest first. With `sessionStorage`, they go with the tab. */
export function lastingList(name, storage = localStorage) {
  const all = () => JSON.parse(storage.getItem(`quorum.${name}`)) ?? [];
  const without = (id) => all().filter((each) => each.id !== id);
  function write(entries) {
    try {
      storage.setItem(`quorum.${name}`, JSON.stringify(entries.slice(0, LONGEST_LIST)));
    } catch {
      // The storage is full. The address still opens it.
    }
  }
  return {
    all,
    get: (id) => all().find((each) => each.id === id),
    put: (entry) => write([entry, ...without(entry.id)]),
    drop: (id) => write(without(id)),
  };
}

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
