// Fills each slot with the view of the chosen period and store. The choice is kept in the address.
const [period, store] = ["period", "store"].map((id) => document.getElementById(id));
const pickers = [period, store].filter(Boolean);

// The HTML of every view, by its id. The page has them as gzip in base64.
async function unpack() {
  const bytes = Uint8Array.from(atob(document.getElementById("views").text), (letter) => letter.charCodeAt(0));
  const html = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  return new Map(Array.from(html.matchAll(/<template id="(.*?)">(.*?)<\/template>/gs), ([, id, view]) => [id, view]));
}

function show(views) {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const { id, options } of pickers) {
    const list = [...options];
    (list.find((option) => option.value === chosen.get(id)) ?? list.find((option) => option.defaultSelected) ?? list[0]).selected = true;
  }
  // A store's key is such as uk/1 where there are several sources.
  const key = store?.value ?? "";
  const source = key.split("/")[0];
  for (const slot of document.querySelectorAll("[data-slot]")) {
    const ofPeriod = `${slot.dataset.slot} ${period.value}`;
    slot.innerHTML = views.get(`${ofPeriod} ${key}`) ?? views.get(`${ofPeriod} of ${source}`) ?? views.get(ofPeriod);
  }
  for (const section of document.querySelectorAll("[data-source]:not([data-source=''])")) {
    section.hidden = source && source !== section.dataset.source;
  }
}

function start(views) {
  for (const picker of pickers) {
    picker.disabled = false;
    picker.addEventListener("change", () => {
      history.replaceState(null, "", `#${new URLSearchParams(pickers.map(({ id, value }) => [id, value]))}`);
      show(views);
    });
  }
  addEventListener("hashchange", () => show(views));
  show(views);
}

if (period) {
  // A link to another period does not show the opening one first.
  if (location.hash) document.body.ariaBusy = true;
  unpack()
    .then(start, () => (document.getElementById("locked").hidden = false))
    .finally(() => (document.body.ariaBusy = null));
}
