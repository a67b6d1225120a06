// Puts every slide in one row, and hides those that the chosen cut leaves out.

/** @template T @param {T[]} list @param {number} i */
export const nearest = (list, i) => list[Math.max(0, Math.min(i, list.length - 1))];

export class Order {
  isShort = false;
  /** @type {Map<Element, HTMLElement>} What holds the contents of each slide that is left out. */
  holders = new Map();

  constructor() {
    // Quarto stacks an act's slides under its title, and reveal.js reopens a stack where it was left.
    this.acts = [...document.querySelectorAll(".slides > section")].map((top) => {
      if (!top.firstElementChild?.matches("section")) return [top];
      const slides = [...top.querySelectorAll(":scope > section")];
      top.replaceWith(...top.childNodes);
      return slides;
    });
    this.slides = this.acts.flat();
    for (const [i, slide] of this.slides.entries()) slide.id ||= `slide-${i + 1}`;
    this.setCut(new URLSearchParams(location.search).has("short"));
  }

  /** @param {boolean} isShort */
  setCut(isShort) {
    if (isShort === this.isShort) return;
    this.isShort = isShort;
    for (const link of document.querySelectorAll("#short-cut, #whole-lecture")) {
      link.toggleAttribute("hidden");
    }
    for (const timing of document.querySelectorAll(".notes [data-short]")) {
      timing.setAttribute("data-whole", timing.getAttribute("data-whole") ?? timing.innerHTML);
      timing.innerHTML = timing.getAttribute(isShort ? "data-short" : "data-whole") ?? "";
    }
  }

  /** @param {Element} slide */
  isInCut = (slide) => !(this.isShort && slide.matches(".optional"));

  /**
   * Leave out what the cut skips, and say whether anything changed. The contents stay in the page
   * and in order, because a live cell may need the cells before it.
   * @param {(Element | undefined)[]} visited These slides stay, whatever the cut.
   */
  arrange(...visited) {
    const wrong = this.slides.filter(
      (slide) => this.holders.has(slide) === (this.isInCut(slide) || visited.includes(slide)),
    );
    for (const slide of wrong) {
      const old = this.holders.get(slide);
      const holder = old ?? Object.assign(document.createElement("div"), { hidden: true });
      const [from, to] = old ? [holder, slide] : [slide, holder];
      holder.id = slide.id;
      to.append(...from.childNodes);
      from.replaceWith(to);
      if (old) this.holders.delete(slide);
      else this.holders.set(slide, holder);
    }
    return wrong.length > 0;
  }

  /** @param {string} id The id of a slide, or of something on one. */
  slideWith(id) {
    const element = document.getElementById(id);
    return this.slides.find((slide) => (this.holders.get(slide) ?? slide).contains(element));
  }

  /** The acts of this cut. A slide outside any act counts as one. */
  get cutActs() {
    return this.acts.map((act) => act.filter(this.isInCut)).filter((act) => act.length);
  }

  /**
   * Read `#/id/fragment`, or `#/act/slide/fragment` in numbers.
   * @param {string} hash
   * @param {number} first The number of the first act, and of its first slide.
   */
  find(hash, first) {
    const [name, ...rest] = hash.replace(/^#\/?/, "").split("/");
    const numbers = [name, ...rest].map((part) => Number.parseInt(part, 10));
    if (/^\d*$/.test(name)) {
      const [act, slide] = [0, 1].map((i) => numbers[i] - first || 0);
      return { slide: nearest(nearest(this.cutActs, act), slide), fragment: numbers[2] };
    }
    try {
      return { slide: this.slideWith(decodeURIComponent(name)), fragment: numbers[1] };
    } catch {
      return {}; // The address has a % that encodes nothing.
    }
  }
}
