// Sends each form in the background. A refusal then appears inside the form, and all that was typed stays.

const NO_ANSWER = "The server does not answer. Try again in a moment.";

// `signal` cancels the request.
function post(url, body, signal, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.setRequestHeader("Accept", "text/plain");
    request.upload.onprogress = onProgress;
    request.onload = () => (request.status === 200 ? resolve(request) : reject(request.responseText));
    request.onerror = () => reject(NO_ANSWER);
    request.onabort = () => reject("Cancelled. Nothing was saved.");
    signal.onabort = () => request.abort();
    request.send(body);
  });
}

// Uploads the chosen files one by one, and gives the token of the draft that has them.
async function upload(input, signal, say) {
  const kinds = JSON.parse(input.dataset.kinds);
  let token = "";
  for (const file of input.files) {
    const kind = kinds.find((each) => each.endings.some((ending) => file.name.toLowerCase().endsWith(ending)));
    if (!kind) throw `${file.name} cannot be used here. Choose ${kinds.map((each) => each.name).join(" or ")}.`;
    if (file.size > kind.bytes) throw `${file.name} is over the limit of ${kind.limit} for ${kind.name}.`;
    const showShare = (event) => say(`Uploading ${file.name}: ${Math.floor((100 * event.loaded) / event.total)}%`);
    token = (await post("/uploads?" + new URLSearchParams({ name: file.name, token }), file, signal, showShare)).responseText;
  }
  return token;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const output = form.querySelector("output") ?? form.appendChild(document.createElement("output"));
  const say = (text, className = "soft") => Object.assign(output, { textContent: text, className });
  const fields = new URLSearchParams(new FormData(form, event.submitter));
  form.ariaBusy = "true";
  // Only a preview can be cancelled, since it saves nothing.
  const controller = new AbortController(), signal = controller.signal;
  const cancel = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent: "Cancel" });
  cancel.onclick = () => controller.abort();
  if (form.action.endsWith("/drafts")) output.after(cancel);
  try {
    const files = form.querySelector("[type=file]");
    if (files) fields.set("token", await upload(files, signal, say));
    say("Working…");
    location.assign((await post(form.action, fields, signal)).responseURL);
  } catch (refusal) {
    say(refusal, "notice bad");
    form.ariaBusy = null;
    cancel.remove();
  }
});

// Names that were picked must be previewed before the source can be saved, or they would be lost.
document.addEventListener("change", (event) => {
  if (event.target.form?.id !== "names") return;
  document.querySelector("button[name=save]")?.remove();
  event.target.form.querySelector("button").className = "";
});

// The Back button can bring a page back as it was left, with a form that is still being sent.
addEventListener("pageshow", (event) => event.persisted && location.reload());
