// Fills each slot with the template of the chosen period and store. The choice is kept in the address.
const [period, store] = ["period", "store"].map((id) => document.getElementById(id));

function show() {
  // A store's key is such as uk/1 where there are several sources.
  const key = store?.value ?? "";
  const source = key.split("/")[0];
  for (const slot of document.querySelectorAll("[data-slot]")) {
    const ofPeriod = `${slot.dataset.slot} ${period.value}`;
    const ids = [`${ofPeriod} ${key}`, `${ofPeriod} of ${source}`, ofPeriod, slot.dataset.slot];
    slot.replaceChildren(ids.map((id) => document.getElementById(id)).find(Boolean).content.cloneNode(true));
  }
  for (const section of document.querySelectorAll("[data-source]:not([data-source=''])")) {
    section.hidden = source && source !== section.dataset.source;
  }
}

if (period) {
  const chosen = new URLSearchParams(location.hash.slice(1));
  for (const picker of [period, store].filter(Boolean)) {
    if ([...picker.options].some((option) => option.value === chosen.get(picker.id))) picker.value = chosen.get(picker.id);
    picker.addEventListener("change", () => {
      chosen.set(picker.id, picker.value);
      history.replaceState(null, "", `#${chosen}`);
      show();
    });
  }
  show();
}
