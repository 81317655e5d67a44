// Light or dark is one choice for the whole app. Streamlit stores it under the path of the page on
// which the visit began, so this must run before Streamlit's own script reads it.
const OWN_KEY = `stActiveTheme-${location.pathname}-`;
const SHARED_KEY = "stActiveTheme-learnlab-";

for (const name of ["getItem", "setItem", "removeItem"]) {
  const original = Storage.prototype[name];
  Storage.prototype[name] = function (key, ...value) {
    return original.call(this, String(key).replace(OWN_KEY, SHARED_KEY), ...value);
  };
}
