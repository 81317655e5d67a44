// Tells shell.css whether the page has scrolled under the bar at its top.
addEventListener(
  "scroll",
  ({ target }) => {
    if (target.dataset?.testid !== "stMain") return;
    const bar = document.querySelector("[data-testid=stHeader]");
    bar?.toggleAttribute("data-scrolled", target.scrollTop > 0);
  },
  true,
);
