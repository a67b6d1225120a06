// Takes one picture with the reader's camera, which is on only while its preview shows.

import { make } from "./elements.js";

/** @type {Record<string, string>} */
const FAULTS = {
  NotAllowedError: "The camera was refused. Allow it in the browser's settings, or choose a file.",
  NotFoundError: "No camera was found. Choose a file instead.",
  NotReadableError: "The camera could not start. Another program may be using it.",
};

/** @param {HTMLElement} place For the preview. @returns {Promise<File | undefined>} */
export async function takePicture(place) {
  if (!navigator.mediaDevices) throw new Error("A camera works only on a page served by HTTPS.");
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { facingMode: "environment" } })
    .catch(({ name }) => {
      throw new Error(FAULTS[name] ?? `The camera could not start (${name}).`);
    });
  const video = Object.assign(make("video"), { srcObject: stream, muted: true, playsInline: true });
  const [take, cancel] = [make("button", "Take picture"), make("button", "Cancel")];
  const preview = make("div", video, make("div", take, " ", cancel));
  // Turning to another slide, or scrolling away, switches the camera off.
  const watcher = new IntersectionObserver(([seen]) => seen.isIntersecting || cancel.click());
  try {
    place.append(preview);
    await video.play();
    take.focus();
    watcher.observe(preview);
    const isTaken = await new Promise((resolve) => {
      take.onclick = () => resolve(true);
      cancel.onclick = () => resolve(false);
    });
    if (!isTaken) return undefined;
    const size = { width: video.videoWidth, height: video.videoHeight };
    const canvas = Object.assign(make("canvas"), size);
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    /** @type {Blob | null} */
    const picture = await new Promise((resolve) => canvas.toBlob(resolve));
    return new File([picture ?? ""], "camera.png");
  } finally {
    watcher.disconnect();
    preview.remove();
    for (const track of stream.getTracks()) track.stop();
  }
}
