// Reveal's speaker window has none of the deck's styles or scripts, so the projector puts these in.

const STYLE = `
#upcoming-slide { padding-top: 34px !important }
#upcoming-slide iframe { pointer-events: none }
#upcoming-slide .label, #speaker-layout { top: 4px; height: 26px; line-height: 26px }
#upcoming-slide .label { left: 6px }
#speaker-controls { display: flex; flex-direction: column; overflow: hidden }
.speaker-controls-time { margin: 0; padding-block: 4px }
.speaker-controls-notes { min-height: 0; overflow: auto }
.speaker-controls-notes .value { font-size: 18px }
.katex-html { display: none }
.timing { color: #555; font-size: 15px }
.cue, .answer { margin: .6em 0; padding: .1em .7em; border-left: 4px solid #009272; background: #eef7f4 }
.answer { border-color: #d67604; background: #fdf4e7 }
.value p { margin: .5em 0 }`;

/**
 * This function is copied as text into the speaker window, so that it outlasts a reload of the
 * projector. It therefore cannot use anything else in this module.
 */
function addListeners() {
  const notes = document.querySelector(".speaker-controls-notes");
  if (!notes) return;
  let slide = "";
  addEventListener("message", ({ data }) => {
    const now = JSON.parse(data).state?.place?.slide ?? slide;
    if (now !== slide) notes.scrollTop = 0;
    slide = now;
  });
  addEventListener(
    "keydown",
    (event) => {
      // Reveal would pass Ctrl+C on as C, and a clicker would also scroll the notes.
      if (event.ctrlKey) event.stopPropagation();
      else if (event.metaKey && event.key !== "r") event.stopPropagation();
      else if (/^(Page|Arrow|Home|End| )/.test(event.key)) event.preventDefault();
    },
    { capture: true },
  );
  document.querySelector("select")?.addEventListener("change", ({ target }) => {
    /** @type {HTMLElement} */ (target).blur();
  });
  notes.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link) link.target = "_blank";
  });
}

/** @param {Window} speaker */
export function setUpSpeakerWindow({ document: page }) {
  if (page.getElementById("basisnet")) return;
  page.head.append(
    Object.assign(page.createElement("style"), { id: "basisnet", textContent: STYLE }),
    Object.assign(page.createElement("script"), { text: `(${addListeners})()` }),
  );
}
