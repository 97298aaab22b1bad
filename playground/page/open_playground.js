// The parts of the page that outlast a navmesh: the viewer, the tabs, and the ways to open and save a file.

/** For the console and for tests. @type {Playground} */
let playground;

/** @param {HTMLElement} code */
async function copyCode(code) {
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
  } catch {
    showMessage("The browser does not let this page copy. The text is selected: copy it with the keyboard.");
  }
}

function saveNavmesh() {
  const href = URL.createObjectURL(playground.engine.encodeFile());
  Object.assign(make("a"), { href, download: "playground.wnav" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60e3);
}

async function openPlayground() {
  const compiled = await Engine.compile(element("data", HTMLScriptElement).text);
  const sample = await Engine.open(compiled);
  const viewer = new Viewer(new Replay());
  viewer.controls.colouring = "tags";

  const code = Object.assign(make("pre"), { id: "code" });
  const note = rowOf("quiet", "It follows the settings. Paint and crates are not part of it.");
  viewer.addTab("C++", make("section", rowOf("actions", actionButton("Copy", () => copyCode(code)), note), code));
  const settings = make("section");
  viewer.addTab("Try", settings);
  const toolbox = make("div");
  part("map").after(toolbox);

  const show = (/** @type {Engine} */ engine) => {
    playground = new Playground(engine, viewer, (text) => setText(code, text));
    settings.replaceChildren(playground.panel.element);
    toolbox.replaceChildren(playground.panel.toolbox);
    playground.takeOverViewer();
  };
  show(sample);

  let opening = Promise.resolve();
  /** Files open in the order in which they were given. @param {File} [file] Without one, the sample level. */
  const open = (file) => (opening = opening.then(async () => {
    try {
      show(await Engine.open(compiled, file));
      showMessage("");
    } catch (error) {
      showMessage(`Cannot open ${file?.name ?? "the sample"}: ${error instanceof Error ? error.message : error}`);
    }
  }));
  const picker = namedInput("A navmesh to open", { type: "file", accept: ".wnav", hidden: true });
  picker.onchange = () => {
    if (picker.files?.length) open(picker.files[0]);
    // The same file may be picked again, as after another bake.
    picker.value = "";
  };
  part("summary").after(rowOf("actions files", picker, actionButton("Open .wnav", () => picker.click()),
    actionButton("Save .wnav", saveNavmesh), actionButton("Sample level", () => open())));
  document.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

document.addEventListener("DOMContentLoaded", () => openPlayground().catch((error) => {
  part("app").hidden = true;
  showMessage(`The playground cannot start. The file is damaged or cut short, or the browser is too old. (${error instanceof Error ? error.message : error})`);
}));
