// Browsers offer `navigator.clipboard` only on localhost or HTTPS, and a class shares the app over
// plain HTTP. Copy buttons, Streamlit's too, then get one made from the older copy command.

async function writeText(text) {
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!copied) throw new Error("The browser refused to copy.");
}

if (!navigator.clipboard)
  Object.defineProperty(navigator, "clipboard", { value: { writeText }, configurable: true });
