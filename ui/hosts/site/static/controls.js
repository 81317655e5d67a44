// The controls of a start. Each is an `Offer` of variants.py.
import { el, setText } from "../../../board/static/dom.js";

const KINDS = {
  menu({ label, options }, choose) {
    const entries = options.map(({ text }) => el("option", {}, text));
    const menu = el("select", { onchange: () => choose(menu.selectedIndex) }, ...entries);
    const show = (place) => (menu.selectedIndex = place);
    return { element: el("label", {}, el("span", {}, label), menu), show };
  },
  slider({ label, options }, choose) {
    const reading = el("span");
    const input = el("input", { type: "range", max: options.length - 1 });
    input.oninput = () => choose(input.valueAsNumber);
    const show = (place) => {
      Object.assign(input, { value: place, ariaValueText: options[place].text });
      setText(reading, `${label}: ${options[place].text}`);
    };
    return { element: el("label", {}, reading, input), show };
  },
  button({ options }, choose) {
    const element = el("button", { type: "button" });
    const show = (place) => {
      setText(element, options[place].text);
      element.onclick = () => choose((place + 1) % options.length);
    };
    return { element, show };
  },
};

/** The value of each offer that `query` asks for. */
export const chosenIn = (offers, query) =>
  offers.map(({ key, options, first }) =>
    options.some(({ value }) => value === query[key]) ? query[key] : first,
  );

export class Controls {
  /** `change` takes new settings for the address. */
  constructor(element, change) {
    Object.assign(this, { element, change });
  }

  show(offers, chosen) {
    if (offers !== this.offers) {
      this.offers = offers;
      this.views = offers.map((offer) =>
        KINDS[offer.kind](offer, (place) => {
          const { value } = offer.options[place];
          this.change({ [offer.key]: value === offer.first ? null : value });
        }),
      );
      this.element.replaceChildren(...this.views.map((view) => view.element));
    }
    offers.forEach(({ options }, i) =>
      this.views[i].show(options.findIndex(({ value }) => value === chosen[i])),
    );
  }
}
