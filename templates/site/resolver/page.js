// The resolver on a system's or a table's own page. Each variant has a page, so picking one goes there.

function startPage(section) {
  const variants = section.querySelector("#_resolver-variant");
  const shown = variants.querySelector("[selected]");
  const choices = new Choices(section.dataset.id, [...PICKERS, ...section.dataset.inputs.split(" ").map(parameterOf)]);
  const linked = [...variants.options].find((option) => option.value === choices.get("variant"));
  if (linked) choices.delete("variant");
  if (linked && linked !== shown) return location.replace(choices.addressAt(linked.dataset.page) + location.hash);

  const results = section.querySelector(".resolver-play");
  const resolver = new Resolver(section, ["attacker", "weapon", "target"], () => {
    const { rules, controls, play } = resolver;
    // A result that is cleared leaves its room, or the buttons would move from under the pointer.
    if (play.stage.children.length) results.style.minHeight = `${results.offsetHeight}px`;
    resolver.action("crit").hidden = !rules?.canCrit;
    section.classList.toggle("resolver-bare", !controls.length && variants.length < 2);
  });
  for (const how of ["roll", "enter", "crit"]) {
    resolver.action(how).onclick = () => {
      commitTyping();
      results.style.minHeight = "";
      resolver.play.begin({ isCrit: how === "crit", isRolling: how === "roll" });
      resolver.play.reveal(how !== "roll");
    };
  }
  resolver.action("reset").addEventListener("click", () => resolver.action("roll").focus({ preventScroll: true }));
  variants.onchange = () => location.assign(`${choices.addressAt(variants.selectedOptions[0].dataset.page)}#_roll`);
  addEventListener("pageshow", () => (shown.selected = true));
  // Back, after a jump within the page, brings the address that the page had then.
  addEventListener("popstate", () => choices.showInAddress());
  resolver.open({ rules: shown.dataset.rules }, choices);
}
