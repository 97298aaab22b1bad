// Opens the recording that the page carries.

/** For the console and for tests. @type {Viewer} */
let viewer;

function openReplay() {
  const replay = new Replay();
  replay.add(JSON.parse(element("data", HTMLScriptElement).text));
  viewer = new Viewer(replay);
  if (viewer.isStill) {
    viewer.controls.colouring = "islands";
    element("triangles", HTMLInputElement).checked = true;
    viewer.tabs.show(part("islands-page"));
  }
  viewer.paint();
}

// The recording comes last in the file, so that this still runs if the file has been cut short.
document.addEventListener("DOMContentLoaded", () => {
  const report = (/** @type {unknown} */ error) =>
    showMessage(`This file is damaged or cut short, and cannot be shown. Record or copy it again. (${error instanceof Error ? error.message : error})`);
  addEventListener("error", ({ error }) => report(error));
  try {
    openReplay();
  } catch (error) {
    part("app").hidden = true;
    report(error);
  }
});
