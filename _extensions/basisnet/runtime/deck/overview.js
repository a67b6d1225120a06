// Lays out reveal's overview as a grid, in reading order.

import { overrideOverview } from "./internals.js";

const GAP = 70;

/** @param {any} deck */
export function makeOverviewGrid(deck) {
  const columns = () => (innerWidth < innerHeight ? 2 : 4);
  const pitch = () => {
    const { width, height } = deck.getComputedSlideSize();
    return [width + GAP, height + GAP];
  };

  overrideOverview(deck, () => {
    const [across, down] = pitch();
    const slides = deck.getSlides();
    for (const [i, slide] of slides.entries()) {
      const [column, row] = [i % columns(), Math.floor(i / columns())];
      slide.dataset.indexH = i;
      slide.dataset.number = i + 1;
      for (const part of [slide, slide.slideBackgroundElement]) {
        part.style.transform = `translate(${column * across}px, ${row * down}px)`;
      }
    }
    const zoom = innerWidth / (columns() * across + GAP);
    // The chosen row goes in the middle of the window, except near the deck's two ends.
    const edge = (innerHeight / zoom - GAP) / down / 2 - 0.5;
    const [row, last] = [deck.getIndices().h, slides.length - 1].map((i) =>
      Math.floor(i / columns()),
    );
    const middle = Math.max(edge, Math.min(row, last - edge));
    const shift = `${(-across * (columns() - 1)) / 2}px, ${-middle * down}px`;
    deck.transformSlides({ overview: `scale(${zoom / deck.getScale()}) translate(${shift})` });
  });

  /** @param {number} step */
  const move = (step) => deck.slide(deck.getIndices().h + step);
  /** @type {[number[], () => void][]} */
  const keys = [
    [[38, 75], () => move(-columns())], // up, K
    [[40, 74], () => move(columns())], // down, J
    [[33, 80], () => move(-1)], // Page Up, P
    [[34, 78], () => move(1)], // Page Down, N
    [[13], () => deck.toggleOverview(false)], // Enter
  ];
  for (const [codes, action] of keys) {
    for (const code of codes) {
      deck.on("overviewshown", () => deck.addKeyBinding(code, action));
      deck.on("overviewhidden", () => deck.removeKeyBinding(code));
    }
  }

  let scrolled = 0;
  addEventListener("wheel", ({ deltaY }) => {
    if (!deck.isOverview()) return;
    scrolled += deltaY;
    if (Math.abs(scrolled) < 100) return;
    move(Math.sign(scrolled) * columns());
    scrolled = 0;
  });
}
