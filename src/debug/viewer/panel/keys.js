// The keyboard.

/** @param {Viewer} viewer */
function listenToKeys(viewer) {
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => viewer.setPlaying(!viewer.isPlaying),
    ",": () => viewer.step(-1),
    ".": () => viewer.step(1),
    arrowleft: () => viewer.step(-1),
    arrowright: () => viewer.step(1),
    t: () => viewer.toggleFromAbove(),
    f: () => viewer.toggleFollowing(),
    a: () => viewer.map.fit(),
    escape: () => viewer.inspect({}),
  };
  /** Whether the control that has the focus needs a key. Space is the clock's, except within words. @param {KeyboardEvent} event */
  const isForControl = ({ target, key }) => {
    if (target instanceof HTMLTextAreaElement) return true;
    if (!(target instanceof HTMLInputElement) || target.id === "scrub") return false;
    if (key === " ") return ["search", "text"].includes(target.type) && target.value !== "";
    return ["search", "text", "number"].includes(target.type) || (["range", "radio"].includes(target.type) && key.startsWith("Arrow"));
  };

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    // Enter does what space would have done, and leaves a field.
    if (key === "Enter" && target instanceof HTMLInputElement) target[target.type === "checkbox" ? "click" : "blur"]();
    const action = actions[key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
    event.preventDefault();
    if (!event.repeat || key !== " ") action();
  });
  // It is the key's release that presses a button.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !isForControl(event)) event.preventDefault();
  });
}
