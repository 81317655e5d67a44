// The address holds all that the site shows: #/LESSON?scene=ID&stage=2&present=1, and settings.

const MODES = ["present", "lecture"];

export function readAddress(hash = location.hash) {
  const [lesson, query] = hash.replace(/^#\/?/, "").split("?");
  return { lesson, query: Object.fromEntries(new URLSearchParams(query)) };
}

/** Empty values are left out. */
export function addressOf(lesson, query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return `#/${lesson}?${new URLSearchParams(given)}`.replace(/\?$/, "");
}

/** What even a new scene keeps. */
export const modes = () => Object.fromEntries(MODES.map((key) => [key, readAddress().query[key]]));

export function go(lesson, query) {
  location.hash = addressOf(lesson, { ...modes(), ...query });
}

export function change(changes) {
  const { lesson, query } = readAddress();
  go(lesson, { ...query, ...changes });
}

/** For what the board already shows. */
export function note(changes) {
  const { lesson, query } = readAddress();
  history.replaceState(null, "", addressOf(lesson, { ...query, ...changes }));
}
