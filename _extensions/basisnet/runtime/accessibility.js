// Mends what Quarto 1.9 leaves out for keyboards and screen readers. Later releases bring most of
// this themselves, so each step first looks at what the page has.

const SCROLLERS = "div.sourceCode, pre, .cell-output, .katex-display, .math.display, main table";
/** Quarto 1.11 makes these focusable, from a module. A page on disk cannot load modules. */
const QUARTOS_SCROLLERS = "div.sourceCode, pre, .cell-output-display";

export function addSkipLink() {
  const main = document.querySelector("main");
  if (!main || !document.getElementById("quarto-header")) return;
  let link = document.getElementById("quarto-skip-link");
  if (!link) {
    const text = "Skip to the content";
    link = Object.assign(document.createElement("a"), { href: `#${main.id}`, text });
    link.className = "skip-link";
    document.body.prepend(link);
  }
  // Following the link would change the address, where the Lab keeps its settings.
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (!main.hasAttribute("tabindex")) {
      main.tabIndex = -1;
      main.addEventListener("blur", () => main.removeAttribute("tabindex"), { once: true });
    }
    main.focus();
  });
}

export function labelNavigation() {
  // The button that opens the navigation is not itself a menu.
  document.querySelector('.navbar-toggler[role="menu"]')?.removeAttribute("role");
  // The switch between themes holds only an icon, so its title has to serve as its name.
  for (const toggle of document.querySelectorAll(".quarto-color-scheme-toggle[title]")) {
    toggle.ariaLabel ||= toggle.getAttribute("title");
  }
}

/** A keyboard can scroll only what it can focus. Whatever fits stays out of the tab order. */
export function makeScrollersFocusable() {
  const widths = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const scrolls = /auto|scroll/.test(getComputedStyle(target).overflowX);
      if (scrolls && target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  const quartoHelps = "quartoScrollableRegionsLabels" in window && location.protocol !== "file:";
  for (const element of document.querySelectorAll(SCROLLERS)) {
    const isTaken =
      element.hasAttribute("tabindex") || (quartoHelps && element.matches(QUARTOS_SCROLLERS));
    if (!isTaken) widths.observe(element);
  }
}
